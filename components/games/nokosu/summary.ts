// How each score of a round came about.
import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { Score } from '../../../src/games/nokosu/bid.ts';
import type { Round } from '../../../src/games/nokosu/round.ts';
import { trickView } from './trick.ts';

export function summaryView(results: readonly Score[][], names: string[]): TemplateResult {
  const scores = results[results.length - 1];
  const misses = scores.filter(({ bid, tricks }) => bid !== tricks).length;
  return html`<h2>${msg(str`Round ${results.length}`)}</h2>
    <table class="summary" data-testid="summary">
      <thead>
        <tr>
          <td></td>
          <th>${msg('Bid')}</th>
          <th>${msg('Tricks')}</th>
          <th>${msg('Bonus')}</th>
          <th>${msg('Points')}</th>
        </tr>
      </thead>
      <tbody>
        ${scores.map(
          ({ bid, tricks, bidBonus, blackBonus, points }, seat) =>
            html`<tr class=${bid === tricks ? 'made' : ''}>
              <th class="clip"><bdi>${names[seat]}</bdi></th>
              <td>${bid}${bid === tricks ? ' ✓' : ''}</td>
              <td>${tricks}</td>
              <td>${bid === tricks ? `+${bidBonus}` : '–'}${blackBonus ? ` +${blackBonus}` : ''}</td>
              <td><b>${points}</b></td>
            </tr>`,
        )}
      </tbody>
    </table>
    <p class="soft">
      ${msg(str`Each trick scores 1. A bid that is met earns 10 for each player who missed theirs (${misses} this round), and a black die 10 more.`)}
    </p>`;
}

/** A round is scored the moment that its last piece is played, so that trick is on show here. */
export function lastTrickView({ tricks, trump }: Round, names: string[]): TemplateResult {
  const places = tricks.at(-1)!.plays.map(({ seat, piece }) => ({ name: names[seat], piece }));
  return html`<h3>${msg('Last trick')}</h3>
    <div class="last" data-testid="final-trick">${trickView(places, trump!)}</div>`;
}
