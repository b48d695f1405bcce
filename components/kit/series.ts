// A series as a table: wins and points for each player.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import type { Series } from '../../src/game/series.ts';
import { displayNames } from '../../src/log/name.ts';
import { isolate } from './language.ts';

export function seriesTitle({ standings, target, winner }: Series): string {
  if (winner !== undefined) return msg(str`${isolate(standings[winner].name)} takes the series!`);
  return target ? msg(str`Series · first to ${target}`) : msg('Series');
}

/** The first `seats` standings are at the table. */
export function seriesView(series: Series, seats = series.standings.length): TemplateResult {
  const { standings } = series;
  const names = displayNames(standings.map(({ name }) => name));
  const most = Math.max(1, ...standings.map(({ wins }) => wins));
  return html`<table class="series" data-testid="series">
    <thead>
      <tr>
        <th scope="col">${seriesTitle(series)}</th>
        <th scope="col">${msg('Wins')}</th>
        <th scope="col">${msg('Points')}</th>
      </tr>
    </thead>
    <tbody>
      ${standings.map(
        ({ wins, points }, index) =>
          html`<tr class="${wins === most ? 'ahead' : ''} ${index < seats ? '' : 'soft'}">
            <th scope="row" class="clip"><bdi>${names[index]}</bdi></th>
            <td data-testid=${index < seats ? 'wins' : nothing}>${wins}</td>
            <td data-testid=${index < seats ? 'series-points' : nothing}>${points}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;
}

export const seriesStyles = css`
  .series th:first-child {
    width: 100%;
    overflow-wrap: anywhere;
  }
  .series tbody th {
    max-width: 0;
  }
  .series :is(td, th + th) {
    padding-inline-start: 14px;
    white-space: nowrap;
  }
  .series .ahead > * {
    font-weight: 700;
  }
`;
