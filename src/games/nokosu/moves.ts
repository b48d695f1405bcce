// Every move that the seat in turn may make.
import type { NokosuMove } from './context.ts';
import type { Piece } from './piece.ts';
import { cardsInHand, mayPick, pieces, type Round } from './round.ts';
import { legalPlays } from './trick.ts';

export function legalMoves(round: Round, dealt: readonly number[]): NokosuMove[] {
  const { centre, players, turn, trick, trump } = round;
  if (!trump)
    return centre.flatMap((die) =>
      [undefined, ...centre].flatMap((back) => (mayPick(round, die, back) ? { type: 'PICK' as const, die, back } : [])),
    );
  const hand = [...players[turn].dice, ...cardsInHand(round, turn, dealt)];
  return legalPlays(hand, pieces(trick), trump).map(({ position, ...piece }: Piece & { position?: number }) => ({
    type: 'PLAY',
    piece,
    position,
  }));
}
