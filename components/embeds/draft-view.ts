import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { isBlack, samePiece, type Piece } from '../../src/games/nokosu/piece.ts';
import { sortPieces, suit } from '../../src/games/nokosu/trick.ts';
import { pieceFace } from '../games/nokosu/piece.ts';
import { faceName, pieceNames } from '../games/nokosu/words.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { handView, nokosuFigureStyles } from './nokosu-figure.ts';
import { readDice, readHand } from './pieces.ts';
import { wrong } from './wrong.ts';

/** Sixteen coloured dice and two black ones, with five players. */
const MOST = 18;

const trumpsOf = (hand: Piece[], die: Piece): Piece[] =>
  sortPieces(hand, die).filter((piece) => suit(piece, die) === 'trump');

function outlook(hand: Piece[], die: Piece): string {
  if (isBlack(die)) return msg('A bid of no tricks, for 10 more. A coloured die goes back.');
  const trumps = pieceNames(trumpsOf(hand, die));
  return trumps
    ? msg(str`If ${faceName(die)} is left, these are trumps: ${trumps}.`)
    : msg(str`If ${faceName(die)} is left, this hand has no trump.`);
}

export class DraftView extends DicelinkElement {
  static override properties: PropertyDeclarations = { centre: {}, pieces: {}, chosen: { state: true } };
  static override styles = [
    nokosuFigureStyles,
    css`
      .centre {
        --die: 38px;
        display: flex;
        flex-wrap: wrap;
        justify-content: center;
      }
      .centre button {
        display: grid;
        align-content: start;
        justify-items: center;
        width: 44px;
        height: 60px;
        padding-top: 3px;
        border-radius: 10px;
        font-size: 13px;
        font-weight: 700;
      }
      .centre [aria-pressed='true'] {
        background: var(--accent);
        color: #2b2105;
      }
      [role='status'] {
        min-height: 4lh;
      }
      .on-paper {
        font-size: 13px;
      }
    `,
  ];
  declare centre?: string | null;
  declare pieces?: string | null;
  /** The die whose trumps are on show. */
  declare chosen?: number;

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('centre')) this.chosen = undefined;
  }

  protected override render(): TemplateResult {
    const centre = readDice(this.centre ?? '');
    const hand = readHand(this.pieces ?? '');
    if (!centre?.length || centre.length > MOST) return wrong('centre', 'red 3, blue 5, black');
    if (!hand) return wrong('pieces', 'red 4, blue 0, green 2 die');
    const first = Math.max(
      0,
      centre.findIndex((die) => !isBlack(die)),
    );
    const die = centre[this.chosen ?? first];
    const button = (each: Piece, index: number): TemplateResult => {
      const count = isBlack(each) || !hand.length ? undefined : trumpsOf(hand, each).length;
      return html`<button
        data-testid="centre-die"
        aria-pressed=${each === die && hand.length > 0}
        aria-disabled=${!hand.length}
        aria-label=${count === undefined ? faceName(each) : msg(str`${faceName(each)}, trumps: ${count}`)}
        @click=${() => (this.chosen = index)}
      >
        ${pieceFace(each)}${count}
      </button>`;
    };
    const different = centre.filter(
      (each, at) => !isBlack(each) && centre.findIndex((other) => samePiece(other, each)) === at,
    );
    const explained = html`<p class="on-screen" role="status" data-testid="why">${outlook(hand, die)}</p>
      <ul class="on-paper">
        ${different.map((each) => html`<li>${outlook(hand, each)}</li>`)}
      </ul>`;
    return html`<div class="figure felt stack" part="surface">
      <p>
        <b
          >${hand.length ? msg('Under each die: your trumps, if it is left over') : msg('The coloured die that is left sets the trumps.')}</b
        >
      </p>
      <div class="centre" role="group" aria-label=${msg('Centre dice')}>${centre.map(button)}</div>
      ${handView(hand, { crowning: isBlack(die) ? undefined : die })}${hand.length ? explained : nothing}
    </div>`;
  }
}

define('dicelink-draft-view', DraftView);
