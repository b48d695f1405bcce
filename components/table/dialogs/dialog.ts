// The dialog that opens over a table. It stays inside the element, so that a post around it remains usable.
import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import type { DialogName, SideScreen } from '../../../machines/platform.ts';
import { seatOf } from '../../../src/log/state.ts';
import type { Routes } from '../../../src/net/route.ts';
import { gameHelp } from '../../games/help.ts';
import { isolate } from '../../kit/language.ts';
import { dieStyles } from '../../kit/die.ts';
import { DicelinkElement, define } from '../../kit/element.ts';
import { iconButton } from '../../kit/icons.ts';
import { controls } from '../../kit/theme.ts';
import '../embed/panel.ts';
import { sender } from '../command.ts';
import type { Scene } from '../scene.ts';
import { wholeStory } from '../story.ts';
import './chat.ts';
import { fairnessDialog } from './fairness.ts';
import { gamesDialog } from './games.ts';
import './move-seat.ts';
import { peopleDialog } from './people.ts';
import './settings.ts';

type Name = Exclude<DialogName, SideScreen>;

const TITLES: Record<Name, () => string> = {
  menu: () => msg('Menu'),
  people: () => msg('People'),
  history: () => msg('History'),
  rules: () => msg('Rules'),
  keys: () => msg('Keyboard'),
  fairness: () => msg('Fairness'),
  embed: () => msg('Embed'),
  settings: () => msg('Settings'),
  chat: () => msg('Chat'),
  replay: () => msg('Saved game'),
  games: () => msg('Games at this table'),
  move: () => msg('Move to another device'),
  pair: () => msg('A phone nearby'),
};

function menuOf(view: Scene['view'] | undefined): Name[] {
  const state = view?.state;
  if (!state) return ['settings'];
  const games: Name[] = state.games.some(({ finished }) => finished) ? ['games'] : [];
  const move: Name[] = seatOf(state, view.me) >= 0 && !view.ending ? ['move'] : [];
  const pair: Name[] = view.ending ? [] : ['pair'];
  return ['people', 'history', ...games, ...pair, ...move, 'rules', 'keys', 'fairness', 'embed', 'settings'];
}

function historyDialog({ view, player, screen, names }: Scene): TemplateResult {
  const story = player ? wholeStory(view.state!, screen!, names.map(isolate)) : [];
  return story.length
    ? html`<ol class="lines" data-testid="history" reversed>
        ${story.reverse().map((line) => html`<li>${line}</li>`)}
      </ol>`
    : html`<p>${msg('No moves yet.')}</p>`;
}

export class Dialog extends DicelinkElement {
  static override properties: PropertyDeclarations = Object.fromEntries(
    ['name', 'file', 'game', 'code', 'scene', 'route'].map((name) => [name, { attribute: false }]),
  );
  static override styles = [
    controls,
    dieStyles,
    css`
      :host,
      .veil {
        position: absolute;
        z-index: 3;
        inset: 0;
        border-radius: inherit;
      }
      .veil {
        display: flex;
        align-items: start;
        justify-content: center;
        padding: 8px;
        background: #000a;
      }
      .dialog {
        position: sticky;
        top: calc(var(--bar-top, 0px) + 8px);
        display: flex;
        flex-direction: column;
        width: min(100%, 520px);
        max-height: min(100%, 100dvh - var(--bar-top, 0px) - var(--bar-bottom, 0px) - 16px);
        padding: 0;
      }
      .dialog.replay {
        width: min(100%, 1100px);
      }
      .head {
        flex-wrap: nowrap;
        padding: 4px 4px 0 16px;
      }
      .body {
        position: relative;
        padding: 4px 16px 16px;
        overflow-y: auto;
        overflow-wrap: anywhere;
      }
      .replay .body {
        padding: 0;
      }
      .body:focus-visible {
        outline-offset: -3px;
        border-radius: 14px;
      }
      .lines > li {
        padding: 4px 0;
        border-bottom: 1px solid var(--line);
      }
      summary {
        --die: 22px;
        display: flex;
        gap: 4px;
        align-items: center;
        min-height: 44px;
        cursor: pointer;
      }
      summary::after {
        content: '▾';
        content: '▾' / '';
      }
      code {
        font:
          13px/1.4 ui-monospace,
          monospace;
      }
      kbd {
        padding: 1px 6px;
        border-radius: 5px;
        background: var(--line);
        font: inherit;
        white-space: nowrap;
      }
    `,
  ];
  declare name: Name;
  declare game?: number;
  declare code?: string;
  declare file?: Blob;
  declare scene?: Scene;
  declare route: Routes;
  readonly #send = sender(this);

