// Scoring a round of Nokosu Dice. docs/rules.md names the three points that rest on a single source.
import { places } from '../../util/lists.ts';

/** A bid of 0 is a black die. */
export interface Outcome {
  bid: number;
  tricks: number;
}

export interface Score extends Outcome {
  bidBonus: number;
  blackBonus: number;
  points: number;
}

/** Not capped, so it reaches 40 with five players. */
const BONUS_PER_MISS = 10;
const BLACK_BONUS = 10;

export function explainRound(outcomes: readonly Outcome[]): Score[] {
  const misses = outcomes.filter(({ bid, tricks }) => bid !== tricks).length;
  return outcomes.map(({ bid, tricks }) => {
    const bidBonus = bid === tricks ? misses * BONUS_PER_MISS : 0;
    const blackBonus = bid === 0 && tricks === 0 ? BLACK_BONUS : 0;
    return { bid, tricks, bidBonus, blackBonus, points: tricks + bidBonus + blackBonus };
  });
}

/** Places by total; a tie goes to the higher last die of the final round. */
export const finalPlaces = (totals: readonly number[], lastBids: readonly number[]): number[] =>
  places(totals.map((total, seat) => total * 10 + lastBids[seat]));
