import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Move } from '../../../src/game/game.ts';
import { BLACK_DIE, isBlack, samePiece, type Piece } from '../../../src/games/nokosu/piece.ts';
import { cardsInHand, pieces, type Round } from '../../../src/games/nokosu/round.ts';
import { legalPlays, playable, sortPieces, suit } from '../../../src/games/nokosu/trick.ts';
import { Board } from '../../kit/board.ts';
import { isolate } from '../../kit/language.ts';
import { dieStyles } from '../../kit/die.ts';
import { define, tap } from '../../kit/element.ts';
import { standings, standingsStyles } from '../../kit/standings.ts';
import { controls } from '../../kit/theme.ts';
import { boardStyles } from './board-styles.ts';
import { tip } from './guide.ts';
import { pieceFace, pieceLabel, pieceStyles, pieceView } from './piece.ts';
import { placingStyles, placingView } from './placing.ts';
import { playersView } from './players.ts';
import { lastTrickView, summaryView } from './summary.ts';
import { travel } from './travel.ts';
import { holderView, trickView } from './trick.ts';
import { isPlaying, showsPlacing, type NokosuView } from './view.ts';
import { suitName } from './words.ts';

type Held = Piece & { position?: number };

/** How long a finished trick stays, even if the next has been led. */
const TRICK_STAYS = 1300;

const bare = ({ kind, colour, value }: Piece): Piece => ({ kind, colour, value });

/** A key for each piece that lasts while others are taken, so that the rest keep their elements and the focus. */
const pieceKey =
  (all: readonly Piece[]) =>
  (piece: Piece, index: number): string =>
    `${piece.kind}${piece.colour}${piece.value} ${all.slice(0, index).filter((other) => samePiece(other, piece)).length}`;

export class NokosuBoard extends Board<NokosuView> {
  static override styles = [controls, dieStyles, pieceStyles, standingsStyles, boardStyles, placingStyles];
  static override properties: PropertyDeclarations = {
    returning: { state: true },
    refused: { state: true },
    chosen: { state: true },
    uncovered: { state: true },
    recalling: { state: true },
    lingering: { state: true },
  };
  /** A black die is chosen, and a coloured one has yet to go back. */
  declare returning?: boolean;
  /** A piece that was tapped and may not be played. */
  declare refused?: Piece;
  /** A piece that waits for its second tap. */
  declare chosen?: Held;
  /** With several people on this device: whose hand is on show. */
  declare uncovered?: number;
  declare recalling?: boolean;
  declare lingering?: boolean;
  #step?: number;
  #timer?: ReturnType<typeof setTimeout>;

