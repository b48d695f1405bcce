// How well the bots play.
import { beginner, steady } from '../src/games/consulto/strategies.ts';
import { decide } from '../src/games/nokosu/bot.ts';
import { seeded } from '../src/util/random.ts';
import { Solver } from '../src/games/consulto/solver.ts';
import { range, sum } from '../src/util/lists.ts';
import { roundIsDone, scoreRound } from '../src/games/nokosu/round.ts';
import { botRound, dealRound, estimate, makeMove, perfectly, soloGame } from '../test/support/matches.js';
import { atMost, number, spread } from './report.js';

/** The mean and its 95% interval. */
const interval = ({ mean, error }) => `${mean.toFixed(2)} ± ${(1.96 * error).toFixed(2)}`;

function* consultoBots() {
  const solver = new Solver('consulto');
  const bots = {
    easy: [(position) => beginner('consulto', position), 2000],
    good: [(position) => steady('consulto', position), 500],
    expert: [perfectly(solver), 100_000],
  };
  for (const [name, [choose, games]] of Object.entries(bots)) {
    const random = seeded(1);
    const score = estimate(range(games).map(() => soloGame('consulto', choose, random).score));
    const exact = name === 'expert' && {
      target: `${solver.expected({}).toFixed(2)} ± 3 standard errors`,
      holds: Math.abs(score.mean - solver.expected({})) <= 3 * score.error,
    };
    yield { what: `${name} Consulto bot, mean of ${number(games)} games`, ours: interval(score), ...exact };
  }
}

/** 250 deals, each played with the expert in all four seats. A deal is one sample. */
function* nokosuMatch(opponents, level, factor) {
  const deals = range(250).map((seed) => {
    const deal = dealRound(4, seeded(seed));
    const rounds = range(4).map((seat) => {
      const scores = scoreRound(
        botRound(
          deal,
          range(4).map((other) => (other === seat ? 3 : level)),
          seeded(seed * 4 + seat),
        ),
      );
      return [[scores[seat]], scores.filter((_, other) => other !== seat)];
    });
    return [0, 1]
      .map((side) => rounds.flatMap((sides) => sides[side]))
      .map((scores) => ({
        points: sum(scores.map(({ points }) => points)) / scores.length,
        made: scores.filter(({ bid, tricks }) => bid === tricks).length / scores.length,
      }));
  });
  const [ours, theirs] = [0, 1].map((side) => estimate(deals.map((deal) => deal[side].points)));
  const made = [0, 1].map((side) => `${number(100 * estimate(deals.map((deal) => deal[side].made)).mean)}%`);
  const ratio = ours.mean / theirs.mean;
  const { error } = estimate(deals.map(([own, others]) => (own.points - ratio * others.points) / theirs.mean));
  yield {
    what: `expert Nokosu bot; three ${opponents}: points a round`,
    ours: `${interval(ours)}; ${interval(theirs)}`,
  };
  yield { what: 'bids that they make', ours: made.join('; ') };
  yield {
    what: 'ratio of their points',
    ours: interval({ mean: ratio, error }),
    target: `≥ ${factor}`,
    holds: ratio >= factor,
  };
}

function* thinking() {
  const times = [];
  for (const seed of range(9)) {
    const deal = dealRound(3 + (seed % 3), seeded(seed));
    for (let { round } = deal; !roundIsDone(round);) {
      const start = performance.now();
      round = makeMove(round, decide(round, deal.hands[round.turn], 3, seeded(seed)));
      times.push(performance.now() - start);
    }
  }
  yield {
    what: 'expert Nokosu bot, one decision',
    ours: `${spread(times)}, longest ${number(Math.max(...times))} ms`,
    ...atMost(Math.max(...times), 500, 'ms'),
  };
}

export function* bots() {
  yield* consultoBots();
  yield* thinking();
  yield* nokosuMatch('good bots', 2, 1.25);
}
