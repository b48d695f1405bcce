// Every finished game at this table, newest first, each with the way to its result, review and replay.
import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { isSerious, marksOf } from '../../../src/log/fairness.ts';
import { displayNames } from '../../../src/log/name.ts';
import type { TableState } from '../../../src/log/state.ts';
import type { Tally } from '../../../src/log/tally.ts';
import { gameTitle } from '../../games/screens.ts';
import { tap } from '../../kit/element.ts';
import { isolate } from '../../kit/language.ts';
import type { Send } from '../command.ts';
import type { Scene } from '../scene.ts';

export function gamesDialog({ saveFailed }: Scene, state: TableState, send: Send): TemplateResult {
  const row = ({ game, finished, seats, scores, places }: Tally, index: number): unknown => {
    if (!finished) return nothing;
    const names = displayNames(seats.map(({ name }) => name));
    const order = names.map((_, seat) => seat).sort((a, b) => places[a] - places[b]);
    const title = msg(str`Game ${index + 1}`);
    return html`<li class="row" data-testid="past-game">
      <div class="grow">
        <p>
          <b>${title}</b> ·
          ${gameTitle(game)}${marksOf(state, index).some(isSerious) ? ` · ⚠ ${msg('Marked')}` : nothing}
        </p>
        <p class="soft">${order.map((seat) => `${isolate(names[seat])} ${scores[seat]}`).join(' · ')}</p>
      </div>
      <button
        class="button"
        data-testid="look"
        aria-label="${msg('Open')}: ${title}"
        @click=${tap(() => send({ type: 'table.replay', game: index + 1 }))}
      >
        ${msg('Open')}
      </button>
    </li>`;
  };
  return html`${saveFailed ? html`<p class="bad" role="alert">${msg('The earlier games at this table are no longer stored here. Ask another player to save it.')}</p>` : nothing}
    <ul class="lines">
      ${state.games.map(row).reverse()}
    </ul>`;
}
