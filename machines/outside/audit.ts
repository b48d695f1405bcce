// Checking a round's moves against the secrets that it has brought to light.
import type { FalsePlay } from '../../src/game/game.ts';
import type { Course, Deal, MadeMove } from './course.ts';
import { isAmong, listMoves } from './offers.ts';
import { insist, quote, strictly } from './sandbox.ts';
import { isWhole, secretsOf } from './secrets.ts';

/** A move can be judged only if all that its seat had then has been shown since. */
function wasNotOffered({ hands }: Deal, { seat, move, before }: MadeMove): boolean {
  const isChoice = before.need.kind === 'move' && !before.need.automatic;
  return (
    isChoice &&
    isWhole(before, seat, hands[seat]) &&
    !isAmong(listMoves(before, seat, secretsOf(before, seat, hands[seat])), move)
  );
}

/** The place of the move that the game's own check names. It does not count the table's own moves. */
function placeOf({ moves }: Deal, play: FalsePlay): number {
  const index = moves.flatMap((made, at) => (made ? at : [])).reverse()[play.movesAgo];
  insist(moves[index]?.seat === play.seat, `checkHands() gives ${quote(play)}, but that seat did not make that move`);
  return index;
}

export function falsePlayOf({ definition, game, deal }: Course): FalsePlay | undefined {
  const { moves, hands } = deal!;
  const play = strictly('checkHands()', () => definition.checkHands?.(game!, hands as number[][]));
  const index = play ? placeOf(deal!, play) : moves.findIndex((made) => made && wasNotOffered(deal!, made));
  if (index < 0) return undefined;
  const reason = play?.reason === 'unheld' || play?.reason === 'revoke' ? play.reason : 'illegal';
  return { seat: moves[index]!.seat, reason, movesAgo: moves.length - 1 - index };
}
