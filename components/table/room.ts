// A table from within: the toolbar, what is holding things up, and the lobby or the board.
import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { TableView } from '../../machines/table/view.ts';
import type { Body } from '../../src/log/entry.ts';
import { isOver, isShared, need } from '../../src/log/state.ts';
import type { PanelName } from './dialogs/dialog.ts';
import { Board, isolate, type GameScreen, type Scene } from '../kit/board.ts';
import { dieFace, dieStyles } from '../kit/die.ts';
import { DicelinkElement, define, tap } from '../kit/element.ts';
import { download } from '../kit/fields.ts';
import { icon, iconButton } from '../kit/icons.ts';
import { formatList } from '../kit/language.ts';
import { controls } from '../kit/theme.ts';
import { holdup } from './holdup.ts';
import './lobby.ts';
import { endingText, foulText, noticeText, troubleText } from './messages.ts';
import { News } from './news.ts';
import { phaseOf } from './scene.ts';
import type { Sitting } from './sitting.ts';
import { tableStyles } from './styles.ts';

/** A wait shorter than this is not worth a word. */
const BRIEF = 1500;
const SLOW = 5000;

/** Fires `panel` (a `PanelName`), `leave` and `reopen`; the lobby's and the board's other events pass through. */
export class Room extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    sitting: { attribute: false },
    view: { attribute: false },
    scene: { attribute: false },
    screen: { attribute: false },
    panel: { attribute: false },
  };
  static override styles = [controls, dieStyles, tableStyles];
  declare sitting: Sitting;
  declare view: TableView;
  declare scene?: Scene;
  declare screen?: GameScreen;
  declare panel?: PanelName;
  readonly #news = new News(this);
  #since = { what: '', time: 0 };
  #saveFailed = false;

  press(key: string): boolean {
    const board = this.renderRoot.querySelector('.inner')?.lastElementChild;
    return board instanceof Board && board.press(key);
  }

  async #save(): Promise<void> {
    try {
      download(
        `dicelink-${this.view.state!.game.id}-${new Date().toISOString().slice(0, 10)}.json`,
        await this.sitting.session.record(),
      );
    } catch {
      this.#saveFailed = true;
      this.requestUpdate();
    }
  }

  #status(): string {
    const { scene, screen, view } = this;
    if (view.ending || scene?.state.foul) return msg('Stopped');
    if (!scene) return msg('Looking for the table…');
    const { state, names } = scene;
    if (!state.play)
      return view.me === state.host
        ? msg('Start when everyone is here')
        : view.me < 0
          ? msg('Take a seat')
          : msg('Waiting for the host to start');
    if (!isOver(state)) return screen?.status(scene) ?? '';
    const places = state.game.places(state.play);
    const winners = names.filter((_, seat) => places[seat] === 1).map(isolate);
    if (names.length === 1) return msg('Game over');
    return winners.length > 1 ? msg(str`${formatList(winners)} share the win!`) : msg(str`${winners[0]} wins!`);
  }

  #toolbar(status: string): TemplateResult {
    const { scene, view } = this;
    const state = scene?.state;
    const open = (panel: PanelName) => (): void => this.fire('panel', panel);
    const marked = !!state && (state.rolls.some(({ mark }) => mark) || state.marks.some(({ kind }) => kind !== 'hint'));
    const timed = state?.settings.timer && need(state)?.kind === 'move';
    return html`<div class="toolbar">
      ${iconButton('home', msg('Home'), () => this.fire('leave'))}
      ${
        state
          ? html`<button class="icon badge ${marked ? 'marked' : ''}" data-testid="fairness" @click=${open('fairness')}>
              ${icon(marked ? 'warning' : 'shield')}<span class="clip"
                >${marked ? msg('Marked') : isShared(state) ? msg('Fair dice') : msg('Local dice')}</span
              >
            </button>`
          : html`<span class="badge"></span>`
      }
      <div
        class="status"
        part="status"
        data-testid="status"
        data-phase=${view.ending ? 'stopped' : scene && (this.screen || !state?.play) ? phaseOf(scene) : 'connecting'}
        data-my-turn=${scene?.acting !== undefined && this.screen ? 'true' : nothing}
        data-role=${view.role}
        data-head=${state?.head ?? nothing}
      >
        ${status}${timed ? keyed(state.stepAt, html`<div class="clock" .style=${`--seconds:${state.settings.timer}s`}></div>`) : nothing}
      </div>
      ${state ? iconButton('help', msg('Rules'), open('rules')) : nothing}
      ${state && view.online ? html`<button class="icon ${this.#news.unread ? 'unread' : ''}" data-testid="chat" aria-label=${msg('Chat')} title=${msg('Chat')} @click=${open('chat')}>${icon('chat')}</button>` : nothing}
      ${state?.play || (state && view.ending) ? html`<button class="icon" data-testid="save" aria-label=${msg('Save the game')} title=${msg('Save the game')} @click=${tap(() => void this.#save())}>${icon('save')}</button>` : nothing}
      <button class="icon" data-testid="menu" aria-label=${msg('Menu')} title=${msg('Menu')} @click=${open('menu')}>
        ${icon('menu')}
      </button>
    </div>`;
  }

  #alerts(): unknown[] {
    const { view, scene, sitting } = this;
    const { ending, trouble } = view;
    const names = scene?.names ?? [];
    const alert = (id: string, text: string, ...actions: unknown[]): TemplateResult =>
      html`<div class="alert paper row" part=${id === 'error' ? id : nothing}>
        <p class="grow" role="alert" data-testid=${id}>${text}</p>
        ${actions}
      </div>`;
    const button = (id: string, label: string, action: () => void): TemplateResult =>
      html`<button class="button" data-testid=${id} @click=${tap(action)}>${label}</button>`;
    const save = button('save-proof', msg('Save the game'), () => void this.#save());

    if (ending) {
      const reopen = button('reopen', ending.kind === 'taken' ? msg('Play here') : msg('Try again'), () =>
        this.fire('reopen'),
      );
      return [alert('error', endingText(ending, names), ending.kind === 'foul' ? scene && save : reopen)];
    }
    if (scene?.state.foul)
      return [
        alert(
          'error',
          foulText(scene.state.foul, names),
          save,
          this.#hostButton('to-lobby', msg('Back to the lobby'), [{ type: 'lobby' }]),
        ),
      ];

    const what = `${view.role} ${view.state?.head} ${!!scene?.sent}`;
    if (what !== this.#since.what) this.#since = { what, time: performance.now() };
    const waited = performance.now() - this.#since.time;
    const wait = scene && holdup(sitting.session, view, scene, waited > SLOW);
    if (waited < SLOW && view.online) this.#news.wakeIn((waited < BRIEF ? BRIEF : SLOW) - waited);
    return [
      trouble
        ? alert(
            'error',
            troubleText(trouble, sitting.route),
            button('to-settings', msg('Settings'), () => this.fire('panel', 'settings')),
          )
        : nothing,
      wait && (view.role !== 'recovering' || waited >= BRIEF)
        ? alert(
            'waiting',
            wait.text,
            wait.ways.map(({ id, label, take }) => button(id, label, take)),
          )
        : nothing,
      this.#saveFailed
        ? alert(
            'error',
            msg('The earlier games at this table are no longer stored here. Ask another player to save it.'),
          )
        : nothing,
      this.#news.standing.map((notice) =>
        alert(
          'notice',
          noticeText(notice, names),
          iconButton('close', msg('Close'), () => this.#news.dismiss(notice)),
        ),
      ),
    ];
  }

  #hostButton(id: string, label: string, bodies: Body[], look = 'button'): unknown {
    const { view, sitting } = this;
    const ask = (): void => bodies.forEach((body) => sitting.session.ask(body));
    return view.me === view.state?.host
      ? html`<button
          class=${look}
          data-testid=${id}
          ?data-focus=${look === 'primary'}
          aria-disabled=${view.asked.length > 0}
          @click=${tap(ask)}
        >
          ${label}
        </button>`
      : nothing;
  }

  #main(): unknown {
    const { scene, screen, view, sitting } = this;
    if (!scene || (scene.state.play && !screen))
      return view.ending ? nothing : html`<div class="calling">${dieFace(5, 'plain', 'tumbling')}</div>`;
    if (!scene.state.play)
      return view.ending
        ? nothing
        : html`<dicelink-lobby
            .view=${view}
            .scene=${scene}
            .url=${sitting.url}
            .listed=${sitting.listed}
          ></dicelink-lobby>`;
    const ending = html`<div class="ending stack">
      ${view.me === scene.state.host ? nothing : html`<p class="soft">${msg('The host can start a rematch.')}</p>`}
      ${this.#hostButton('rematch', msg('Rematch'), [{ type: 'lobby' }, { type: 'start' }], 'primary')}
      ${this.#hostButton('to-lobby', msg('Back to the lobby'), [{ type: 'lobby' }])}
    </div>`;
    return keyed(scene.state.lobbyAt, screen!.board(scene, isOver(scene.state) ? ending : undefined));
  }

  protected override render(): TemplateResult {
    const { view, scene, screen, sitting } = this;
    const { session } = sitting;
    const status = this.#status();
    this.#news.read(view, scene, screen, status, this.panel === 'chat');
    const on =
      <T>(handle: (detail: T) => void) =>
      (event: CustomEvent<T>): void =>
        handle(event.detail);
    return html`<div
        class="inner"
        tabindex="-1"
        @ask=${on((body: Body) => session.ask(body))}
        @mark=${on((marked: number[]) => session.mark(marked))}
        @sit=${on((name: string) => session.sit(name))}
        @online=${() => session.goOnline()}
        @list=${on((listed: boolean) => (sitting.list(listed), this.requestUpdate()))}
        @next=${() => this.fire('next')}
      >
        ${this.#toolbar(status)}${this.#alerts()}${this.#main()}
      </div>
      <div class="toasts" role="status" data-testid="toasts">${this.#news.toasts()}</div>
      <div class="unseen" role="log" aria-live="polite" data-testid="announcer">${this.#news.spoken()}</div>`;
  }
}

define('dicelink-room', Room);
