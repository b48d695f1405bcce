// On the home page: past results, and how each person who plays here stands against each other name.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { storedResults, type Result } from '../../src/store/results.ts';
import { gameTitle } from '../games/screens.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { formatDate, formatList, isolate } from '../kit/language.ts';
import { controls } from '../kit/theme.ts';

const SHOWN = 3;

/** For each name here, and each other name: the games in which it came before, behind and level with that one. */
function recordsOf(results: Result[]): Map<string, Map<string, number[]>> {
  const records = new Map<string, Map<string, number[]>>();
  for (const { seats } of results)
    for (const own of seats.filter(({ here }) => here))
      for (const other of seats.filter((seat) => seat !== own)) {
        const record = records.get(own.name) ?? new Map<string, number[]>();
        const counts = record.get(other.name) ?? [0, 0, 0];
        counts[own.place < other.place ? 0 : own.place > other.place ? 1 : 2]++;
        records.set(own.name, record.set(other.name, counts));
      }
  return records;
}

function resultView({ game, time, seats }: Result): TemplateResult {
  const winners = seats.filter(({ place }) => place === 1).map(({ name }) => isolate(name));
  const scores = [...seats].sort((a, b) => a.place - b.place).map(({ name, score }) => `${isolate(name)} ${score}`);
  return html`<li data-testid="result">
    <p><b>${gameTitle(game)}</b>${seats.length > 1 ? ` · ${msg(str`won by ${formatList(winners)}`)}` : nothing}</p>
    <p>${scores.join(' · ')}</p>
    <p class="soft">${formatDate(time)}</p>
  </li>`;
}

const recordView = ([name, record]: [string, Map<string, number[]>]): TemplateResult =>
  html`<table data-testid="record">
    <thead>
      <tr>
        <th scope="col">${msg(str`${isolate(name)} against`)}</th>
        <th scope="col">${msg('Won')}</th>
        <th scope="col">${msg('Lost')}</th>
        <th scope="col">${msg('Level')}</th>
      </tr>
    </thead>
    <tbody>
      ${[...record].map(
        ([other, counts]) =>
          html`<tr>
            <th scope="row"><bdi>${other}</bdi></th>
            ${counts.map((count) => html`<td>${count}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;

class Results extends DicelinkElement {
  static override styles = [
    controls,
    css`
      :host {
        display: contents;
      }
      section {
        overflow-wrap: anywhere;
      }
      li {
        padding: 6px 0;
        border-top: 1px solid var(--line);
      }
      th:first-child {
        width: 100%;
      }
      th + th {
        padding-inline-start: 10px;
        white-space: nowrap;
      }
      summary {
        padding: 11px 0;
        font-weight: 600;
        cursor: pointer;
      }
    `,
  ];
  readonly #results = storedResults();

  protected override render(): unknown {
    const results = this.#results;
    if (!results.length) return nothing;
    const earlier = html`<details>
      <summary>${msg('Earlier results')}</summary>
      <ul>
        ${results.slice(SHOWN).map(resultView)}
      </ul>
    </details>`;
    return html`<section class="paper stack">
      <h2>${msg('Results')}</h2>
      <ul>
        ${results.slice(0, SHOWN).map(resultView)}
      </ul>
      ${results.length > SHOWN ? earlier : nothing} ${[...recordsOf(results)].map(recordView)}
    </section>`;
  }
}

define('dicelink-results', Results);
