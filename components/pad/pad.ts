// A score pad for a game played with real dice. It keeps no log, so it vouches for nothing.
import { msg, str } from '@lit/localize';
import {
  adoptStyles,
  html,
  nothing,
  type CSSResult,
  type PropertyDeclarations,
  type PropertyValues,
  type TemplateResult,
} from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { styleMap } from 'lit/directives/style-map.js';
import { entryAt, withEntry, type Cell, type PadResult } from '../../src/game/pad.ts';
import { seriesOf } from '../../src/game/series.ts';
import type { PlayerView } from '../../src/game/view.ts';
import { displayNames } from '../../src/log/name.ts';
import type { SavedPad } from '../../src/store/pads.ts';
import '../flair/avatar.ts';
import { gameInfo } from '../games/screens.ts';
import { dieStyles } from '../kit/die.ts';
import { DicelinkElement, define, isComposing, tap } from '../kit/element.ts';
import { shortcutOf } from '../kit/keys.ts';
import { formatList, isolate } from '../kit/language.ts';
import { seriesStyles, seriesView } from '../kit/series.ts';
import { standings, standingsStyles } from '../kit/standings.ts';
import { controls } from '../kit/theme.ts';
import type { CellView, Editor } from './part.ts';
import { loadPad, type LoadedPad } from './parts.ts';
import './setup.ts';
import type { PadSettings } from './setup.ts';
import { padStyles } from './styles.ts';

interface Editing {
  kind: 'entry';
  cell: Cell;
  editor: Editor;
  /** The pad that the player last knew of. */
  seen: SavedPad;
  fault?: 'unreadable' | 'overtaken';
}

/** What is open instead of the bare sheet. */
type Task = Editing | { kind: 'ask' | 'restart' | 'settings'; seen: SavedPad };

const STYLES = [controls, dieStyles, standingsStyles, seriesStyles, padStyles];
/** With more players than this, a phone scrolls the sheet sideways. */
const ROOMY_SEATS = 4;
const DOUBLE_TAP = { ms: 350, px: 12 };

const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

const button = (id: string, label: string, action: () => void, look = 'button'): TemplateResult =>
  html`<button type="button" class=${look} data-testid=${id} @click=${tap(action)}>${label}</button>`;

function winnerText(places: number[], names: string[]): string {
  const winners = names.filter((_, seat) => places[seat] === 1);
  if (names.length === 1) return msg('Game over');
  return winners.length > 1 ? msg(str`${formatList(winners)} share the win!`) : msg(str`${winners[0]} wins!`);
}

