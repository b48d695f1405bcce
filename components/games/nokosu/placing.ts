// The placing phase: the trump die, and a board's four slots named for it.
import { msg, str } from '@lit/localize';
import { css, html, type TemplateResult } from 'lit';
import { isBlack, type Piece } from '../../../src/games/nokosu/piece.ts';
import { slot } from '../../../src/games/nokosu/trick.ts';
import { pieceView } from './piece.ts';
import { holderView } from './trick.ts';
import { faceName, suitName } from './words.ts';

const slotNames = (trump: Piece): string[] => [
  faceName(trump),
  msg(str`any other ${trump.value}`),
  msg(str`any other ${suitName(trump.colour)}`),
  msg('no trump'),
];

/** `dice` are those of the player who is looking. */
export const placingView = (trump: Piece, dice: readonly Piece[], from?: string): TemplateResult =>
  html`<div class="bar">${holderView(trump)}<b class="grow">${msg(str`The trump die is ${faceName(trump)}.`)}</b></div>
    <ol class="placing" data-testid="placing" aria-label=${msg('Slots, from high to low')}>
      ${slotNames(trump).map(
        (name, index) =>
          html`<li class="slot ${index < 3 ? 'trumps' : ''}">
            <small>${name}</small>
            ${dice.filter((die) => !isBlack(die) && slot(die, trump) === index).map((die) => pieceView(die, undefined, from))}
          </li>`,
      )}
    </ol>`;

export const placingStyles = css`
  .placing {
    --die: 24px;
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 4px;
  }
  .placing .slot {
    flex-wrap: wrap;
    place-content: start center;
    min-height: 64px;
    padding: 4px 2px;
  }
  .placing small {
    width: 100%;
    font-size: 12px;
    line-height: 1.2;
    text-align: center;
  }
`;
