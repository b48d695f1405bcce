import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Move } from '../../../src/game/game.ts';
import { BLACK_DIE, isBlack, samePiece, type Piece } from '../../../src/games/nokosu/piece.ts';
import { cardsInHand, pieces, type Round } from '../../../src/games/nokosu/round.ts';
import { legalPlays, sortPieces } from '../../../src/games/nokosu/trick.ts';
import { Board } from '../../kit/board.ts';
import { dieStyles } from '../../kit/die.ts';
import { define, tap } from '../../kit/element.ts';
import { standingsStyles } from '../../kit/standings.ts';
import { controls } from '../../kit/theme.ts';
import { boardStyles } from './board-styles.ts';
import { feltStyles, ringView, sweptView } from './felt.ts';
import { fanView, handStyles, piecesView, slotsView, type Held } from './hand.ts';
import { dieOutlook, tableNote, whyNot } from './notes.ts';
import { passingView } from '../../kit/passing.ts';
import { pieceFace, pieceLabel, pieceStyles, pieceView } from './piece.ts';
import { seatStyles, seatsView } from './seats.ts';
import { scoredView, summaryStyles } from './summary.ts';
import { travel } from './travel.ts';
import { holderView, trickStyles } from './trick.ts';
import { isPlaying, showsPlacing, type NokosuView } from './view.ts';
import { cardCount } from './words.ts';

/** How long a finished trick stays before it goes to its winner. */
const TRICK_STAYS = 1300;

const bare = ({ kind, colour, value }: Piece): Piece => ({ kind, colour, value });

export class NokosuBoard extends Board<NokosuView> {
  static override styles = [
    ...[controls, dieStyles, pieceStyles, standingsStyles],
    ...[seatStyles, feltStyles, handStyles, trickStyles, boardStyles, summaryStyles],
  ];
  static override properties: PropertyDeclarations = Object.fromEntries(
    ['returning', 'refused', 'chosen', 'eyed', 'uncovered', 'recalled', 'lingering', 'closing'].map((name) => [
      name,
      { state: true },
    ]),
  );
  /** A black die is chosen, and a coloured one has yet to go back. */
  declare returning?: boolean;
  /** A piece that was tapped and may not be played. */
  declare refused?: Piece;
  /** A piece that waits for its second tap. */
  declare chosen?: Held;
  /** The centre die under the pointer or the focus. */
  declare eyed?: Piece;
  /** With several people on this device: whose hand is on show. */
  declare uncovered?: number;
  /** The finished trick that the player has asked to see again, by its index. */
  declare recalled?: number;
  declare lingering?: boolean;
  /** A round has been scored, and its last trick is still on the table. */
  declare closing?: boolean;
  #step?: number;
  #scored?: number;
  #timer?: ReturnType<typeof setTimeout>;
  /** A finger cannot hover, so its first tap on a die shows what the die would do. */
  #isTouch = false;
  #bottom = 0;

