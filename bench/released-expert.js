// The Nokosu expert of release 1e94ccb, as the yardstick for today's: flat search, played out by the rule of thumb.
import { toDecision } from '../src/games/nokosu/decision.ts';
import { guesser, seen } from '../src/games/nokosu/guess.ts';
import { cardsInHand } from '../src/games/nokosu/round.ts';
import { sum } from '../src/util/lists.ts';

const PLAYOUTS = 2400;

export function releasedExpert(round, dealt, random) {
  const cards = cardsInHand(round, round.turn, dealt);
  const table = seen(round, cards);
  const guess = guesser(round, table, random);
  let field = [...new Set(table.moves())].sort((a, b) => a - b).map((move) => ({ move, merit: 0 }));
  const stages = Math.ceil(Math.log2(field.length));
  while (field.length > 1) {
    for (let spent = 0; spent < PLAYOUTS / stages; spent += field.length) {
      const deal = guess();
      for (const option of field) {
        const playout = deal.copy();
        playout.make(option.move);
        while (!playout.done) playout.make(playout.plainMove());
        const scores = playout.scores();
        const own = scores[round.turn];
        option.merit += own - (sum(scores) - own) / (scores.length - 1);
      }
    }
    field = field.sort((a, b) => b.merit - a.merit).slice(0, Math.ceil(field.length / 2));
  }
  return toDecision(field[0].move, round, cards);
}
