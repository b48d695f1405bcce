// A Consulto game, split into luck and skill: expected + luck − cost is the final score.
import type { Box } from './box.ts';
import { ROLLS_PER_TURN, fill, total, type Sheet } from './sheet.ts';
import { TOLERANCE, advise, type Advice, type Position, type Valuer } from './advice.ts';

/** One player's rolls and boxes, in order. `keep` lists the positions kept before that roll. */
export type Action = { keep: number[]; dice: number[] } | { box: Box };

export interface Decision extends Omit<Position, 'sheet'> {
  /** From 1. */
  turn: number;
  chosen: Advice;
  best: Advice;
  cost: number;
}

export interface Review {
  expected: number;
  luck: number;
  cost: number;
  score: number;
  decisions: Decision[];
  /** Luck and cost so far, after each turn. */
  turns: { luck: number; cost: number }[];
}

export function review(valuer: Valuer, actions: readonly Action[]): Review {
  const result: Review = { expected: valuer.expected({}), luck: 0, cost: 0, score: 0, decisions: [], turns: [] };
  let sheet: Sheet = {};
  let position: Position | undefined;
  let choices: Advice[] = [];
  let outlook = result.expected;

  for (const action of actions) {
    if (position) {
      const { dice, rollsLeft } = position;
      const faces =
        'keep' in action &&
        action.keep
          .map((index) => dice[index])
          .sort()
          .join();
      const chosen = choices.find((choice) =>
        'box' in choice ? 'box' in action && choice.box === action.box : choice.keep.join() === faces,
      )!;
      const cost = choices[0].expected - chosen.expected;
      result.cost += cost;
      result.decisions.push({
        turn: result.turns.length + 1,
        dice,
        rollsLeft,
        chosen,
        best: cost < TOLERANCE ? chosen : choices[0],
        cost,
      });
      outlook = chosen.expected;
    }
    if ('box' in action) {
      sheet = fill(sheet, position!.dice, action.box, valuer.rules);
      position = undefined;
      outlook = valuer.expected(sheet);
      result.turns.push({ luck: result.luck, cost: result.cost });
    } else {
      position = { sheet, dice: action.dice, rollsLeft: (position?.rollsLeft ?? ROLLS_PER_TURN) - 1 };
      choices = advise(valuer, position);
      result.luck += choices[0].expected - outlook;
    }
  }
  return { ...result, score: total(sheet) };
}
