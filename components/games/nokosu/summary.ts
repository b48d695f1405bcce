// The end of a round: its last trick, and how each score came about.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import type { Score } from '../../../src/games/nokosu/bid.ts';
import { pieces, type Round } from '../../../src/games/nokosu/round.ts';
import { avatar } from '../../kit/avatar.ts';
import { tap } from '../../kit/element.ts';
import { isolate } from '../../kit/language.ts';
import { ending, standings } from '../../kit/standings.ts';
import { trickView } from './trick.ts';
import type { NokosuView } from './view.ts';
import { whyItWins } from './words.ts';

function summaryView(results: readonly Score[][], names: string[]): TemplateResult {
  const scores = results[results.length - 1];
  return html` <table class="summary" data-testid="summary">
    <thead>
      <tr>
        <th>${msg(str`Round ${results.length}`)}</th>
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
            <th>
              <span>${avatar(names, seat)}<bdi class="clip">${names[seat]}</bdi></span>
            </th>
            <td>${bid === tricks ? '✓ ' : ''}${bid}</td>
            <td>${tricks}</td>
            <td>${bid === tricks ? `+${bidBonus + blackBonus}` : '–'}</td>
            <td><b>${points}</b></td>
          </tr>`,
      )}
    </tbody>
  </table>`;
}

function scoringView(results: readonly Score[][]): TemplateResult {
  const misses = results.at(-1)!.filter(({ bid, tricks }) => bid !== tricks).length;
  return html`<p class="soft">
    ${msg(str`Each trick scores 1. A bid that is met earns 10 for each player who missed theirs (${misses} this round), and a black die 10 more.`)}
  </p>`;
}

/** A round is scored the moment that its last piece is played, so that trick is on show here. */
function lastTrickView({ tricks, trump }: Round, names: string[]): TemplateResult {
  const { plays, winner } = tricks.at(-1)!;
  return html`<div class="last" data-testid="final-trick">
      ${trickView(
        plays.map(({ seat, piece }) => ({ name: names[seat], piece })),
        trump!,
      )}
    </div>
    <p class="soft"><b>${msg(str`Last trick: ${isolate(names[winner])}.`)}</b> ${whyItWins(pieces(plays), trump!)}</p>`;
}

export function tieBreak({ scores, places }: Pick<NokosuView, 'scores' | 'places'>): unknown {
  const isBroken = scores.some((score, seat) => places[scores.indexOf(score)] !== places[seat]);
  return isBroken
    ? html`<p class="soft" data-testid="tie-break">
        ${msg('Between equal totals, the higher last die of the final round wins.')}
      </p>`
    : nothing;
}

export function scoredView(view: NokosuView, next: () => void, review: unknown): TemplateResult {
  const { snapshot, names, open } = view;
  const { results, scored } = snapshot.context;
  const [last, summary] = [lastTrickView(scored!, names), summaryView(results, names)];
  if (snapshot.matches('over'))
    return html`<div class="sheets paper">
      <div class="stack">${standings(view)}${tieBreak(view)}${ending(view, 'nokosu')}</div>
      <div class="stack">${last}${summary}${scoringView(results)}${review}</div>
      <dicelink-confetti></dicelink-confetti>
    </div>`;
  const button = html`<button class="primary" data-testid="next" data-focus @click=${tap(next)}>
    ${msg('Next round')}
  </button>`;
  return html`<div class="sheets paper">
    <div class="stack">${last}</div>
    <div class="stack">${summary}</div>
    ${open ? nothing : button}${scoringView(results)}
    <div class="stack review">${review}</div>
  </div>`;
}

export const summaryStyles = css`
  .board.scored {
    display: flex;
    flex-direction: column;
    gap: 6px;
    max-height: none;
  }
  .sheets {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px 24px;
    align-items: start;
    width: min(100%, 900px);
    margin: auto;
    padding: 10px;
  }
  .sheets > .stack {
    gap: 6px;
  }
  .review {
    grid-column: 1 / -1;
  }
  .sheets .soft {
    font-size: 13px;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }
  .last {
    --card: clamp(34px, 6cqw, 56px);
    --die: calc(var(--card) * 0.9);
  }
  .summary {
    --avatar: 22px;
    font-size: clamp(13px, 1.6cqw, 17px);
  }
  .summary :is(th, td) {
    padding: 2px 3px;
    white-space: nowrap;
  }
  .summary tbody th {
    width: 100%;
    max-width: 0;
  }
  .summary th span {
    display: flex;
    gap: 4px;
    align-items: center;
  }
  .summary thead {
    font-size: 0.85em;
  }
  @container (min-width: 590px) {
    .sheets {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
  .summary .made {
    background: var(--tint);
  }
`;
