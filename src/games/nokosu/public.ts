// Nokosu Dice's part of `dicelink/rules`, with its arguments checked.
import { checkInteger, checkList, checkObject } from '../../util/arguments.ts';
import { checkPiece, checkPlayed, checkTrump } from './arguments.ts';
import { explainRound, type Outcome } from './bid.ts';
import { COLOURS, type Colour, type Piece, type Trump } from './piece.ts';
import { legalPlays, trickWinner } from './trick.ts';

export type { Colour, Outcome, Piece, Trump };

export const nokosu = {
  colours: COLOURS,

  /** The pieces of `hand` (cards and dice) that may be played to `trick`. */
  legalPlays(hand: readonly Piece[], trick: readonly Piece[], trump: Trump): Piece[] {
    checkList('hand', hand, 0, 15, checkPiece);
    checkList('trick', trick, 0, 4, checkPlayed);
    checkTrump(trump);
    return legalPlays(hand, trick, trump);
  },

  /** The index of the piece that is winning. */
  trickWinner(trick: readonly Piece[], trump: Trump): number {
    checkList('trick', trick, 1, 5, checkPlayed);
    checkTrump(trump);
    return trickWinner(trick, trump);
  },

  /** Each player's points for a round. A bid of 0 is a black die. */
  scoreRound(players: readonly Outcome[]): number[] {
    checkList('players', players, 1, 5, (name, player) => {
      checkObject(name, player);
      checkInteger(`${name}.bid`, player.bid, 0, 6);
      checkInteger(`${name}.tricks`, player.tricks, 0, 14);
    });
    return explainRound(players).map(({ points }) => points);
  },
};
