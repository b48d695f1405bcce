// It doubts a bid that is less likely than its best raise. An easy bot misjudges by more.
import type { BotTurn } from 'dicelink/game';
import { counts, diceInPlay, type Bid, type Move, type Snapshot } from './rules.ts';

/** The chance that at least `wanted` of so many dice count. */
function atLeast(wanted: number, dice: number, each: number): number {
  let exactly = (1 - each) ** dice;
  let fewer = 0;
  for (let hits = 0; hits < Math.min(wanted, dice + 1); hits++) {
    fewer += exactly;
    exactly *= (((dice - hits) / (hits + 1)) * each) / (1 - each);
  }
  return 1 - fewer;
}

export function bot({ snapshot: { context }, secrets, moves, level, random }: BotTurn<Snapshot, Move>): Move {
  const chance = ({ count, face }: Bid): number =>
    atLeast(
      count - secrets.dice.filter((die) => counts(context, die, face)).length,
      diceInPlay(context) - secrets.dice.length,
      context.onesAreWild ? 1 / 3 : 1 / 6,
    );
  const rated = moves.map((move) => ({
    move,
    rating: (move.type === 'BID' ? Math.min(0.8, chance(move)) : 1 - chance(context.bid!)) + (random() * 0.4) / level,
  }));
  return rated.reduce((best, each) => (each.rating > best.rating ? each : best)).move;
}
