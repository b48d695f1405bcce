// Consulto's part of `dicelink/rules`, with its arguments checked.
import { checkOneOf } from '../../util/arguments.ts';
import { checkDice, checkSheet } from './arguments.ts';
import { BOXES, score, type Box, type Dice } from './box.ts';
import { RULE_SETS, fill, legalBoxes, total, type RuleSet, type Sheet } from './sheet.ts';

export type { Box, Dice, RuleSet, Sheet };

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
