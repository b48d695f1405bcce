import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { GAMES } from '../../machines/games/registry.ts';
import type { DialogName } from '../../machines/platform.ts';
import { readName } from '../../src/log/name.ts';
import { readInvite } from '../../src/net/invite.ts';
import type { Listing } from '../../src/net/listings.ts';
import type { SavedTable } from '../../src/store/saved-tables.ts';
import { prefer, preferences } from '../../src/store/preferences.ts';
import { loadFlair } from '../kit/avatar.ts';
import { define, isComposing, tap } from '../kit/element.ts';
import { iconButton } from '../kit/icons.ts';
import { formatDate, formatNumber, isolate } from '../kit/language.ts';
import { gameInfo, gameTitle } from '../games/screens.ts';
import { controls } from '../kit/theme.ts';
import { NameTaker } from '../table/name-field.ts';
import { sender } from '../table/command.ts';
import { newVisit, type NewTable } from './new-table.ts';
import type { Options } from './options.ts';

/** Fires `open` with an invite. */
export class Home extends NameTaker {
  static override properties: PropertyDeclarations = {
    options: { attribute: false },
    slotNumber: { attribute: false },
    page: { attribute: false },
    saved: { attribute: false },
    listed: { attribute: false },
    deleting: { state: true },
    unreadable: { state: true },
    isInstalled: { state: true },
  };
  static override styles = [
    controls,
    css`
      :host {
        display: block;
        width: 100%;
        max-width: 760px;
        margin: 0 auto;
        padding-bottom: 8px;
      }
      .pitch {
        padding: 0 8px 4px;
        font-size: 17px;
        text-align: center;
      }
      .games {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(min(100%, 280px), 1fr));
        gap: 10px;
      }
      .game {
        grid-template-rows: auto 1fr;
      }
      .game h2 {
        font-size: 24px;
      }
      dicelink-poster {
        height: 96px;
        margin: -14px -14px 0;
        border-radius: 14px 14px 0 0;
        background: radial-gradient(#fff3, #0004) var(--felt);
        box-shadow: inset 0 0 0 3px #8a5a2b;
      }
      .row .button {
        flex: 1 1 auto;
      }
      summary {
        padding: 11px 0;
        font-weight: 600;
        cursor: pointer;
      }
      details.paper {
        padding-block: 2px;
      }
      details .stack {
        padding-bottom: 12px;
      }
      li.row {
        padding-top: 8px;
        border-top: 1px solid var(--line);
      }
      li.row .button {
        flex: none;
      }
      li.row .grow {
        flex-basis: 120px;
      }
      @container (min-width: 900px) {
        .pitch {
          padding: 32px 8px 20px;
          font-size: 26px;
          font-weight: 700;
        }
        dicelink-poster {
          height: 170px;
        }
      }
    `,
  ];
  declare options: Options;
  /** Which of its page's tables this is. */
  declare slotNumber: number;
  /** This is the whole page, not a table in a post. */
  declare page?: boolean;
  declare saved: SavedTable[];
  declare listed: Listing[];
  declare deleting?: string;
  /** What was pasted holds no invite. */
  declare unreadable?: boolean;
  /** A service worker becomes active only once it has stored every file. */
  declare isInstalled?: boolean;
  readonly #send = sender(this);

  protected override firstUpdated(): void {
    loadFlair();
    if (this.page) void navigator.serviceWorker?.ready.then(() => (this.isInstalled = true));
    if (preferences().counted.length) import('./results.ts').catch(reportError);
  }

