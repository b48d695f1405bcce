// A Consulto sheet, and the three rule sets for filling it.
import { BOXES, FIXED_POINTS, LOWER_BOXES, UPPER_BOXES, isFiveAlike, score, type Box, type Dice } from './box.ts';
import { sum } from '../../util/lists.ts';
import type { RuleSet } from './rule-sets.ts';

export { RULE_SETS, type RuleSet } from './rule-sets.ts';

/** Filled boxes and their points. `extra` holds the hundreds earned by further five alikes. */
export type Sheet = Readonly<Partial<Record<Box | 'extra', number>>>;

export const BONUS = 35;
export const BONUS_AT = 63;
export const EXTRA = 100;
export const ROLLS_PER_TURN = 3;
/** Thirteen times five alike, with jokers. */
export const MAX_TOTAL = 1575;

export const openBoxes = (sheet: Sheet): Box[] => BOXES.filter((box) => sheet[box] === undefined);

export const upperTotal = (sheet: Sheet): number => sum(UPPER_BOXES.map((box) => sheet[box] ?? 0));

export const bonus = (sheet: Sheet): number => (upperTotal(sheet) >= BONUS_AT ? BONUS : 0);

export const total = (sheet: Sheet): number =>
  sum(BOXES.map((box) => sheet[box] ?? 0)) + bonus(sheet) + (sheet.extra ?? 0);

/** The most that the upper boxes can still come to. */
export const upperCeiling = (sheet: Sheet): number =>
  sum(UPPER_BOXES.map((box, index) => sheet[box] ?? (index + 1) * 5));

const isFurtherFiveAlike = (sheet: Sheet, dice: Dice, rules: RuleSet): boolean =>
  rules !== 'consulto' && sheet.fiveOfAKind !== undefined && isFiveAlike(dice);

export function legalBoxes(sheet: Sheet, dice: Dice, rules: RuleSet): Box[] {
  const open = openBoxes(sheet);
  if (rules !== 'forced-joker' || !isFurtherFiveAlike(sheet, dice, rules)) return open;
  const matching = UPPER_BOXES[dice[0] - 1];
  if (open.includes(matching)) return [matching];
  const lower = LOWER_BOXES.filter((box) => open.includes(box));
  return lower.length ? lower : open;
}

/** What the dice put in the box on this sheet, jokers included. */
export function points(sheet: Sheet, dice: Dice, box: Box, rules: RuleSet): number {
  const joker = isFurtherFiveAlike(sheet, dice, rules) && sheet[UPPER_BOXES[dice[0] - 1]] !== undefined;
  return (joker && FIXED_POINTS[box]) || score(dice, box);
}

export function fill(sheet: Sheet, dice: Dice, box: Box, rules: RuleSet): Sheet {
  const filled = { ...sheet, [box]: points(sheet, dice, box, rules) };
  const earnsExtra = isFurtherFiveAlike(sheet, dice, rules) && sheet.fiveOfAKind !== 0;
  return earnsExtra ? { ...filled, extra: (sheet.extra ?? 0) + EXTRA } : filled;
}
