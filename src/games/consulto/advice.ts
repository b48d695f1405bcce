// Every choice in a Consulto position, ranked.
import type { Box, Dice } from './box.ts';
import { fill, legalBoxes, total, type RuleSet, type Sheet } from './sheet.ts';
import { KEEPS, averageKeeps, chooseKeeps, keepsWithin } from './keeps.ts';

export interface Position {
  sheet: Sheet;
  dice: Dice;
  rollsLeft: number;
}

/** `keep` lists faces, ascending. */
export type Choice = { keep: number[] } | { box: Box };

/** `expected` counts all that is still to come, this turn's box included. */
export type Advice = Choice & { expected: number };

/** A way to value sheets: the solver, or a rule of thumb. */
export interface Valuer {
  rules: RuleSet;
  expected(sheet: Sheet): number;
  finalRolls(sheet: Sheet): Float64Array;
}

/** Choices that differ by less are equal but for rounding. */
export const TOLERANCE = 1e-4;

/** The most open boxes for which chances are worked out. */
export const MAX_OPEN = 5;

/** Best first. Among equals, scoring now comes before rolling on. */
export function advise(valuer: Valuer, { sheet, dice, rollsLeft }: Position): Advice[] {
  const now = total(sheet);
  const choices: Advice[] = legalBoxes(sheet, dice, valuer.rules).map((box) => {
    const next = fill(sheet, dice, box, valuer.rules);
    return { box, expected: total(next) - now + valuer.expected(next) };
  });
  if (rollsLeft && choices.length) {
    const values = valuer.finalRolls(sheet);
    averageKeeps(values);
    if (rollsLeft > 1) {
      chooseKeeps(values);
      averageKeeps(values);
    }
    for (const keep of keepsWithin(dice))
      if (KEEPS[keep].length < 5) choices.push({ keep: [...KEEPS[keep]], expected: values[keep] });
  }
  return choices.sort((a, b) => b.expected - a.expected);
}

/** Where the faces of a keep lie among the dice. */
export function keptPositions(dice: Dice, keep: readonly number[]): number[] {
  const wanted = [...keep];
  return dice.flatMap((face, position) =>
    wanted.includes(face) && wanted.splice(wanted.indexOf(face), 1) ? position : [],
  );
}