  #openScreen(): void {
    const table = {
      game: this.options.game ?? Object.keys(GAMES)[0],
      name: msg('Shared screen'),
      mode: 'screen',
    } as const;
    this.#send({ type: 'OPEN', visit: newVisit(table, this.options, this.slotNumber) });
  }

  #start(game: string, mode: NewTable['mode'], fallback?: string): void {
    const name = this.takeName(fallback);
    if (!name) return;
    if (name !== fallback) prefer({ name });
    this.#send({ type: 'OPEN', visit: newVisit({ game, name, mode }, this.options, this.slotNumber) });
  }

  #game(id: string): TemplateResult {
    const { blurb, hasGuide, hasHints, hasPad } = gameInfo(id);
    const tally = preferences().results[id];
    const anonymous = msg('Player');
    const button = (mode: NewTable['mode'], label: string): TemplateResult =>
      html`<button class="button" data-testid="${mode}-${id}" @click=${tap(() => this.#start(id, mode, anonymous))}>
        ${label}
      </button>`;
    const opener = (dialog: DialogName, label: string): TemplateResult =>
      html`<button class="button" data-testid=${dialog} @click=${() => this.#send({ type: 'SHOW', dialog })}>
        ${label}
      </button>`;
    return html`<section class="game paper stack">
      <dicelink-poster game=${id}></dicelink-poster>
      <div>
        <h2>${gameTitle(id)}</h2>
        <p>${blurb()}</p>
        ${tally ? html`<p class="soft" data-testid="results">${msg(str`Games ${tally.games} · wins ${tally.wins} · best ${tally.best} · average ${formatNumber(tally.points / tally.games)}`)}</p>` : nothing}
      </div>
      <button
        class="primary"
        data-testid="new-${id}"
        @click=${tap(() => this.#start(id, 'friends', this.options.bots ? anonymous : undefined))}
      >
        ${this.options.bots ? msg('Play') : msg('Play with friends')}
      </button>
      <div class="row">
        ${this.options.bots || GAMES[id].seats[1] < 2 ? nothing : button('bots', msg('Play against bots'))}${hasGuide ? opener(`guide-${id}`, msg('Learn to play')) : nothing}
        ${hasHints && tally ? opener(`practice-${id}`, msg('Practice')) : nothing}
      </div>
      <div class="row">
        ${button('pass', msg('Pass and play'))} ${hasPad ? opener(`pad-${id}`, msg('Pad for real dice')) : nothing}
      </div>
    </section>`;
  }

  #savedTable(table: SavedTable): TemplateResult {
    const { id } = table;
    const remove =
      this.deleting === id
        ? html`<button
            class="button bad"
            data-testid="confirm"
            data-focus
            @click=${() => this.#send({ type: 'DELETE', id })}
          >
            ${msg('Delete')}
          </button>`
        : iconButton('close', msg('Delete'), () => (this.deleting = id));
    if ('fault' in table)
      return html`<li class="row" data-testid="saved">
        <span class="grow"
          >${table.fault === 'newer' ? msg('This game was saved by a newer version of Dicelink.') : msg('This saved table is damaged.')}</span
        >${remove}
      </li>`;
    const { game, names, phase } = table.summary;
    return html`<li class="row" data-testid="saved">
      <div class="grow">
        <p class="clip"><b>${gameTitle(game)}</b> · ${names.map(isolate).join(', ')}</p>
        <p class="soft">${formatDate(table.updated)}</p>
      </div>
      ${phase === 'over' ? html`<button class="button" data-testid="look" @click=${() => this.#send({ type: 'SHOW', dialog: 'replay', subject: id, game: Infinity })}>${msg('Replay')}</button>` : nothing}
      <button class="button" data-testid="resume" @click=${() => this.fire('open', table.invite)}>
        ${phase === 'over' ? msg('Open') : msg('Resume')}
      </button>
      ${remove}
    </li>`;
  }

  /** The name that has been typed waits in the lobby. */
  #pair(): void {
    const read = readName(this.renderRoot.querySelector<HTMLInputElement>('[data-name]')!.value);
    if ('name' in read) prefer(read);
    this.#send({ type: 'SHOW', dialog: 'pair' });
  }

  #openPasted(): void {
    const field = this.renderRoot.querySelector('textarea')!;
    this.unreadable = !readInvite(field.value);
    if (this.unreadable) field.focus();
    else this.fire('open', field.value);
  }

  /** A one-line field would join the lines of a wrapped mail in its own way. */
  #pasting(): TemplateResult {
    const press = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || isComposing(event)) return;
      event.preventDefault();
      this.#openPasted();
    };
    return html`<details class="paper">
      <summary data-testid="have-invite">${msg('I have an invite')}</summary>
      <div class="stack">
        <label
          >${msg('Paste the link, or the whole message')}<textarea
            data-testid="pasted"
            rows="2"
            autocapitalize="off"
            spellcheck="false"
            enterkeyhint="go"
            aria-invalid=${!!this.unreadable}
            @input=${() => (this.unreadable = false)}
            @keydown=${press}
          ></textarea>
        </label>
        ${this.unreadable ? html`<p class="bad" role="alert" data-testid="error">${msg('That holds no whole invite. Ask for it again and copy all of it.')}</p>` : nothing}
        <button class="button" data-testid="open-pasted" @click=${tap(() => this.#openPasted())}>${msg('Join')}</button>
      </div>
    </details>`;
  }

  protected override render(): TemplateResult {
    const { page, listed } = this;
    const only = this.options.game;
    const saved = this.saved.filter(
      (table) => page || ('summary' in table && table.summary.game === (only ?? table.summary.game)),
    );
    const section = (title: string, items: TemplateResult[]): unknown =>
      items.length
        ? html`<section class="paper stack">
            <h2>${title}</h2>
            <ul class="stack">
              ${items}
            </ul>
          </section>`
        : nothing;
    const listing = ({ name, game, seats, closed, invite }: Listing): TemplateResult =>
      html`<li class="row" data-testid="listed">
        <span class="grow"><b>${gameTitle(game)}</b> · <bdi>${name}</bdi> · ${msg(str`${seats} seated`)}</span
        ><button class="button" @click=${() => this.fire('open', invite)}>
          ${closed ? msg('Watch') : msg('Join')}
        </button>
      </li>`;
    return html`<div class="stack" tabindex="-1">
      ${page ? html`<p class="pitch">${msg('Send a link and play. No account, and dice that nobody can fix unnoticed.')}</p>` : nothing}
      ${section(msg('Tables on this network'), listed.map(listing))}
      <div class="paper">${this.nameField(undefined, preferences().name)}${this.nameError()}</div>
      <div class="games">${(only ? [only] : Object.keys(GAMES)).map((id) => this.#game(id))}</div>
      ${section(
        msg('Your tables'),
        saved.map((table) => this.#savedTable(table)),
      )}
      <dicelink-results></dicelink-results>
      ${this.#pasting()}
      <div class="row">
        <button class="button" data-testid="pair-join" @click=${() => this.#pair()}>
          ${msg('Join a phone nearby')}
        </button>
        <button class="button" data-testid="new-screen" @click=${tap(() => this.#openScreen())}>
          ${msg('Use as a shared screen')}
        </button>
        ${page ? html`<button class="button" data-testid="check-file" @click=${() => this.#send({ type: 'SHOW', dialog: 'replay' })}>${msg('Check a saved game')}</button>` : nothing}
      </div>
      ${this.isInstalled ? html`<p class="pitch" data-testid="offline-ready">${msg('Ready to play offline, also with phones nearby.')}</p>` : nothing}
    </div>`;
  }
}

define('dicelink-home', Home);
