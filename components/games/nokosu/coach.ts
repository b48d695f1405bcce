// After a round: the chance of making a bid as it went on, the costliest decisions, and all hands open.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import type { Piece } from '../../../src/games/nokosu/piece.ts';
import type { Judged, Review } from '../../../src/games/nokosu/review.ts';
import { cardsInHand, pieces, type Round } from '../../../src/games/nokosu/round.ts';
import { sortPieces } from '../../../src/games/nokosu/trick.ts';
import { chartView } from '../../coach/chart.ts';
import { signed } from '../../coach/words.ts';
import type { GameCoach } from '../../kit/board.ts';
import { dieStyles } from '../../kit/die.ts';
import { formatNumber, formatPercent } from '../../kit/language.ts';
import { decisionText } from './advice-words.ts';
import { pieceStyles, pieceView } from './piece.ts';
import { trumpsText } from './words.ts';

function placeIn({ trump, picks, players, tricks }: Round): string {
  const number = 1 + (trump ? tricks.length : Math.floor(picks / players.length));
  return trump ? msg(str`Trick ${number}`) : msg(str`Pick ${number}`);
}

const piecesRow = (label: unknown, shown: Piece[], trump?: Piece): TemplateResult =>
  html`<div class="pieces"><span class="soft">${label}</span>${shown.map((piece) => pieceView(piece, trump))}</div>`;

function chart({ decisions, mistakes, made }: Review): TemplateResult {
  const chances = [...decisions.map(({ chance }) => chance), Number(made)];
  const title = msg('Chance of making a bid, after each decision');
  const firstTrick = decisions.findIndex(({ puzzle }) => puzzle.context.round.trump);
  return html`<h3>${title}</h3>
    ${chartView({
      label: `${title}: ${chances.map((chance) => formatPercent(chance)).join(', ')}`,
      ...{ lines: { gain: chances }, top: 1, bottom: 0, format: formatPercent },
      dots: mistakes.map((mistake) => decisions.indexOf(mistake)),
      ticks: [
        [0, msg('Draft')],
        [firstTrick, msg('Tricks')],
      ],
    })}`;
}

function decisionView({ puzzle, cost, margin, chance, bestChance }: Judged, retry: TemplateResult): TemplateResult {
  const { context, hands, seat, made, choices } = puzzle;
  const { round } = context;
  const { trump } = round;
  const hand = [
    ...sortPieces(round.players[seat].dice, trump),
    ...sortPieces(cardsInHand(round, seat, hands[seat]), trump),
  ];
  const better = html` ·
    <b>${msg(str`Better: ${decisionText(choices[0].move)}`)}</b>
    ${msg(str`(bid made: ${formatPercent(bestChance)} instead of ${formatPercent(chance)})`)}`;
  return html`<li class="stack" data-testid=${cost ? 'mistake' : nothing}>
    <div class="row">
      <b class="grow">${placeIn(round)}</b><b>${cost ? `${signed(-cost)} ± ${formatNumber(margin, 1)}` : '✓'}</b>
    </div>
    ${!trump ? piecesRow(msg('Centre dice'), round.centre) : round.trick.length ? piecesRow(msg('Trick'), pieces(round.trick), trump) : nothing}
    ${piecesRow(msg('Hand'), hand, trump)}
    <p class="soft">${decisionText(made)}${cost ? better : nothing}</p>
    ${retry}
  </li>`;
}

export const coach: GameCoach<Review, Judged['puzzle']> = {
  styles: [
    dieStyles,
    pieceStyles,
    css`
      .pieces {
        --card: 30px;
        --die: 28px;
        display: flex;
        flex-wrap: wrap;
        gap: 7px 3px;
        align-items: center;
      }
      .pieces > .soft {
        width: 100%;
        overflow-wrap: anywhere;
      }
    `,
  ],

  review(review, names, retry) {
    const { decisions, mistakes, hands, trump, margin } = review;
    const list = (shown: Judged[]): TemplateResult =>
      html`<ol>
        ${shown.map((decision) => decisionView(decision, retry(decision.puzzle)))}
      </ol>`;
    return html`${chart(review)}
      <h2>${mistakes.length ? msg('Costliest decisions') : msg('No decision was clearly a mistake.')}</h2>
      <p class="soft" data-testid="margin">
        ${msg(str`Judged by what this player could know then, in points of lead over the others. The margin of error averages ± ${formatNumber(margin, 1)}, and nothing within a decision’s own counts as a mistake.`)}
      </p>
      ${list(mistakes)}
      <details>
        <summary>${msg('Every decision')}</summary>
        ${list(decisions.filter(({ puzzle }) => puzzle.choices.length > 1))}
      </details>
      <h2>${msg('All hands after the draft')}</h2>
      <p class="soft">${trumpsText(trump)}</p>
      <div class="stack" data-testid="open-hands">
        ${hands.map((hand, seat) => piecesRow(html`<bdi>${names[seat]}</bdi>`, hand, trump))}
      </div>`;
  },

  nameOf: decisionText,
  placeOf: ({ context }) => placeIn(context.round),
};
