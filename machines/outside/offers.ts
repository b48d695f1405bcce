// The moves that a game offers a seat.
import type { Secrets, TypedMove } from '../../src/game/definition.ts';
import type { Move } from '../../src/game/game.ts';
import { canonical } from '../../src/log/entry.ts';
import type { Course } from './course.ts';
import { Fault, insist, outcomeOf, quote, strictly } from './sandbox.ts';

/** What a seat sends when its secrets leave it no move. */
export const STUCK = { type: '$stuck' };

export const TABLES_OWN = /^(\$|xstate\.|(DICE|ROLLED|DEALT|DRAWN|TURNED|SHOWN|AUDITED|REDEAL)$)/;

export const seatToMove = ({ need }: Course): number | undefined => (need.kind === 'move' ? need.seat : undefined);

/** Without what the table has added. */
export function bare(move: Move): Move {
  const own = { ...move };
  for (const field of ['seat', '$at', '$hand']) delete own[field];
  return own;
}

/** Two moves are the same if they have the same key. */
export const keyOf = (move: object): string => canonical(bare(move as Move));

export const isAmong = (moves: readonly object[], move: object): boolean => moves.map(keyOf).includes(keyOf(move));

export function listMoves({ definition, game }: Course, seat: number, secrets: Secrets): (Move & TypedMove)[] {
  const moves = strictly('legalMoves()', () => definition.legalMoves(game!, seat, secrets));
  const where = (): string => `for seat ${seat} in the state ${quote(game!.value)}`;
  insist(Array.isArray(moves) && moves.length, `legalMoves() gives no move ${where()}`);
  for (const move of moves)
    if (typeof move?.type !== 'string' || (move.seat ?? seat) !== seat || TABLES_OWN.test(move.type))
      throw new Fault(
        `legalMoves() gives ${quote(move)} ${where()}. A move needs a type that is not the table's, and its seat is its own`,
      );
  return strictly('legalMoves()', () => JSON.parse(JSON.stringify(moves.map(bare))));
}

/** What the seat in turn can choose from. */
export function offeredMoves(course: Course, secrets: Secrets): (Move & TypedMove)[] {
  const moves = outcomeOf(() => listMoves(course, seatToMove(course)!, secrets));
  return moves instanceof Fault ? [STUCK] : moves;
}
