// A trick on the table, and the trump die in its holder.
import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Piece } from '../../../src/games/nokosu/piece.ts';
import { trickWinner } from '../../../src/games/nokosu/trick.ts';
import { pieceLabel, pieceView } from './piece.ts';

export interface Place {
  name: string;
  piece?: Piece;
  from?: string;
}

export const holderView = (trump: Piece): TemplateResult =>
  html`<span class="holder" title=${msg('Trump die')}
    ><span class="unseen">${msg('Trump die')}</span>${pieceView(trump)}</span
  >`;

/** `places` are in the order of play. */
export function trickView(places: Place[], trump: Piece): TemplateResult {
  const played = places.flatMap(({ piece }) => piece ?? []);
  const winner = played.length ? trickWinner(played, trump) : -1;
  return html`<ol class="plays" aria-label=${msg('Trick')}>
    ${places.map(
      ({ name, piece, from }, index) =>
        html`<li class=${index === winner ? 'winning' : ''}>
          ${piece ? keyed(pieceLabel(piece) + name, pieceView(piece, trump, from)) : html`<span class="gap"></span>`}
          <bdi class="clip">${name}</bdi
          >${index === winner ? html`<span class="unseen">${msg('winning')}</span>` : nothing}
        </li>`,
    )}
  </ol>`;
}
