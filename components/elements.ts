// The public elements. Each is a small shell that fetches its view when it first enters a page, so that a post
// pays only for the elements that it uses. Until then, and if that fails, it shows the text that its author put in it.
import { shellStyles, type ViewName } from './embeds/room.ts';
import { Shell, TABLE_ATTRIBUTES } from './shell.ts';

export type Loader = (view: ViewName) => Promise<unknown>;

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
export class DicelinkShell extends Shell {
  static view: ViewName;
  static observedAttributes: string[] = [];

  constructor() {
    super(new.target.view, shellStyles(new.target.view));
    this.view.append(document.createElement('slot'));
  }

  /** @ignore */
  connectedCallback(): void {
    load((this.constructor as typeof DicelinkShell).view).catch((error: unknown) => {
      console.error('Dicelink did not load. If dicelink.js was moved, name its folder in data-dicelink-folder.', error);
      this.shadowRoot!.adoptedStyleSheets = [];
      if (!this.textContent!.trim())
        this.view.textContent = 'Dicelink did not load. Check your connection and reload the page.';
    });
  }
}

/**
 * A whole playable table.
 * @tag dicelink-table
 * @attr {string} game - `consulto`, `nokosu` or a registered game's id. By default the reader chooses.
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
  static override observedAttributes = TABLE_ATTRIBUTES;
}

/**
 * Dice in running text.
 * @tag dicelink-dice
 * @attr {string} values - Up to 12 dice, such as `3 3 5 2 6` or `red 3, blue 5, black`.
 * @attr {string} kept - The dice that are kept, such as `3 3`.
 * @attr {boolean} rollable - Lets the reader keep dice and roll the rest.
 * @cssprop --dicelink-dice - How many dice `dicelink.css` holds room for. By default 5.
 * @csspart die - Each die.
 */
export class DicelinkDice extends DicelinkShell {
  static override view: ViewName = 'dice';
  static override observedAttributes = ['lang', 'theme', 'values', 'kept', 'rollable'];

  /** @ignore */
  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    super.attributeChangedCallback(name, old, value);
    this.view.style.setProperty(
      '--dicelink-dice',
      `${this.view.getAttribute('values')?.match(/[1-6⚀-⚅]|black/gi)?.length ?? 5}`,
    );
  }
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
 * @attr {string} need - Judges by the chance of at least this many more points. For up to five open boxes.
 * @attr {string} rules - `consulto`, `forced-joker` or `free-joker`.
 * @csspart die - Each die.
 * @csspart sheet - The sheet.
 */
export class DicelinkCoach extends DicelinkShell {
  static override view: ViewName = 'coach';
  static override observedAttributes = ['lang', 'theme', 'dice', 'sheet', 'rolls-left', 'rules', 'need'];
}

/**
 * A Nokosu Dice trick that shows who wins, and why.
 * @tag dicelink-trick
 * @attr {string} trump - The trump die, such as `blue 3`.
 * @attr {string} plays - The pieces in order, such as `red 4, red 7 die, blue 0`.
 * @attr {string} players - 3, 4 or 5. With fewer plays than that, it says who leads so far.
 * @attr {boolean} quiz - Hides the answer until the reader picks a piece.
 * @csspart die - Each die.
 * @csspart card - Each card.
 */
export class DicelinkTrick extends DicelinkShell {
  static override view: ViewName = 'trick';
  static override observedAttributes = ['lang', 'theme', 'trump', 'plays', 'players', 'quiz'];
}

/**
 * A Nokosu Dice hand. Given a trick, it shows what may be played.
 * @tag dicelink-hand
 * @attr {string} pieces - Its cards and dice, such as `red 4, blue 0, green 2 die, black die`.
 * @attr {string} trump - The trump die, such as `blue 3`.
 * @attr {string} plays - The trick so far. Empty, it means that this hand leads.
 * @csspart die - Each die.
 * @csspart card - Each card.
 */
export class DicelinkHand extends DicelinkShell {
  static override view: ViewName = 'hand';
  static override observedAttributes = ['lang', 'theme', 'pieces', 'trump', 'plays'];
}

/**
 * A Nokosu Dice draft, and which pieces each remaining die would make trumps.
 * @tag dicelink-draft
 * @attr {string} centre - The dice that are left, such as `red 3, blue 5, black`.
 * @attr {string} pieces - The drafting player's cards and dice.
 * @csspart die - Each die.
 * @csspart card - Each card.
 */
export class DicelinkDraft extends DicelinkShell {
  static override view: ViewName = 'draft';
  static override observedAttributes = ['lang', 'theme', 'centre', 'pieces'];
}

/**
 * A saved game, verified, move by move. A child with `data-at`, and `data-game` if need be, is a note on that step.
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
    ...[DicelinkTable, DicelinkDice, DicelinkScorecard, DicelinkCoach],
    ...[DicelinkTrick, DicelinkHand, DicelinkDraft, DicelinkReplay],
  ]) {
    const tag = `dicelink-${element.view}`;
    if (!customElements.get(tag)) customElements.define(tag, element);
  }
}