export class Pad extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    game: {},
    ...Object.fromEntries(['loaded', 'failed', 'task', 'overtaken'].map((name) => [name, { state: true }])),
  };
  static override styles = STYLES;
  declare game: string;
  declare loaded?: LoadedPad;
  declare failed?: boolean;
  declare task?: Task;
  /** Another tab got there first, and what the player had begun was dropped. */
  declare overtaken?: boolean;
  #opener?: HTMLElement;
  #lastTap?: { event: MouseEvent; control?: EventTarget };

  constructor() {
    super();
    this.addEventListener('click', (event) => this.#dropStrayTap(event), { capture: true });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('storage', this.#redraw);
    addEventListener('pageshow', this.#redraw);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('storage', this.#redraw);
    removeEventListener('pageshow', this.#redraw);
  }

  readonly #redraw = (): void => this.requestUpdate();

  /** The second half of a double tap must not press a button that the first half has put under the finger. */
  #dropStrayTap(event: MouseEvent): void {
    if (!event.detail) return;
    const control = event.composedPath().find((target) => target instanceof HTMLButtonElement);
    const last = this.#lastTap;
    const isStray =
      last?.control &&
      last.control !== control &&
      event.timeStamp - last.event.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < DOUBLE_TAP.px;
    if (!isStray) return void (this.#lastTap = { event, control });
    event.preventDefault();
    event.stopPropagation();
  }

  async #load(): Promise<void> {
    const { game } = this;
    this.loaded = this.task = this.failed = this.overtaken = undefined;
    const loaded = await loadPad(game).catch(() => undefined);
    if (game !== this.game) return;
    if (loaded) adoptStyles(this.shadowRoot!, [...STYLES, loaded.part.styles].flat() as CSSResult[]);
    this.loaded = loaded;
    this.failed = !loaded;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('game')) void this.#load();
    if (!this.task || this.task.seen.id === this.loaded?.store.read()?.id) return;
    this.task = undefined;
    this.overtaken = true;
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('loaded')) this.#showTurn();
    if (!changed.has('task')) return;
    const before = changed.get('task') as Task | undefined;
    if (this.task?.kind === before?.kind) return;
    if (this.task) this.focus();
    else if (this.#opener?.isConnected) this.#opener.focus();
    if (!this.task) this.#showTurn();
  }

  /** Scrolls a crowded sheet to the next player, unless that could hide the keyboard's place. */
  #showTurn(): void {
    const [scroll, turn] = ['.crowded', '.turn'].map((part) => this.renderRoot.querySelector<HTMLElement>(part));
    if (!scroll || !turn || scroll.querySelector(':focus-visible')) return;
    scroll.scrollLeft +=
      turn.getBoundingClientRect().left - scroll.getBoundingClientRect().left - scroll.clientWidth / 2;
  }

  #open(task: Task): void {
    this.#opener = (this.shadowRoot!.activeElement as HTMLElement | null) ?? undefined;
    this.task = task;
    this.overtaken = false;
  }

  #replace(seen: SavedPad | undefined, pad: SavedPad): void {
    this.overtaken = !this.loaded!.store.replace(seen, pad);
    this.task = undefined;
    this.requestUpdate();
  }

  /** Other tabs' entries are kept. One for this same cell is replaced only after a warning. */
  #write(task: Editing, entry?: Cell): void {
    const { cell, seen } = task;
    const pad = this.loaded!.store.read()!;
    if (pad.id !== seen.id) return this.requestUpdate();
    const [was, is] = [seen, pad].map(({ entries }) => JSON.stringify(entryAt(entries, cell)));
    if (was !== is) return void (this.task = { ...task, seen: pad, fault: 'overtaken' });
    this.#replace(pad, { ...pad, entries: withEntry(pad.entries, cell, entry) });
    const wasOver = !!this.loaded!.part.result(pad).places;
    if (!wasOver) void this.#showEnding();
  }

  async #showEnding(): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.ending')?.focus();
  }

  #settle(seen: SavedPad | undefined, settings: PadSettings): void {
    if (this.task?.kind !== 'settings')
      return this.#replace(seen, { ...settings, id: newId(), entries: [], earlier: [] });
    const pad = this.loaded!.store.read()!;
    if (pad.id === seen!.id) this.#replace(pad, { ...pad, ...settings });
    else this.requestUpdate();
  }

  #setup(pad: SavedPad | undefined): TemplateResult {
    const seen = this.task?.seen;
    return html`${keyed(
      this.game,
      html`<dicelink-pad-setup
        .game=${this.game}
        .seating=${this.loaded!.part.seating()}
        .from=${pad}
        .underWay=${this.task?.kind === 'settings'}
        @pad-settings=${(event: CustomEvent<PadSettings>) => this.#settle(seen, event.detail)}
        @pad-cancel=${() => (this.task = undefined)}
      ></dicelink-pad-setup>`,
    )}`;
  }

  #sheet(pad: SavedPad, names: string[], { scores, turn }: PadResult): TemplateResult {
    const { part } = this.loaded!;
    const cellView: CellView = (at, id, label, content) => {
      const cell = part.cell(at);
      const isDue = (cell.seat ?? cell.row) === turn;
      const edit = (event: MouseEvent): void => {
        // Safari gives a clicked button no focus, and the focus is to come back here.
        (event.currentTarget as HTMLElement).focus({ preventScroll: true });
        this.#open({ kind: 'entry', cell, editor: part.editor(pad, at), seen: pad });
      };
      return html`<td class="entry ${isDue ? 'due' : ''}">
        <button
          class=${entryAt(pad.entries, cell) ? '' : 'open'}
          data-testid=${id}
          data-seat=${at.seat}
          aria-haspopup="dialog"
          @click=${(event: MouseEvent) => tap(() => edit(event))(event)}
        >
          <span class="unseen">${label}</span><span class="shown" aria-hidden="true">${content}</span>
        </button>
      </td>`;
    };
    return html`<div class="sheet paper">
      <div class="scroll ${names.length > ROOMY_SEATS ? 'crowded' : ''}">
        <table data-testid="pad-sheet" @keydown=${this.#step}>
          <thead>
            <tr>
              <th scope="col">${msg('Total')}</th>
              ${names.map(
                (name, seat) =>
                  html`<th scope="col" class=${seat === turn ? 'turn' : ''}>
                    <bdi class="clip" title=${name}>${name}</bdi><b data-testid="total">${scores[seat]}</b>
                  </th>`,
              )}
            </tr>
          </thead>
          <tbody>
            ${part.rows(pad, names.map(isolate), cellView)}
          </tbody>
        </table>
      </div>
      ${part.notes?.(pad)}
    </div>`;
  }

  #step(event: KeyboardEvent): void {
    const seats = this.loaded!.store.read()!.names.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -seats, ArrowDown: seats }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    const cells = [...this.renderRoot.querySelectorAll<HTMLElement>('.entry button')];
    cells[cells.indexOf(event.target as HTMLElement) + step]?.focus();
    event.preventDefault();
  }

  #game(pad: SavedPad): TemplateResult {
    const { part } = this.loaded!;
    const names = displayNames(pad.names);
    const result = part.result(pad);
    const { scores, places, turn } = result;
    const { target, earlier } = pad;
    const players = pad.names.map((name, id) => ({ name, id }));
    const series = seriesOf([...earlier, { scores, places, target }].map((game) => ({ ...game, players })));
    const next = (): void =>
      this.#replace(pad, {
        ...pad,
        id: newId(),
        entries: [],
        earlier: [...earlier, { scores, places: places!, target }],
      });
    const rules = gameInfo(this.game).variant?.(pad.variant);
    return html`<p class="status" role="status" tabindex="-1" data-testid="pad-status">
        ${places ? winnerText(places, names.map(isolate)) : part.status(turn!, names.map(isolate))}
      </p>
      <div class="columns" style=${styleMap({ '--seats': names.length })}>
        <div class="page stack">${this.#sheet(pad, names, result)}</div>
        <div class="side stack">
          ${
            places
              ? html`<div class="ending paper stack" tabindex="-1" data-testid="pad-standings">
                  ${standings({ names, scores, places } as PlayerView)}${button('pad-next', msg('Next game'), next, 'primary')}
                </div>`
              : nothing
          }
          ${earlier.length || target ? html`<div class="paper">${seriesView(series)}</div>` : nothing}
          ${rules ? html`<p class="note">${msg('Rules')}: ${rules}</p>` : nothing}
          <div class="row actions">
            ${button('pad-settings', msg('Names and rules'), () => this.#open({ kind: 'settings', seen: pad }))}
            ${button('pad-restart', msg('Start over'), () => this.#open({ kind: 'ask', seen: pad }))}
          </div>
        </div>
      </div>`;
  }

  #dialog(title: string, body: TemplateResult, submit?: () => void, press?: Editor['press']): TemplateResult {
    const keydown = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || isComposing(event)) return;
      if (event.key === 'Escape') this.task = undefined;
      else if (press?.(shortcutOf(event))) this.#edited();
      else if (event.key === 'Enter' && event.target === event.currentTarget) submit?.();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    const keepFocus = (event: Event): void => void (event.target === event.currentTarget && event.preventDefault());
    return html`<div class="veil" role="dialog" aria-labelledby="title" @mousedown=${keepFocus}>
      <form
        class="dialog paper stack"
        tabindex="-1"
        data-testid="pad-dialog"
        @submit=${(event: Event) => (event.preventDefault(), submit?.())}
        @keydown=${keydown}
        @input=${this.#edited}
        @change=${this.#redraw}
        @click=${(event: Event) => (event.target as Element).closest('[type="button"]:not(.actions *)') && this.#edited()}
      >
        <h2 id="title">${title}</h2>
        ${body}
      </form>
    </div>`;
  }

  #edited(): void {
    if (this.task?.kind === 'entry' && this.task.fault === 'unreadable') this.task = { ...this.task, fault: undefined };
    this.requestUpdate();
  }

  #editor(pad: SavedPad, task: Editing): TemplateResult {
    const { editor, cell, fault } = task;
    const names = displayNames(pad.names).map(isolate);
    const reading = editor.read(pad, names);
    const save = (): void => {
      if (this.task?.kind !== 'entry') return;
      const now = editor.read(pad, names);
      if ('entry' in now) this.#write(task, now.entry);
      else this.task = { ...task, fault: 'unreadable' };
    };
    const problem =
      fault === 'overtaken'
        ? msg('Another tab has changed this entry. Press again to replace it, or cancel to keep it.')
        : fault && 'problem' in reading
          ? reading.problem
          : nothing;
    const body = html`${editor.view(pad, names)}
      <p id="problem" class="bad" role="alert" data-testid="pad-error">${problem}</p>
      <button
        class="primary"
        data-testid="pad-save"
        @click=${(event: MouseEvent) => event.detail > 1 && event.preventDefault()}
      >
        ${msg('Save')}
      </button>
      <div class="row actions">
        ${entryAt(pad.entries, cell) ? button('pad-clear', msg('Clear entry'), () => this.#write(task), 'button bad') : nothing}
        ${button('pad-cancel', msg('Cancel'), () => (this.task = undefined))}
      </div>`;
    return this.#dialog(editor.title(names), body, save, editor.press);
  }

  #question(pad: SavedPad): TemplateResult {
    const body = html`<p>
        ${msg('You choose the players again. Once you start, this game and the series are erased.')}
      </p>
      <div class="row actions">
        ${button('pad-cancel', msg('Cancel'), () => (this.task = undefined))}
        ${button('pad-confirm', msg('Start over'), () => (this.task = { kind: 'restart', seen: pad }), 'button bad')}
      </div>`;
    return this.#dialog(msg('Start over?'), body);
  }

  #warnings(): TemplateResult[] {
    const { trouble } = this.loaded!.store;
    return [
      trouble === 'unsaved' && msg('This browser has not saved the pad. Keep this page open, or the entries are lost.'),
      trouble === 'damaged' && msg('The saved pad is damaged, so a new one begins.'),
      this.overtaken && msg('Another tab has changed the pad. Look it over and try again.'),
    ].flatMap((text) => (text ? html`<p class="paper bad" role="alert" data-testid="pad-warning">${text}</p>` : []));
  }

  protected override render(): TemplateResult | typeof nothing {
    if (this.failed)
      return html`<div class="paper stack">
        <p role="alert">${msg('The pad could not be loaded. Check your connection, and reload the page.')}</p>
      </div>`;
    if (!this.loaded) return nothing;
    const { task } = this;
    const pad = this.loaded.store.read();
    const dialog =
      pad && (task?.kind === 'entry' ? this.#editor(pad, task) : task?.kind === 'ask' && this.#question(pad));
    return html`<div class="pad stack" ?inert=${!!dialog}>
        <p class="note" data-testid="pad-note">${msg('Real dice: you roll, the pad adds up. No roll is checked.')}</p>
        ${this.#warnings()}${pad && (!task || dialog) ? this.#game(pad) : this.#setup(pad)}
      </div>
      ${dialog || nothing}`;
  }
}

define('dicelink-pad', Pad);