  get #round(): Round {
    return this.view.snapshot.context.round;
  }

  /** The seat whose hand is on show. */
  get #viewer(): number | undefined {
    const { mine } = this.view;
    return mine.length === 1 ? mine[0] : this.uncovered;
  }

  get #mayAct(): boolean {
    return this.view.acting !== undefined && this.view.acting === this.#viewer;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#timer);
    this.lingering = false;
  }

  override press(key: string): boolean {
    if (key !== 'Escape' || !(this.returning || this.chosen)) return super.press(key);
    [this.returning, this.chosen] = [false, undefined];
    return true;
  }

  protected override willUpdate(): void {
    const { step, open } = this.view;
    if (step === this.#step) return;
    this.#step = step;
    const { turn, trick, tricks } = this.#round;
    this.returning = this.recalling = false;
    this.refused = this.chosen = undefined;
    if (turn !== this.uncovered || !isPlaying(this.view)) this.uncovered = undefined;
    if (trick.length || !tricks.length || open) return;
    this.lingering = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.lingering = false), TRICK_STAYS);
  }

  protected override update(changed: PropertyValues): void {
    const animate = this.hasUpdated;
    super.update(changed);
    travel(this.renderRoot, animate);
  }

  #hand(seat: number | undefined): Held[] | undefined {
    const dealt = seat === undefined ? undefined : this.view.hands[seat];
    if (!dealt || dealt.includes(-1)) return undefined;
    const round = this.#round;
    return sortPieces<Held>(
      [...cardsInHand(round, seat!, dealt), ...(round.trump ? round.players[seat!].dice : [])],
      round.trump,
    );
  }

  #pieceButton(
    id: 'pick' | 'play',
    piece: Piece,
    options: { enabled: boolean; look: string; pressed?: boolean; click(event: MouseEvent): void },
  ): TemplateResult {
    const { enabled, look, pressed, click } = options;
    const { trump } = this.#round;
    if (this.view.watching) return pieceView(piece);
    return html`<button
      class="piece ${look}"
      data-testid=${id}
      data-kind=${piece.kind}
      data-colour=${piece.colour}
      data-value=${piece.value}
      ?data-step=${enabled}
      ?data-focus=${enabled}
      aria-label=${pieceLabel(piece, trump)}
      aria-disabled=${!enabled}
      aria-pressed=${pressed ?? nothing}
      @click=${click}
    >
      ${pieceFace(piece, trump, id === 'pick' ? 'landing' : '')}
    </button>`;
  }

  /** On a shared device the hand is covered at the tap, so that it is not on show while the device is passed. */
  protected override move(move: Move): void {
    super.move(move);
    this.uncovered = this.chosen = undefined;
  }

  #isChosen(piece: Held): boolean {
    return !!this.chosen && samePiece(piece, this.chosen) && piece.position === this.chosen.position;
  }

  #play(piece: Held): void {
    if (this.view.confirming && !this.#isChosen(piece)) [this.chosen, this.refused] = [piece, undefined];
    else this.move({ type: 'PLAY', piece: bare(piece), position: piece.position });
  }

  #pick(die: Piece): void {
    if (isBlack(die)) this.returning = true;
    else this.move(this.returning ? { type: 'PICK', die: BLACK_DIE, back: die } : { type: 'PICK', die });
  }

  #centre(): TemplateResult {
    const { centre, players, turn } = this.#round;
    const { sent } = this.view;
    const button = (die: Piece, index: number): TemplateResult => {
      const barred = isBlack(die) && (!!this.returning || players[turn].dice.some(isBlack));
      const chosen = sent?.type === 'PICK' ? (sent.back ?? sent.die) : this.returning ? BLACK_DIE : undefined;
      const pressed = !!chosen && centre.findIndex((other) => samePiece(other, chosen)) === index;
      return this.#pieceButton('pick', die, {
        enabled: this.#mayAct && !barred,
        look: this.#mayAct && barred && !pressed ? 'barred' : '',
        pressed: pressed || undefined,
        click: tap(() => this.#pick(die)),
      });
    };
    return html`<div class="centre" role="group" aria-label=${msg('Centre dice')}>
        ${repeat(centre, pieceKey(centre), button)}
      </div>
      ${
        this.returning
          ? html`<div class="row">
              <p class="note grow" role="status">${msg('Which die goes back in the bag?')}</p>
              <button class="button" @click=${() => (this.returning = false)}>${msg('Cancel')}</button>
            </div>`
          : nothing
      }`;
  }

  #trick(trump: Piece): TemplateResult {
    const { trick, tricks, turn, players } = this.#round;
    const { names } = this.view;
    const last = tricks.at(-1);
    const showsLast = last && (this.recalling || !trick.length || (this.lingering && !this.#mayAct));
    const plays = showsLast ? last.plays : trick;
    const leader = plays[0]?.seat ?? turn;
    const places = players.map((_, index) => {
      const seat = (leader + index) % players.length;
      return {
        name: names[seat],
        piece: plays[index]?.piece,
        from: this.recalling ? undefined : seat === this.#viewer ? 'hand' : `seat${seat}`,
      };
    });
    const caption = showsLast
      ? msg(str`${isolate(names[last.winner])} takes the trick.`)
      : msg(str`Trumps: ${suitName(trump.colour)} and every ${trump.value}`);
    return html`<div class="bar">
        ${holderView(trump)}<span class="grow">${caption}</span>
        <button
          class="button"
          data-testid="last-trick"
          ?hidden=${!last}
          aria-pressed=${!!this.recalling}
          @click=${() => (this.recalling = !!last && !this.recalling)}
        >
          ${msg('Last trick')}
        </button>
      </div>
      ${trickView(places, trump)}`;
  }

  #whyNot(piece: Piece, hand: Held[]): string {
    const { trick, trump } = this.#round;
    if (!playable(hand).some((other) => samePiece(other, piece)))
      return msg('Your last die is your bid, and is never played.');
    if (!this.#mayAct) return msg('It is not your turn yet.');
    const led = suit(trick[0].piece, trump!);
    const rule = msg(str`You must follow ${suitName(led)}.`);
    return piece.colour === led ? `${rule} ${msg('This piece has the trump value, so it is a trump.')}` : rule;
  }

  #pieces(hand: Held[]): TemplateResult {
    const { trick, trump } = this.#round;
    if (!trump)
      return html`<div class="pieces small" role="group" aria-label=${msg('Your hand')}>
        ${hand.map((card) => pieceView(card))}
      </div>`;
    const legal = this.#mayAct ? legalPlays(hand, pieces(trick), trump) : [];
    const { sent } = this.view;
    const button = (piece: Held): TemplateResult => {
      const enabled = legal.includes(piece);
      const isSent = sent?.type === 'PLAY' && hand.find((other) => samePiece(other, sent.piece)) === piece;
      const click = enabled ? tap(() => this.#play(piece)) : (): void => void (this.refused = sent ? undefined : piece);
      return this.#pieceButton('play', piece, {
        enabled,
        pressed: this.#isChosen(piece) || undefined,
        look: isSent ? 'sent' : enabled ? 'legal' : this.#mayAct ? 'barred' : '',
        click,
      });
    };
    return html`<div class="pieces" role="group" aria-label=${msg('Your hand')}>
      ${repeat(hand, pieceKey(hand), button)}
    </div>`;
  }

  /** It has a place of its own, where nothing else is ever tapped, so no stray tap can open another's hand. */
  #passing(): unknown {
    const { acting, names, mine } = this.view;
    if (mine.length < 2) return nothing;
    const prompt = (seat: number): TemplateResult =>
      html`<p class="grow">${msg(str`Pass the device to ${isolate(names[seat])}.`)}</p>
        <button class="primary" data-testid="uncover" data-focus @click=${tap(() => (this.uncovered = seat))}>
          ${msg('Show my hand')}
        </button>`;
    return html`<div class="passing row">
      ${acting === undefined || acting === this.#viewer ? nothing : prompt(acting)}
    </div>`;
  }

  #confirmation(): unknown {
    const { chosen } = this;
    if (!this.view.confirming || !this.#round.trump) return nothing;
    return html`<button
      class="primary"
      data-testid="confirm"
      aria-disabled=${!chosen}
      @click=${tap(() => this.#play(chosen!))}
    >
      ${chosen ? msg(str`Play ${pieceLabel(chosen)}`) : msg('Play')}
    </button>`;
  }

  #handArea(playing: boolean): TemplateResult | undefined {
    const { guide, watching, standingIn } = this.view;
    const hand = this.#hand(this.#viewer);
    if (!hand)
      return watching && !standingIn
        ? html`<p class="waiting">${msg('You are watching. Hands stay hidden.')}</p>`
        : undefined;
    const note = this.refused
      ? this.#whyNot(this.refused, hand)
      : guide && playing
        ? tip(this.#round, this.#viewer!, hand)
        : undefined;
    return html`<p class=${note ? 'note' : 'unseen'} data-testid="note" role="status">${note}</p>
      ${this.#pieces(hand)}${this.#confirmation()}`;
  }

  #middle(): unknown {
    const { trump, players } = this.#round;
    const viewer = this.#viewer;
    const { dealing } = this.view;
    if (dealing !== undefined)
      return html`<progress
        data-testid="dealing"
        aria-label=${msg('Shuffling and dealing…')}
        value=${dealing}
      ></progress>`;
    if (!trump) return isPlaying(this.view) ? this.#centre() : nothing;
    if (!showsPlacing(this.view)) return this.#trick(trump);
    return placingView(trump, viewer === undefined ? [] : players[viewer].dice, `seat${viewer}`);
  }

  protected override render(): TemplateResult {
    const { round, results, scored } = this.view.snapshot.context;
    const { showing, names, open } = this.view;
    const over = this.view.snapshot.matches('over');
    const playing = isPlaying(this.view);
    const isScored = over || showing === 'summary';
    const body = isScored
      ? html`<div class="middle paper">
          ${over ? html`${standings(this.view)}<slot></slot>` : nothing}${summaryView(results, names)}
          ${over || open ? nothing : html`<button class="primary" data-testid="next" data-focus @click=${tap(() => this.fire('next'))}>${msg('Next round')}</button>`}
          ${lastTrickView(scored!, names)}
        </div>`
      : html`<div class="middle" data-spot="middle">
            ${this.#middle()}${this.view.undo || this.view.snapshot.matches('draft') ? this.undoButton() : nothing}
          </div>
          <div class="hand" data-spot="hand">${this.#handArea(playing)}</div>`;
    return html`${isScored ? nothing : this.#passing()}
      <div class="board ${isScored ? 'scored' : ''}" tabindex="-1">
        ${playersView(this.view, playing ? round.turn : undefined)}${body}
      </div>`;
  }
}

define('dicelink-nokosu-board', NokosuBoard);
