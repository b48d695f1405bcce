// The expert: it tries the moves that its habit likes on the same guessed deals, and the best few on more of them.
import type { Random } from '../../../util/random.ts';
import { decisionsOf } from '../decision.ts';
import { PICKS, SETUPS, type Piece } from '../piece.ts';
import type { Round } from '../round.ts';
import { beliefsOf, type Belief } from './beliefs.ts';
import { Outlook } from './outlook.ts';
import { habit } from './trained.ts';

/** Moves of the habit for one decision. The deadline, in milliseconds, cuts in only on slow devices. */
export const [EFFORT, DEADLINE] = [20_000, 450];
const [FIELD, FINALISTS] = [7, 3];
/** The share of the deals on which the whole field is tried. */
const HEAT = 0.3;
const MOST_DEALS = 180;

export interface Limits {
  random: Random;
  now(): number;
  /** How many times the expert's own effort and time to take. */
  scale?: number;
}

/** Gives the function that guesses deals, and the one that plays moves out on them until time is up. */
export function inquiry(round: Round, cards: readonly Piece[], { random, now, scale = 1 }: Limits) {
  const start = now();
  const isPast = (share: number) => (): boolean => now() > start + DEADLINE * scale * share;
  const { length: seats } = round.players;
  const movesLeft = (PICKS + SETUPS[seats].tricks) * seats - decisionsOf(round).length;
  const count = Math.ceil(scale * Math.min(MOST_DEALS, EFFORT / (movesLeft * (FINALISTS + 1))));
  const beliefs = beliefsOf(round, cards, count, random, isPast(0.25));
  const tryOut = (outlooks: Outlook[], deals: Belief[], share: number): Outlook[] => {
    for (const deal of deals) {
      for (const outlook of outlooks) outlook.add(deal);
      if (isPast(share)()) break;
    }
    return outlooks;
  };
  return { beliefs, tryOut };
}

/** Every different move, from the habit's favourite down. */
export function movesByHabit({ table }: Belief): number[] {
  const moves = table.moves();
  habit.score(table, moves);
  const scores = new Map(moves.map((move, index) => [move, habit.scores[index]]));
  return [...scores.keys()].sort((a, b) => scores.get(b)! - scores.get(a)! || a - b);
}

const bestFirst = (outlooks: Outlook[]): Outlook[] => [...outlooks].sort((a, b) => b.figures.lead - a.figures.lead);

/** The best few moves, best first. `cards` are those of the seat whose turn it is. */
export function search(round: Round, cards: readonly Piece[], limits: Limits): Outlook[] {
  const { beliefs, tryOut } = inquiry(round, cards, limits);
  const field = movesByHabit(beliefs[0])
    .slice(0, FIELD)
    .map((move) => new Outlook(move));
  const heat = Math.ceil(beliefs.length * HEAT);
  const finalists = bestFirst(tryOut(field, beliefs.slice(0, heat), 0.6)).slice(0, FINALISTS);
  return bestFirst(tryOut(finalists, beliefs.slice(heat), 1));
}
