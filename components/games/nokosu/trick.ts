// A trick in a row, and the trump die in its holder.
import { msg } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import type { Piece } from '../../../src/games/nokosu/piece.ts';
import { trickWinner } from '../../../src/games/nokosu/trick.ts';
import { range } from '../../../src/util/lists.ts';
import { pieceView } from './piece.ts';

export const holderView = (trump: Piece, from?: string): TemplateResult =>
  html`<span class="holder" title=${msg('Trump die')}
    ><span class="unseen">${msg('Trump die')}</span>${pieceView(trump, trump, from)}</span
  >`;

export const emptyPlaces = (filled: number, places: number): TemplateResult[] =>
  range(places)
    .slice(filled)
    .map((index) => html`<li aria-hidden="true"><i></i>${index + 1}</li>`);

/** `plays` are in the order of play. Up to `places`, an empty place follows them. */
export function trickView(plays: { name: string; piece: Piece }[], trump: Piece, places = 0): TemplateResult {
  const winner = trickWinner(
    plays.map(({ piece }) => piece),
    trump,
  );
  return html`<ol class="plays" aria-label=${msg('Trick')}>
    ${plays.map(
      ({ name, piece }, index) =>
        html`<li class=${index === winner ? 'winning' : ''}>
          ${pieceView(piece, trump)}<bdi class="clip">${name}</bdi
          >${index === winner ? html`<span class="unseen">${msg('winning')}</span>` : nothing}
        </li>`,
    )}
    ${emptyPlaces(plays.length, places)}
  </ol>`;
}

export const trickStyles = css`
  .plays {
    display: flex;
    gap: 2px;
    justify-content: center;
  }
  .plays li {
    display: grid;
    flex: 0 1 76px;
    grid-template: calc(var(--card, 44px) * 1.364) auto / minmax(0, 1fr);
    gap: 3px;
    place-items: center;
    min-width: 0;
    padding: 9px 2px 2px;
    border-radius: 10px;
    font-size: 12px;
  }
  .plays i {
    width: var(--card, 44px);
    height: 100%;
    border: 2px dashed #fff6;
    border-radius: 6px;
  }
  .plays bdi {
    max-width: 100%;
  }
  .plays .winning {
    background: var(--accent);
    color: #2b2105;
    font-weight: 700;
  }
`;
