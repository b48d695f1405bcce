// Consulto bots. Level 1 chases the commonest face, level 2 plays one turn well, level 3 is the solver.
import { BOXES, UPPER_BOXES, faceCounts, type Box } from './box.ts';
import { maxBy, sum } from '../../util/lists.ts';
import { BONUS_AT, fill, legalBoxes, openBoxes, points, total, upperTotal, type RuleSet, type Sheet } from './sheet.ts';
import { advise, type Choice, type Position, type Valuer } from './advice.ts';
import { FIRST_ROLL, KEEPS } from './keeps.ts';

/** About what each box brings in a good game. */
const PAR = [2, 5, 8, 11, 14, 17, 19, 11, 19, 27, 27, 13, 22];

export function beginner(rules: RuleSet, { sheet, dice, rollsLeft }: Position): Choice {
  const box = maxBy(
    legalBoxes(sheet, dice, rules),
    (open) => points(sheet, dice, open, rules) - PAR[BOXES.indexOf(open)] / 2,
  );
  const face = maxBy([6, 5, 4, 3, 2, 1], (value) => faceCounts(dice)[value - 1]);
  const keep = dice.filter((value) => value === face);
  return !rollsLeft || keep.length === 5 || points(sheet, dice, box, rules) >= 25 ? { box } : { keep };
}

function ruleOfThumb(rules: RuleSet): Valuer {
  const expected = (sheet: Sheet): number => {
    const par = (box: Box): number => PAR[BOXES.indexOf(box)];
    const towardsBonus =
      upperTotal(sheet) + sum(UPPER_BOXES.map((box, index) => (sheet[box] === undefined ? 3 * (index + 1) : 0)));
    const bonusHope =
      upperTotal(sheet) >= BONUS_AT ? 0 : Math.min(33, Math.max(0, 20 + 1.2 * (towardsBonus - BONUS_AT)));
    return sum(openBoxes(sheet).map(par)) + bonusHope;
  };
  const finalRolls = (sheet: Sheet): Float64Array =>
    Float64Array.from(KEEPS, (dice, index) => {
      if (index < FIRST_ROLL) return 0;
      const sheets = legalBoxes(sheet, dice, rules).map((box) => fill(sheet, dice, box, rules));
      return Math.max(...sheets.map((next) => total(next) + expected(next))) - total(sheet);
    });
  return { rules, expected, finalRolls };
}

export const steady = (rules: RuleSet, position: Position): Choice => advise(ruleOfThumb(rules), position)[0];