  protected override updated(changed: PropertyValues): void {
    if (changed.has('name')) this.renderRoot.querySelector<HTMLElement>('.body')!.focus({ preventScroll: true });
  }

  #keys(): TemplateResult {
    const game = this.scene?.view.state?.game.id;
    const keys = [
      ...(game ? gameHelp(game).keys() : []),
      ['Enter', msg('Choose')],
      ['Esc', msg('Cancel')],
      ['?', msg('Show these keys')],
    ];
    return html`<table>
      <tbody>
        ${keys.map(
          ([key, does]) =>
            html`<tr>
              <th><kbd>${key}</kbd></th>
              <td>${does}</td>
            </tr>`,
        )}
      </tbody>
    </table>`;
  }

  #body(): unknown {
    const { name, scene, file } = this;
    if (name === 'settings')
      return html`<dicelink-settings .route=${this.route} .view=${scene?.view}></dicelink-settings>`;
    if (name === 'replay')
      return html`<dicelink-replay-view
        .file=${file}
        .embeds=${true}
        .game=${this.game}
        .at=${this.game && Infinity}
        .style=${'color-scheme:inherit;--night:inherit'}
      ></dicelink-replay-view>`;
    if (name === 'pair')
      return html`<dicelink-pair .scene=${scene} .route=${this.route} .code=${this.code}></dicelink-pair>`;
    if (name === 'keys') return this.#keys();
    if (name === 'menu')
      return menuOf(scene?.view).map(
        (dialog) =>
          html`<button
            class="button"
            data-testid=${dialog === 'move' ? 'move-seat' : `open-${dialog}`}
            @click=${() => this.#send({ type: 'SHOW', dialog })}
          >
            ${TITLES[dialog]()}
          </button>`,
      );
    const state = scene?.view.state;
    if (!state) return nothing;
    return {
      people: () => peopleDialog(scene, state, this.#send),
      games: () => gamesDialog(scene, state, this.#send),
      move: () => html`<dicelink-move-seat .scene=${scene}></dicelink-move-seat>`,
      history: () => historyDialog(scene),
      rules: () => gameHelp(state.game.id).rules(state.settings.variant),
      fairness: () => fairnessDialog(scene, state),
      embed: () =>
        html`<dicelink-embed-panel
          .state=${state}
          .view=${scene.player}
          .routes=${{ ...scene.route, spares: scene.view.invite.spares }}
        ></dicelink-embed-panel>`,
      chat: () => html`<dicelink-chat .lines=${scene.view.chat} .said=${scene.said}></dicelink-chat>`,
    }[name]();
  }

  protected override render(): TemplateResult {
    const close = (): void => this.#send({ type: 'CLOSE' });
    return html`<div class="veil" @click=${(event: Event) => event.target === event.currentTarget && close()}>
      <div class="dialog paper ${this.name}" role="dialog" aria-labelledby="title" tabindex="-1" data-testid="panel">
        <div class="head row">
          <h2 class="grow" id="title">${TITLES[this.name]()}</h2>
          ${iconButton('close', msg('Close'), close)}
        </div>
        <div class="body stack" tabindex="0" role="group" aria-labelledby="title">${this.#body()}</div>
      </div>
    </div>`;
  }
}

define('dicelink-dialog', Dialog);
