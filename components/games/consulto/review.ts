// After a game: what each decision cost, and how much of the result was luck.
import { msg, str } from '@lit/localize';
import { css, html, nothing, svg, type PropertyDeclarations, type TemplateResult } from 'lit';
import { TOLERANCE } from '../../../src/games/consulto/advice.ts';
import type { Decision, Review } from '../../../src/games/consulto/review.ts';
import { dieFace, dieStyles } from '../../kit/die.ts';
import { DicelinkElement, define } from '../../kit/element.ts';
import { choice } from '../../kit/fields.ts';
import { formatNumber } from '../../kit/language.ts';
import { controls } from '../../kit/theme.ts';
import type { ConsultoView } from './view.ts';
import { choiceText } from './words.ts';

export const signed = (value: number): string =>
  `${Math.abs(value) < 0.05 ? '' : value < 0 ? '−' : '+'}${formatNumber(Math.abs(value), 1)}`;

function chart({ turns }: Review): TemplateResult {
  const lines = { luck: [0, ...turns.map(({ luck }) => luck)], skill: [0, ...turns.map(({ cost }) => -cost)] };
  const all = [...lines.luck, ...lines.skill];
  const [top, bottom] = [Math.max(5, ...all), Math.min(-5, ...all)];
  const y = (value: number): number => 8 + ((top - value) / (top - bottom)) * 104;
  return html`<svg
    class="chart"
    viewBox="0 0 300 120"
    role="img"
    aria-label=${msg('Luck and the cost of decisions, turn by turn')}
  >
    <path class="axis" d="M36 ${y(0)}H298" />
    ${[top, bottom].map((value) => svg`<text x="30" y=${y(value) + 4}>${formatNumber(value)}</text>`)}
    ${Object.entries(lines).map(([name, values]) => svg`<polyline class=${name} points=${values.map((value, turn) => `${36 + turn * 20},${y(value)}`).join(' ')} />`)}
  </svg>`;
}

const decisionView = ({ turn, dice, chosen, best, cost }: Decision): TemplateResult =>
  html`<li>
    <div class="row">
      <span>${msg(str`Turn ${turn}`)}</span
      ><span class="row dice grow" role="img" aria-label=${dice.join(' ')}>${dice.map((face) => dieFace(face))}</span
      ><b>${cost > TOLERANCE ? signed(-cost) : '✓'}</b>
    </div>
    <p class="soft">
      ${choiceText(chosen)}${cost > TOLERANCE ? html` · <b>${msg(str`Better: ${choiceText(best)}`)}</b>` : nothing}
    </p>
  </li>`;

/** Fires `seat` when another player's review is wanted. */
class ReviewElement extends DicelinkElement {
  static override properties: PropertyDeclarations = { view: { attribute: false } };
  static override styles = [
    controls,
    dieStyles,
    css`
      .dice {
        --die: 22px;
        gap: 3px;
      }
      li {
        padding: 6px 0;
        border-bottom: 1px solid var(--line);
      }
      summary {
        padding: 11px 0;
        cursor: pointer;
      }
      .chart {
        width: 100%;
        fill: none;
        stroke-width: 3;
        stroke-linejoin: round;
      }
      text {
        fill: var(--soft);
        font-size: 11px;
        text-anchor: end;
      }
      .axis {
        stroke: var(--soft);
        stroke-width: 1;
      }
      .luck {
        stroke: var(--good);
        color: var(--good);
      }
      .skill {
        stroke: var(--bad);
        color: var(--bad);
        stroke-dasharray: 6 4;
      }
    `,
  ];
  declare view: ConsultoView;

  #body(review: Review): TemplateResult {
    const worst = review.decisions
      .filter(({ cost }) => cost > TOLERANCE)
      .sort((a, b) => b.cost - a.cost)
      .slice(0, 3);
    return html`${chart(review)}
      <table data-testid="review-sums">
        <tbody>
          <tr>
            <th>${msg('Perfect play expects')}</th>
            <td>${formatNumber(review.expected, 1)}</td>
          </tr>
          <tr class="luck">
            <th>━ ${msg('Luck')}</th>
            <td>${signed(review.luck)}</td>
          </tr>
          <tr class="skill">
            <th>╍ ${msg('Decisions')}</th>
            <td>${signed(-review.cost)}</td>
          </tr>
        </tbody>
        <tfoot>
          <tr>
            <th>${msg('Total')}</th>
            <td>${review.score}</td>
          </tr>
        </tfoot>
      </table>
      <h2>${worst.length ? msg('Costliest decisions') : msg('Every decision was perfect.')}</h2>
      <ol>
        ${worst.map(decisionView)}
      </ol>
      <details>
        <summary>${msg('Every decision')}</summary>
        <ol>
          ${review.decisions.map(decisionView)}
        </ol>
      </details>`;
  }

  protected override render(): TemplateResult {
    const { seat, result } = this.view.review!;
    const seats = this.view.names.map((name, each): [number, string] => [each, name]);
    return html`<div class="stack" tabindex="-1">
      ${choice(msg('Review for'), seats, seat, (chosen) => this.fire('seat', chosen))}
      ${typeof result === 'object' ? this.#body(result) : html`<p role="status">${result === 'failed' ? msg('The coach did not load. Check your connection and try again.') : msg('Thinking…')}</p>`}
    </div>`;
  }
}

define('dicelink-review', ReviewElement);