  get #round(): Round {
    const { round, scored } = this.view.snapshot.context;
    return (this.closing && scored) || round;
  }

  /** The seat whose hand is on show. */
  get #viewer(): number | undefined {
    const { mine, open } = this.view;
    return open ? 0 : mine.length === 1 ? mine[0] : this.uncovered;
  }

  get #mayAct(): boolean {
    return this.view.acting !== undefined && this.view.acting === this.#viewer;
  }

  get #suggested(): Piece | undefined {
    const { hint, suggested } = this.view;
    if (typeof hint !== 'object') return suggested;
    const [{ decision }] = hint.choices;
    return 'piece' in decision ? decision.piece : this.returning ? decision.back : decision.die;
  }

  /** The finished trick that is on the table, by its index. */
  get #finished(): number | undefined {
    const { trick, tricks } = this.#round;
    const { open, dwelling } = this.view;
    const stays = trick.length ? this.lingering && !this.#mayAct : this.lingering || open || dwelling;
    return this.recalled ?? (stays && tricks.length ? tricks.length - 1 : undefined);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#timer);
    this.lingering = this.closing = false;
  }

  protected override shortcut(key: string): boolean {
    this.#isTouch = false;
    if (key !== 'Escape' || !(this.returning || this.chosen || this.recalled !== undefined)) return super.shortcut(key);
    [this.returning, this.chosen, this.recalled] = [false, undefined, undefined];
    return true;
  }

  protected override willUpdate(): void {
    const { step, open, mine, dwelling, isExplained, snapshot } = this.view;
    const { length: scored } = snapshot.context.results;
    if (scored === (this.#scored ?? NaN) + 1 && !open && !isExplained) this.closing = true;
    this.#scored = scored;
    const { turn, trick, tricks, centre, trump } = this.#round;
    this.#bottom = mine.includes(turn) ? turn : mine.includes(this.#bottom) ? this.#bottom : (mine[0] ?? 0);
    if (step === this.#step) return;
    this.#step = step;
    this.returning = false;
    this.refused = this.chosen = undefined;
    if (trump || !centre.includes(this.eyed!)) this.eyed = undefined;
    if (open || dwelling || this.closing || !tricks[this.recalled!]) this.recalled = undefined;
    if (turn !== this.uncovered || !isPlaying(this.view)) this.uncovered = undefined;
    if (trick.length || !tricks.length || open || dwelling) return;
    this.lingering = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.lingering = this.closing = false), TRICK_STAYS);
  }

  protected override update(changed: PropertyValues): void {
    const animate = this.hasUpdated;
    super.update(changed);
    travel(this.renderRoot, animate);
  }

  /** On a shared device the hand is covered at the tap, so that it is not on show while the device is passed. */
  protected override move(move: Move): void {
    super.move(move);
    this.uncovered = this.chosen = this.eyed = this.recalled = undefined;
    this.lingering = false;
  }

  #cards(): Held[] | undefined {
    const seat = this.#viewer;
    const dealt = seat === undefined ? undefined : this.view.hands[seat];
    return dealt && !dealt.includes(-1)
      ? sortPieces(cardsInHand(this.#round, seat!, dealt), this.#round.trump)
      : undefined;
  }

  #isChosen(piece: Held): boolean {
    return piece.kind === 'die' ? piece === this.chosen : piece.position === this.chosen?.position;
  }

  #take(piece: Held, isSure: boolean): void {
    const isDraft = !this.#round.trump;
    // Nobody plays to a trick that they cannot see.
    if (this.recalled !== undefined) this.recalled = undefined;
    else if (isBlack(piece)) [this.returning, this.chosen] = [true, undefined];
    else if (!isSure && !this.#isChosen(piece)) [this.chosen, this.refused] = [piece, undefined];
    else if (!isDraft) this.move({ type: 'PLAY', piece: bare(piece), position: piece.position });
    else this.move(this.returning ? { type: 'PICK', die: BLACK_DIE, back: piece } : { type: 'PICK', die: piece });
  }

  #button(
    piece: Held,
    enabled: boolean,
    look: string,
    pressed: boolean,
    click: (event: MouseEvent) => void,
  ): TemplateResult {
    const { trump } = this.#round;
    const { watching, open } = this.view;
    const suggested = this.#suggested;
    if (watching || open) return pieceView(piece, trump);
    const eye = (die?: Piece) => (): void => void (trump || (this.eyed = die));
    return html`<button
      class="piece ${look} ${enabled && suggested && samePiece(piece, suggested) ? 'suggested' : ''}"
      data-testid=${trump ? 'play' : 'pick'}
      data-kind=${piece.kind}
      data-colour=${piece.colour}
      data-value=${piece.value}
      data-from=${trump && piece.kind === 'die' && showsPlacing(this.view) ? 'hand' : nothing}
      ?data-step=${enabled}
      ?data-focus=${enabled}
      aria-label=${pieceLabel(piece, trump)}
      aria-disabled=${!enabled}
      aria-pressed=${pressed || nothing}
      @click=${click}
      @mouseenter=${eye(piece)}
      @mouseleave=${eye()}
      @keyup=${eye(piece)}
    >
      ${pieceFace(piece, trump, trump ? '' : 'landing')}
    </button>`;
  }

  #centre(): TemplateResult {
    const { centre, players, turn } = this.#round;
    const { sent, withoutBlack } = this.view;
    const taken = sent?.type === 'PICK' ? (sent.back ?? sent.die) : this.returning ? BLACK_DIE : undefined;
    const button = (die: Piece, index: number): TemplateResult => {
      const barred = isBlack(die) && (!!this.returning || players[turn].dice.some(isBlack));
      const pressed =
        die === this.chosen || (!!taken && centre.findIndex((other) => samePiece(other, taken)) === index);
      const enabled = this.#mayAct && !barred;
      const click = enabled ? tap(() => this.#take(die, !this.#isTouch)) : (): void => void (this.eyed = die);
      return this.#button(die, enabled, this.#mayAct && barred && !pressed ? 'barred' : '', pressed, click);
    };
    return html`<div class="centre" role="group" aria-label=${msg('Centre dice')}>
      ${piecesView(withoutBlack ? centre.filter((die) => !isBlack(die)) : centre, button)}
    </div>`;
  }

  #middle(): unknown {
    const { trump, trick, tricks } = this.#round;
    const { dealing, names, open } = this.view;
    if (dealing !== undefined && !this.closing)
      return html`<progress
        data-testid="dealing"
        aria-label=${msg('Shuffling and dealing…')}
        value=${dealing}
      ></progress>`;
    if (!trump) return isPlaying(this.view) ? this.#centre() : nothing;
    const ring = { names, trump, bottom: this.#bottom };
    const finished = this.#finished;
    const isSwept = tricks.length > 0 && !open && (finished === undefined || this.recalled !== undefined);
    return html`${holderView(trump, 'middle')}
    ${ringView(ring, finished === undefined ? trick : tricks[finished].plays, finished ?? tricks.length, this.recalled === undefined)}
    ${isSwept ? keyed(tricks.length, sweptView(ring, tricks.at(-1)!)) : nothing}`;
  }

  /** The die whose effect on the hand is on show. */
  get #preview(): Piece | undefined {
    return this.#round.trump ? undefined : (this.chosen ?? this.eyed);
  }

  #holdings(cards: Held[] | undefined): TemplateResult {
    const { trick, trump, players } = this.#round;
    const { sent, open } = this.view;
    const { dice } = players[this.#bottom];
    const hand = [...dice, ...(cards ?? [])];
    const legal = this.#mayAct && trump ? legalPlays(hand, pieces(trick), trump) : [];
    const crowning = this.#preview && !isBlack(this.#preview) ? this.#preview : undefined;
    const draw = (piece: Held): TemplateResult => {
      if (!trump || !cards)
        return pieceView(piece, trump ?? crowning, piece.kind === 'die' && !trump ? 'middle' : undefined);
      const enabled = legal.includes(piece);
      const isSent = sent?.type === 'PLAY' && hand.find((other) => samePiece(other, sent.piece)) === piece;
      const look = isSent ? 'sent' : enabled ? 'legal' : this.#mayAct ? 'barred' : '';
      const refuse = (): void => void (this.refused = sent ? undefined : piece);
      const click = enabled ? tap(() => this.#take(piece, !this.view.confirming)) : refuse;
      return this.#button(piece, enabled, look, this.#isChosen(piece), click);
    };
    const back = (): TemplateResult => html`<i class="back"></i>`;
    const hidden = players[this.#bottom].positions.map((position) => ({ ...BLACK_DIE, position }));
    return html`<div class="dice-board ${trump && cards ? 'hand' : ''}">${slotsView(dice, trump, draw)}</div>
      <div class="holding ${open ? 'open' : 'hand'}" data-spot="hand">
        ${cards ? fanView(cards, draw, open ? this.view.names[0] : msg('Your hand')) : fanView(hidden, back, cardCount(hidden.length))}
      </div>`;
  }

  /** An answer to what the player has just touched. */
  #answer(cards: Held[] = []): string | undefined {
    const hand = [...this.#round.players[this.#bottom].dice, ...cards];
    const die = this.#preview;
    if (this.refused) return whyNot(this.#round, hand, this.refused, this.#mayAct);
    if (this.returning) return msg('Which die goes back in the bag?');
    if (!die || !cards.length) return undefined;
    return isBlack(die) ? msg('A bid of no tricks, for 10 more. A coloured die goes back.') : dieOutlook(die, hand);
  }

  /** One button at a time, so that the note has room. */
  #action(): unknown {
    const { trump, tricks } = this.#round;
    const { chosen } = this;
    if (chosen)
      return html`<button class="primary" data-testid="confirm" @click=${tap(() => this.#take(chosen, true))}>
        ${trump ? msg(str`Play ${pieceLabel(chosen)}`) : this.returning ? msg('Put back') : msg('Take')}
      </button>`;
    if (this.returning)
      return html`<button class="button" @click=${() => (this.returning = false)}>${msg('Cancel')}</button>`;
    if (!tricks.length) return this.view.undo || this.view.snapshot.matches('draft') ? this.undoButton() : nothing;
    const isRecalling = this.recalled !== undefined;
    return html`<button
      class="button"
      data-testid="last-trick"
      aria-pressed=${isRecalling}
      @click=${() => (this.recalled = isRecalling ? undefined : tricks.length - 1)}
    >
      ${msg('Last trick')}
    </button>`;
  }

  protected override render(): TemplateResult {
    const { view } = this;
    if ((view.snapshot.matches('over') || view.showing === 'summary') && !this.closing)
      return html`<div class="board scored" tabindex="-1">
        ${seatsView(view, this.#round)}${scoredView(view, () => this.fire('next'), view.isExplained ? nothing : this.review('nokosu', msg('Review this round'), view.snapshot.context.results.length))}
      </div>`;
    const cards = this.#cards();
    const answer = this.#answer(cards);
    return html`${passingView(view, this.#viewer, (seat) => (this.uncovered = seat))}
      <div
        class="board"
        tabindex="-1"
        @pointerdown=${({ pointerType }: PointerEvent) => (this.#isTouch = pointerType === 'touch')}
      >
        <div class="cloth"></div>
        ${seatsView(view, this.#round, this.#bottom, isPlaying(view) && !this.closing ? this.#round.turn : undefined)}
        <div class="middle ${showsPlacing(view) ? 'placing' : ''}" data-spot="middle">${this.#middle()}</div>
        ${this.#holdings(cards)}
        <div class="bar">
          <p class="grow ${answer ? 'answer' : ''}" data-testid="note">
            <span role="status">${answer}</span
            >${answer ? nothing : tableNote(view, this.#round, this.#finished, this.recalled !== undefined)}
          </p>
          ${this.#action()}${this.chosen || this.returning || view.watching || view.open ? nothing : this.hintButton(() => import('./hint.ts'), this.#mayAct)}
        </div>
      </div>
      ${view.hint && this.#mayAct ? html`<dicelink-nokosu-hint .hint=${view.hint} .names=${view.names}></dicelink-nokosu-hint>` : nothing}`;
  }
}

define('dicelink-nokosu-board', NokosuBoard);
