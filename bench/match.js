// The Nokosu expert among released experts, and how true its chances are. Each deal is played once for each seat.
import { advise } from '../src/games/nokosu/advice.ts';
import { hasChoice } from '../src/games/nokosu/bot.ts';
import { roundIsDone, scoreRound } from '../src/games/nokosu/round.ts';
import { range, sum } from '../src/util/lists.ts';
import { seeded } from '../src/util/random.ts';
import { dealRound, estimate, makeMove } from '../test/support/matches.js';
import { releasedExpert } from './released-expert.js';
import { number } from './report.js';

export const ROUNDS = 1000;
/** The chances were fitted to so many deals at each table size, which therefore do not count for them. */
const FITTED = 50;

/** The seat follows every hint, which is how the expert plays. Gives its points, the others' mean, and each chance told. */
export function playDeal(seats, seed) {
  const { round: start, hands } = dealRound(seats, seeded(1000 * seats + seed));
  return range(seats).map((seat) => {
    const random = seeded(Math.imul(seed * 25 + seats * 5 + seat, 0x2545f491));
    const told = [];
    let round = start;
    while (!roundIsDone(round)) {
      const advice =
        round.turn === seat && hasChoice(round, hands[seat]) && advise(round, hands[seat], { random, now: () => 0 });
      if (advice) told.push(advice.bids);
      round = makeMove(round, advice ? advice.choices[0].decision : releasedExpert(round, hands[round.turn], random));
    }
    const scores = scoreRound(round);
    const { points, bid: kept, tricks } = scores[seat];
    return {
      points,
      theirs: (sum(scores.map((score) => score.points)) - points) / (seats - 1),
      told: told.map((bids) => bids.map(({ bid, chance }) => [chance, bid === kept && bid === tricks])),
    };
  });
}

/** A deal is one sample. */
export function ratioRow(deals) {
  const means = deals.map((rounds) =>
    ['points', 'theirs'].map((side) => estimate(rounds.map((each) => each[side])).mean),
  );
  const [ours, theirs] = [0, 1].map((side) => estimate(means.map((deal) => deal[side])).mean);
  const ratio = ours / theirs;
  const { error } = estimate(means.map(([own, others]) => (own - ratio * others) / theirs));
  return {
    what: `expert Nokosu bot over the released one, ${deals[0].length} players, ${number(deals.flat().length)} rounds`,
    ours: `${ours.toFixed(2)} / ${theirs.toFixed(2)} = ${ratio.toFixed(2)} ± ${(1.96 * error).toFixed(2)}`,
    target: '≥ 1.15',
    holds: ratio >= 1.15,
  };
}

export function calibrationRows(rounds) {
  const positions = rounds.flatMap(({ told }) => told);
  return range(10).flatMap((tenth) => {
    const bids = positions.flat().filter(([chance]) => Math.min(9, Math.floor(chance * 10)) === tenth);
    if (bids.length < 100) return [];
    const [said, made] = [0, 1].map((side) => (100 * sum(bids.map((bid) => Number(bid[side])))) / bids.length);
    return {
      what: `${number(bids.length)} bids in ${number(positions.length)} positions given ${10 * tenth} to ${10 * tenth + 10}%: said; made`,
      ours: `${said.toFixed(1)}%; ${made.toFixed(1)}%`,
      target: 'within 7 points',
      holds: Math.abs(said - made) <= 7,
    };
  });
}

export function* match(_stage, rounds = ROUNDS) {
  const all = [];
  for (const seats of [3, 4, 5]) {
    const deals = range(Math.ceil(rounds / seats)).map((seed) => playDeal(seats, seed));
    all.push(...deals.slice(FITTED).flat());
    yield ratioRow(deals);
  }
  yield* calibrationRows(all);
}
