// Cards and coloured dice.
import { css, html, nothing, type TemplateResult } from 'lit';
import type { Piece, Trump } from '../../../src/games/nokosu/piece.ts';
import { suit } from '../../../src/games/nokosu/trick.ts';
import { dieFace } from '../../kit/die.ts';
import { cardFace, cardStyles } from '../../kit/card.ts';
import { pieceName, suitName } from './words.ts';

const isTrump = (piece: Piece, trump?: Trump): boolean => !!trump && suit(piece, trump) === 'trump';

export const pieceLabel = (piece: Piece, trump?: Trump): string =>
  isTrump(piece, trump) ? `${pieceName(piece)}, ${suitName('trump')}` : pieceName(piece);

/** With `trump`, a trump wears a crown. */
export const pieceFace = (piece: Piece, trump?: Trump, motion?: string): TemplateResult =>
  html`${piece.kind === 'card' ? cardFace(piece) : dieFace(piece.value, piece.colour, motion)}${
    isTrump(piece, trump)
      ? html`<svg class="crown" viewBox="0 0 20 16" aria-hidden="true">
          <path d="M2 14L1 3l5 4 4-6 4 6 5-4-1 11z" />
        </svg>`
      : nothing
  }`;

/** `from` names the spot that a newly shown piece travels from. */
export const pieceView = (piece: Piece, trump?: Trump, from?: string): TemplateResult =>
  html`<span class="piece" role="img" aria-label=${pieceLabel(piece, trump)} data-from=${from ?? nothing}
    >${pieceFace(piece, trump)}</span
  >`;

export const pieceStyles = css`
  ${cardStyles}
  .piece {
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
  }
  .crown {
    position: absolute;
    top: -8px;
    left: -2px;
    width: clamp(16px, 32%, 26px);
    fill: #ffcd4d;
    stroke: #5a4000;
    stroke-width: 1.3;
    stroke-linejoin: round;
    rotate: -14deg;
  }
  .holder {
    display: grid;
    flex: none;
    gap: 2px;
    justify-items: center;
    font-size: 12px;
  }
  .holder .piece {
    padding: 5px;
    border-radius: 28%;
    background: linear-gradient(#c08b4a, #7b4f22);
    box-shadow:
      inset 0 0 0 2px #e9c37f,
      0 2px 4px #0006;
  }
`;
