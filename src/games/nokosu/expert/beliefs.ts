// What the others' picks and plays give away: each deal that fits counts by how likely it makes them.
import { sum } from '../../../util/lists.ts';
import type { Random } from '../../../util/random.ts';
import { codeOf, decisionsOf, rewind } from '../decision.ts';
import { guesser, seen } from '../guess.ts';
import type { Piece } from '../piece.ts';
import { DIE, toCode } from '../playout.ts';
import { allPlays, type Round } from '../round.ts';
import { Counted } from './counted.ts';
import { habit } from './trained.ts';

export interface Belief {
  table: Counted;
  weight: number;
}

/** Other players are not the habit: they care less for its scores, and now and then do anything. */
const [TEMPER, WHIM] = [0.1, 0.2];

/** Deals that are drawn for each one that is played out. */
const SURPLUS = 1.3;

/** Gives the function that draws a deal, with its likelihood. `cards` are those of the seat whose turn it is. */
function believer(round: Round, cards: readonly Piece[], random: Random): () => Belief {
  const guess = guesser(round, seen(round, cards), random);
  const start = seen(rewind(round), []).copyTo(new Counted());
  for (const { seat, piece } of allPlays(round)) if (piece.kind === 'card') start.hands[seat].push(toCode(piece));
  const made = decisionsOf(round).map(codeOf);
  return () => {
    const table = start.copy();
    for (const [seat, hand] of guess().hands.entries())
      for (const piece of hand) if (piece < DIE) table.hands[seat].push(piece);
    let weight = 1;
    for (const move of made) {
      const moves = table.turn === round.turn ? [] : table.moves();
      if (moves.length > 1)
        weight *= (1 - WHIM) * (habit.chances(table, moves, TEMPER)[moves.indexOf(move)] ?? 0) + WHIM / moves.length;
      table.make(move);
    }
    return { table, weight };
  };
}

/** The deals that systematic resampling hits in `count` steps, in their order. */
function resample(beliefs: Belief[], count: number, random: Random): Belief[] {
  const step = sum(beliefs.map(({ weight }) => weight)) / count;
  let reached = random();
  return beliefs.flatMap(({ table, weight }) => {
    const before = Math.floor(reached);
    reached += weight / step;
    const hits = Math.floor(reached) - before;
    return hits ? { table, weight: hits } : [];
  });
}

/** Up to `count` deals for the seat whose turn it is, from as many more as `isLate` allows. */
export function beliefsOf(
  round: Round,
  cards: readonly Piece[],
  count: number,
  random: Random,
  isLate: () => boolean,
): Belief[] {
  const draw = believer(round, cards, random);
  const drawn = [draw()];
  while (drawn.length < count * SURPLUS && !isLate()) drawn.push(draw());
  return resample(drawn, count, random);
}
