// What the figures of Nokosu Dice share.
import { css, html, nothing, type TemplateResult } from 'lit';
import { msg } from '@lit/localize';
import type { Piece } from '../../src/games/nokosu/piece.ts';
import { sortPieces } from '../../src/games/nokosu/trick.ts';
import { fanView, handStyles, slotsView } from '../games/nokosu/hand.ts';
import { pieceFace, pieceLabel, pieceStyles } from '../games/nokosu/piece.ts';
import { holderView, trickStyles } from '../games/nokosu/trick.ts';
import { trumpsText } from '../games/nokosu/words.ts';
import { dieStyles } from '../kit/die.ts';
import { controls, theme } from '../kit/theme.ts';
import { figureStyles } from './figure.ts';

export const trumpRow = (trump: Piece): TemplateResult =>
  html`<div class="row trumps-row">${holderView(trump)}<span class="grow">${trumpsText(trump)}</span></div>`;

interface HandOptions {
  /** Sorts the pieces, and the dice into their slots. */
  trump?: Piece;
  /** Crowns its trumps, and moves nothing. */
  crowning?: Piece;
  legal?: Piece[];
}

export function handView(hand: Piece[], { trump, crowning = trump, legal }: HandOptions): TemplateResult {
  const draw = (piece: Piece): TemplateResult =>
    html`<span
      class="piece ${legal ? (legal.includes(piece) ? 'legal' : 'barred') : ''}"
      role="img"
      data-testid="piece"
      aria-label=${pieceLabel(piece, crowning)}
      >${pieceFace(piece, crowning)}</span
    >`;
  const [dice, cards] = ['die', 'card'].map((kind) => sortPieces(hand, trump).filter((piece) => piece.kind === kind));
  return html`${dice.length ? slotsView(dice, trump, draw) : nothing}
  ${cards.length ? html`<div class="holding">${fanView(cards, draw, msg('Cards'))}</div>` : nothing}`;
}

export const nokosuFigureStyles = [
  ...[theme, controls, dieStyles, pieceStyles, trickStyles, handStyles, figureStyles],
  css`
    .figure .fan {
      --spread: calc(100cqw - 20px);
      --card: 52px;
    }
    .figure > p {
      font-size: 15px;
    }
  `,
];
