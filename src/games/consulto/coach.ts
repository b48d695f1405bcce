// `dicelink/coach`: exact advice for Consulto.
import { checkInteger, checkObject, checkOneOf } from '../../util/arguments.ts';
import { checkDice, checkSheet } from './arguments.ts';
import { MAX_TOTAL, RULE_SETS, openBoxes, type RuleSet, type Sheet } from './sheet.ts';
import { MAX_OPEN, advise, type Advice, type Position } from './advice.ts';
import { chances, type Chance } from './prospects.ts';
import { Solver } from './solver.ts';

export type { Advice, Chance, Position };

export interface Coach {
  /** Points still to come for this sheet under perfect play, with any bonus not yet earned. */
  expected(sheet: Sheet): number;
  /** Every legal choice, best first. */
  advise(position: Position): Advice[];
  /** Every legal choice by its `chance` of at least `need` more points, best first. For up to five open boxes. */
  chances(position: Position & { need: number }): Chance[];
}

function checkPosition(position: Position): void {
  checkObject('position', position);
  checkSheet(position.sheet);
  checkDice(position.dice);
  checkInteger('rollsLeft', position.rollsLeft, 0, 2);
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
      checkPosition(position);
      return advise(solver, position);
    },
    chances(position) {
      checkPosition(position);
      checkInteger('need', position.need, -MAX_TOTAL, MAX_TOTAL);
      if (openBoxes(position.sheet).length > MAX_OPEN)
        throw new RangeError(`sheet must have at most ${MAX_OPEN} open boxes for chances`);
      return chances(solver, position, position.need);
    },
  };
}
