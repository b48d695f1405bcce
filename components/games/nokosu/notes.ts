// The line under the hand.
import { msg, str } from '@lit/localize';
import { samePiece, type Piece } from '../../../src/games/nokosu/piece.ts';
import { pieces, type Round } from '../../../src/games/nokosu/round.ts';
import { playable, suit } from '../../../src/games/nokosu/trick.ts';
import { isolate } from '../../kit/language.ts';
import { isPlaying, showsPlacing, type NokosuView } from './view.ts';
import { faceName, suitName, trumpsText } from './words.ts';

export function whyNot({ trick, trump }: Round, hand: readonly Piece[], piece: Piece, isTurn: boolean): string {
  if (!playable(hand).some((other) => samePiece(other, piece)))
    return msg('Your last die is your bid, and is never played.');
  if (!isTurn) return msg('It is not your turn yet.');
  const led = suit(pieces(trick)[0], trump!);
  const rule = msg(str`You must follow ${suitName(led)}.`);
  return piece.colour === led ? `${rule} ${msg('This piece has the trump value, so it is a trump.')}` : rule;
}

/** What a coloured centre die would do for a hand, taken or left. */
export function dieOutlook(die: Piece, hand: readonly Piece[]): string {
  const trumps = hand.filter((piece) => suit(piece, die) === 'trump').length;
  return msg(str`Play it later, or keep it to bid ${die.value}. If it is left over, your trumps: ${trumps}.`);
}

/** While the player has touched nothing. `finished` is the index of the finished trick that is on the table. */
export function tableNote(view: NokosuView, { trump, tricks }: Round, finished?: number, isRecalled?: boolean): string {
  const { names, watching, standingIn, isExplained } = view;
  const winner = finished === undefined ? undefined : isolate(names[tricks[finished].winner]);
  if (isRecalled) return msg(str`Last trick: ${winner}.`);
  if (winner && !isExplained) return msg(str`${winner} takes the trick.`);
  if (watching && !standingIn) return msg('You are watching. Hands stay hidden.');
  if (trump) return showsPlacing(view) ? msg(str`The trump die is ${faceName(trump)}.`) : trumpsText(trump);
  return isPlaying(view) && !isExplained ? msg('The coloured die that is left sets the trumps.') : '';
}
