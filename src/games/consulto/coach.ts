// `dicelink/coach`: exact advice for Consulto.
import { checkInteger, checkObject, checkOneOf } from '../../util/arguments.ts';
import { checkDice, checkSheet } from './arguments.ts';
import { RULE_SETS, type RuleSet, type Sheet } from './sheet.ts';
import { advise, type Advice, type Position } from './advice.ts';
import { Solver } from './solver.ts';

export type { Advice, Position };

export interface Coach {
  /** Points still to come for this sheet under perfect play, with any bonus not yet earned. */
  expected(sheet: Sheet): number;
  /** Every legal choice, best first. */
  advise(position: Position): Advice[];
}

/** Solves the whole game on the calling thread, which takes seconds; in a page, call it from a worker. */
export async function createCoach(rules: RuleSet = 'consulto'): Promise<Coach> {
  checkOneOf('rules', rules, RULE_SETS);
  const solver = new Solver(rules);
  solver.expected({});
  return {
    expected(sheet) {
      checkSheet(sheet);
      return solver.expected(sheet);
    },
    advise(position) {
      checkObject('position', position);
      checkSheet(position.sheet);
      checkDice(position.dice);
      checkInteger('rollsLeft', position.rollsLeft, 0, 2);
      return advise(solver, position);
    },
  };
}
