// `dicelink/rules`: the rules of both games, with their arguments checked.
import {
  checkDice,
  checkInteger,
  checkList,
  checkObject,
  checkOneOf,
  checkPiece,
  checkPlayed,
  checkSheet,
  checkTrump,
} from '../util/arguments.ts';
import { explainRound, type Outcome } from './nokosu/bid.ts';
import { BOXES, score, type Box, type Dice } from './consulto/box.ts';
import { COLOURS, type Piece, type Trump } from './nokosu/piece.ts';
import { RULE_SETS, fill, legalBoxes, total, type RuleSet, type Sheet } from './consulto/sheet.ts';
import { legalPlays, trickWinner } from './nokosu/trick.ts';

export type { Box, Dice, Outcome, Piece, RuleSet, Sheet, Trump };
export type { Colour } from './nokosu/piece.ts';

export const consulto = {
  boxes: BOXES,
  ruleSets: RULE_SETS,

  /** What five dice score in a box. */
  score(dice: Dice, box: Box): number {
    checkDice(dice);
    checkOneOf('box', box, BOXES);
    return score(dice, box);
  },

  /** A sheet's points, with the upper bonus. */
  total(sheet: Sheet): number {
    checkSheet(sheet);
    return total(sheet);
  },

  /** The boxes that may take these dice. */
  legalBoxes(sheet: Sheet, dice: Dice, rules: RuleSet = 'consulto'): Box[] {
    checkSheet(sheet);
    checkDice(dice);
    checkOneOf('rules', rules, RULE_SETS);
    return legalBoxes(sheet, dice, rules);
  },

  /** A new sheet with the dice written in the box. */
  fill(sheet: Sheet, dice: Dice, box: Box, rules: RuleSet = 'consulto'): Sheet {
    checkOneOf('box', box, consulto.legalBoxes(sheet, dice, rules));
    return fill(sheet, dice, box, rules);
  },
};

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
