// The public elements. Each is a small shell that fetches its view when it first enters a page, so that a post
// pays only for the elements that it uses.

import { wholeValue } from './embeds/curly-quotes.ts';

export type ViewName = 'table' | 'dice' | 'scorecard' | 'coach' | 'trick' | 'replay';
export type Loader = (view: ViewName) => Promise<unknown>;

const PARTS = 'surface, die, card, sheet, status, error';
const Base = typeof HTMLElement === 'undefined' ? (class {} as typeof HTMLElement) : HTMLElement;
let load: Loader;

/**
 * @attr {string} lang - `en`, `de` or `nl`. By default the page's language, then the browser's.
 * @attr {string} theme - `light` or `dark`. By default the system's.
 * @cssprop --dicelink-felt - The table top.
 * @cssprop --dicelink-paper - Sheets and panels.
 * @cssprop --dicelink-ink - Text on paper.
 * @cssprop --dicelink-accent - The primary button, and whatever marks the turn.
 * @cssprop --dicelink-font - The font family.
 * @cssprop --dicelink-radius - The corners of the table.
 * @csspart surface - The outer box.
 * @csspart error - The message shown for a wrong attribute.
 */
export class DicelinkShell extends Base {
  static view: ViewName;
  static observedAttributes: string[] = [];
  readonly #view: HTMLElement;

  constructor() {
    super();
    const { view } = this.constructor as typeof DicelinkShell;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(
      `:host{display:${view === 'dice' ? 'inline' : 'block'}}${view === 'table' ? ':host>*{min-height:inherit}' : ''}:host([hidden]){display:none}`,
    );
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    this.#view = root.appendChild(document.createElement(`dicelink-${view}-view`));
    this.#view.setAttribute('exportparts', PARTS);
  }

  /** @ignore */
  connectedCallback(): void {
    load((this.constructor as typeof DicelinkShell).view).catch(
      () => (this.#view.textContent = 'Dicelink did not load. Check your connection and reload the page.'),
    );
  }

  /** @ignore */
  attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    if (value === null) this.#view.removeAttribute(name);
    else this.#view.setAttribute(name, wholeValue(this, name, value));
  }

  /** @ignore */
  override focus(options?: FocusOptions): void {
    this.#view.focus(options);
  }
}

/**
 * A whole playable table.
 * @tag dicelink-table
 * @attr {string} game - `consulto` or `nokosu`. By default the reader chooses.
 * @attr {string} rules - For Consulto: `consulto`, `forced-joker` or `free-joker`.
 * @attr {string} bots - How many bots sit at a new table. It then stays offline until the reader invites someone.
 * @attr {string} invite - An invite link to open.
 * @attr {string} broker - The URL of a PeerServer, or up to four with spaces between them. By default PeerJS's public one.
 * @attr {string} ice-servers - STUN and TURN servers, as JSON.
 * @fires dicelink-invite - The table can be joined at `detail.url`.
 * @fires dicelink-move - Seat `detail.seat` made `detail.move`.
 * @fires dicelink-undo - Seat `detail.seat` took its last move back.
 * @fires dicelink-end - The game is over; `detail.scores` are in seat order.
 * @fires dicelink-open - A table was opened at `detail.url`, or left if that is null.
 * @fires dicelink-turn - `detail.title` says that it is the reader's turn, or is null once it is not.
 * @csspart status - The line that says whose turn it is.
 * @csspart die - Each die.
 * @csspart card - Each card.
 * @csspart sheet - A Consulto sheet.
 */
export class DicelinkTable extends DicelinkShell {
  static override view: ViewName = 'table';
  static override observedAttributes = ['lang', 'theme', 'game', 'rules', 'bots', 'invite', 'broker', 'ice-servers'];
}

/**
 * Dice in running text.
 * @tag dicelink-dice
 * @attr {string} values - Up to 12 faces, such as `3 3 5 2 6`.
 * @attr {string} kept - The faces that are kept, such as `3 3`.
 * @attr {boolean} rollable - Lets the reader keep dice and roll the rest.
 * @csspart die - Each die.
 */
export class DicelinkDice extends DicelinkShell {
  static override view: ViewName = 'dice';
  static override observedAttributes = ['lang', 'theme', 'values', 'kept', 'rollable'];
}

/**
 * A Consulto sheet, with what the dice would score.
 * @tag dicelink-scorecard
 * @attr {string} dice - Five faces.
 * @attr {string} sheet - The filled boxes, such as `ones=3, chance=22`.
 * @attr {string} rules - `consulto`, `forced-joker` or `free-joker`.
 * @csspart die - Each die.
 * @csspart sheet - The sheet.
 */
export class DicelinkScorecard extends DicelinkShell {
  static override view: ViewName = 'scorecard';
  static override observedAttributes = ['lang', 'theme', 'dice', 'sheet', 'rules'];
}

/**
 * A "what would you keep?" puzzle with exact answers.
 * @tag dicelink-coach
 * @attr {string} dice - Five faces.
 * @attr {string} sheet - The filled boxes, such as `ones=3, chance=22`.
 * @attr {string} rolls-left - 0, 1 or 2 (the default).
 * @attr {string} rules - `consulto`, `forced-joker` or `free-joker`.
 * @csspart die - Each die.
 * @csspart sheet - The sheet.
 */
export class DicelinkCoach extends DicelinkShell {
  static override view: ViewName = 'coach';
  static override observedAttributes = ['lang', 'theme', 'dice', 'sheet', 'rolls-left', 'rules'];
}

/**
 * A Nokosu Dice trick that shows who wins, and why.
 * @tag dicelink-trick
 * @attr {string} trump - The trump die, such as `blue 3`.
 * @attr {string} plays - The pieces in order, such as `red 4, red 7 die, blue 0`.
 * @csspart die - Each die.
 * @csspart card - Each card.
 */
export class DicelinkTrick extends DicelinkShell {
  static override view: ViewName = 'trick';
  static override observedAttributes = ['lang', 'theme', 'trump', 'plays'];
}

/**
 * A saved game, verified, move by move.
 * @tag dicelink-replay
 * @attr {string} src - The URL of a record. Without it, the reader can drop or choose a file.
 * @attr {string} game - Which game of the record it opens at, from 1. By default the last.
 * @attr {string} at - Which step of that game it opens at, from 1.
 * @csspart die - Each die.
 * @csspart card - Each card.
 * @csspart sheet - A Consulto sheet.
 */
export class DicelinkReplay extends DicelinkShell {
  static override view: ViewName = 'replay';
  static override observedAttributes = ['lang', 'theme', 'src', 'game', 'at'];
}

/** Does nothing for an element that another copy has defined, or where there is no DOM. */
export function defineElements(loader: Loader): void {
  if (typeof customElements === 'undefined') return;
  load = loader;
  for (const element of [
    DicelinkTable,
    DicelinkDice,
    DicelinkScorecard,
    DicelinkCoach,
    DicelinkTrick,
    DicelinkReplay,
  ]) {
    const tag = `dicelink-${element.view}`;
    if (!customElements.get(tag)) customElements.define(tag, element);
  }
}
