// Cards and coloured dice.
import { css, html, nothing, type TemplateResult } from 'lit';
import type { Piece, Trump } from '../../../src/games/nokosu/piece.ts';
import { suit } from '../../../src/games/nokosu/trick.ts';
import { SHAPES, dieFace } from '../../kit/die.ts';
import { pieceName, suitName } from './words.ts';

const isTrump = (piece: Piece, trump?: Trump): boolean => !!trump && suit(piece, trump) === 'trump';

const cardFace = ({ colour, value }: Piece): TemplateResult =>
  html`<svg part="card" class="card ${colour}" viewBox="0 0 44 60" aria-hidden="true">
    <path class="hill" d="M0 40Q12 ${30 + value} 24 37T44 ${36 - value}V60H0z" />
    <path class="hill near" d="M0 44Q14 34 26 41T44 38V60H0z" />
    <path class="mark" d=${SHAPES[colour]} transform="translate(22 49.5) scale(.62)" />
    <text x="22" y="29">${value}</text>
  </svg>`;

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
  .piece {
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
  }
  .card {
    display: block;
    width: var(--card, 44px);
    overflow: hidden;
    border-radius: 13% / 9.5%;
    background: #fffdf4;
    box-shadow: 0 1px 0 1px #0005;
  }
  .card text {
    fill: var(--text, var(--hue));
    font-size: 29px;
    font-weight: 800;
    text-anchor: middle;
  }
  .hill {
    fill: var(--hue);
    opacity: 0.3;
  }
  .near {
    opacity: 1;
  }
  .mark {
    fill: var(--pip, #fff);
  }
  .crown {
    position: absolute;
    top: -6px;
    right: -2px;
    width: 17px;
    fill: #ffcd4d;
    stroke: #5a4000;
    stroke-width: 1.3;
    stroke-linejoin: round;
    rotate: 14deg;
  }
  .plays {
    display: flex;
    gap: 4px;
    justify-content: center;
  }
  .plays li {
    display: grid;
    flex: 0 1 var(--place, 76px);
    grid-template: calc(var(--card, 44px) * 1.364) auto / minmax(0, 1fr);
    gap: 3px;
    place-items: center;
    min-width: 0;
    padding: 7px 2px 2px;
    border-radius: 10px;
    font-size: 12px;
  }
  .plays bdi {
    max-width: 100%;
  }
  .plays .winning {
    background: var(--accent);
    color: #2b2105;
    font-weight: 700;
  }
  .gap {
    width: var(--card, 44px);
    height: 100%;
    border: 1.5px dashed #fff6;
    border-radius: 6px;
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
