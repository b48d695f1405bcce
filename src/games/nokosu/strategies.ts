// Nokosu Dice bots. Each is given the open table and its own cards, and nothing else.
// Level 1 is the plain heuristic with slips, and level 2 the heuristic. Level 3 is in `expert/`.
import { oneOf, type Random } from '../../util/random.ts';
import { toDecision, type Decision } from './decision.ts';
import { seen } from './guess.ts';
import { cardsInHand, type Round } from './round.ts';

const SLIPS = 0.25;

/** `dealt` is the acting seat's dealt hand. Level 0 plays at random, for benchmarks. */
export function decidePlainly(round: Round, dealt: readonly number[], level: number, random: Random): Decision {
  const cards = cardsInHand(round, round.turn, dealt);
  const table = seen(round, cards);
  const slips = level === 0 || (level === 1 && random() < SLIPS);
  return toDecision(slips ? oneOf(table.moves(), random) : table.plainMove(), round, cards);
}
