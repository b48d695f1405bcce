// After a game: what each decision cost, and how much of the result was luck.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { BOXES } from '../../../src/games/consulto/box.ts';
import type { GameReview, Reviewed } from '../../../src/games/consulto/puzzles.ts';
import { openBoxes } from '../../../src/games/consulto/sheet.ts';
import { chartView } from '../../coach/chart.ts';
import { lossText, signed } from '../../coach/words.ts';
import type { GameCoach } from '../../kit/board.ts';
import { dieFace, dieStyles } from '../../kit/die.ts';
import { formatNumber } from '../../kit/language.ts';
import { choiceText } from './words.ts';

function chart({ turns }: GameReview): TemplateResult {
  const lines = { gain: [0, ...turns.map(({ luck }) => luck)], loss: [0, ...turns.map(({ cost }) => -cost)] };
  const all = [...lines.gain, ...lines.loss];
  const [top, bottom] = [Math.max(5, ...all), Math.min(-5, ...all)];
  return chartView({
    label: msg('Luck and the cost of decisions, turn by turn'),
    lines,
    top,
    bottom,
    format: formatNumber,
  });
}

function sums({ expected, luck, cost, stake, score }: GameReview): TemplateResult {
  const row = (name: string, value: string, look = ''): TemplateResult =>
    html`<tr class=${look}>
      <th>${name}</th>
      <td>${value}</td>
    </tr>`;
  return html`<table data-testid="review-sums">
    <tbody>
      ${row(msg('Perfect play expects'), formatNumber(expected, 1))}${row(`━ ${msg('Luck')}`, signed(luck), 'gain')}
      ${row(`╍ ${msg('Decisions')}`, signed(-cost), 'loss')}${stake < 0.05 ? nothing : row(msg('Given up to play for the win'), signed(-stake))}
    </tbody>
    <tfoot>
      ${row(msg('Total'), `${score}`)}
    </tfoot>
  </table>`;
}

function decisionView(decision: Reviewed, retry: TemplateResult): TemplateResult {
  const { turn, dice, chosen, best, cost, risk } = decision;
  const isMistake = !!(cost || risk);
  return html`<li class="stack">
    <div class="row">
      <span>${msg(str`Turn ${turn}`)}</span
      ><span class="row dice grow" role="img" aria-label=${dice.join(' ')}>${dice.map((face) => dieFace(face))}</span
      ><b>${isMistake ? lossText(decision) : '✓'}</b>
    </div>
    <p class="soft">
      ${choiceText(chosen)}${isMistake ? html` · <b>${msg(str`Better: ${choiceText(best)}`)}</b>` : nothing}
    </p>
    ${retry}
  </li>`;
}

export const coach: GameCoach<GameReview, Reviewed['puzzle']> = {
  styles: [
    dieStyles,
    css`
      .dice {
        --die: 22px;
        flex-wrap: nowrap;
        gap: 3px;
        min-width: 122px;
      }
    `,
  ],

  review(review, _names, retry) {
    const list = (decisions: Reviewed[]): TemplateResult =>
      html`<ol>
        ${decisions.map((decision) => decisionView(decision, retry(decision.puzzle)))}
      </ol>`;
    return html`${chart(review)}${sums(review)}
      <h2>${review.mistakes.length ? msg('Costliest decisions') : msg('Every decision was perfect.')}</h2>
      ${list(review.mistakes)}
      <details>
        <summary>${msg('Every decision')}</summary>
        ${list(review.decisions)}
      </details>`;
  },

  nameOf: (move, { context: { dice } }) =>
    choiceText(move.type === 'SCORE' ? move : { keep: move.keep.map((position) => dice[position]).sort() }),

  placeOf({ context: { sheets }, seat }) {
    const turn = BOXES.length + 1 - openBoxes(sheets[seat]).length;
    return msg(str`Turn ${turn}`);
  },
};
