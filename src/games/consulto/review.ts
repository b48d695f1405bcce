// A Consulto game, split into luck and skill: expected + luck − cost − stake is the final score.
import type { Box } from './box.ts';
import { ROLLS_PER_TURN, fill, total, type Sheet } from './sheet.ts';
import { TOLERANCE, type Position, type Valuer } from './advice.ts';
import { NEGLIGIBLE, counsellor, type Counsel } from './winning.ts';
import { maxBy } from '../../util/lists.ts';

/** One player's rolls and boxes, in order. `keep` lists the positions kept before that roll. */
export type Action = { keep: number[]; dice: number[] } | { box: Box };

export interface Decision extends Position {
  /** From 1. */
  turn: number;
  chosen: Counsel;
  /** `chosen` itself, unless that was a mistake. */
  best: Counsel;
  choices: Counsel[];
  /** The points that it threw away, and the chance of winning. */
  cost: number;
  risk: number;
}

export interface Review {
  expected: number;
  luck: number;
  cost: number;
  /** The points that were given up for a better chance of winning. */
  stake: number;
  score: number;
  decisions: Decision[];
  /** Luck and cost so far, after each turn. */
  turns: { luck: number; cost: number }[];
}

const forPoints = (choices: Counsel[]): Counsel => maxBy(choices, ({ expected }) => expected);

/** What a choice throws away. Points that buy a better chance of winning are not thrown away. */
export function lossOf(choices: Counsel[], choice: Counsel): Pick<Decision, 'cost' | 'risk'> {
  const [best, greedy] = [choices[0], forPoints(choices)];
  const risk = (best.chance ?? 0) - (choice.chance ?? 0);
  const isStake = best !== greedy && choice.chance! > greedy.chance!;
  const cost = Math.max(0, (isStake ? best : greedy).expected - choice.expected);
  return { cost: cost < TOLERANCE ? 0 : cost, risk: risk < NEGLIGIBLE ? 0 : risk };
}

function choiceOf(choices: Counsel[], { dice }: Position, action: Action): Counsel {
  if ('box' in action) return choices.find((choice) => 'box' in choice && choice.box === action.box)!;
  const faces = action.keep.map((index) => dice[index]).sort();
  return choices.find((choice) => 'keep' in choice && choice.keep.join() === faces.join())!;
}

/** `rivals` has the others' sheets for each turn. */
export function review(valuer: Valuer, actions: readonly Action[], rivals: readonly Sheet[][] = []): Review {
  const expected = valuer.expected({});
  const result: Review = { expected, luck: 0, cost: 0, stake: 0, score: 0, decisions: [], turns: [] };
  let sheet: Sheet = {};
  let position: Position | undefined;
  let choices: Counsel[] = [];
  let outlook = expected;

  for (const action of actions) {
    if (position) {
      const chosen = choiceOf(choices, position, action);
      const { cost, risk } = lossOf(choices, chosen);
      result.cost += cost;
      result.stake += forPoints(choices).expected - chosen.expected - cost;
      const best = cost || risk ? choices[0] : chosen;
      result.decisions.push({ ...position, turn: result.turns.length + 1, chosen, best, choices, cost, risk });
      outlook = chosen.expected;
    }
    if ('box' in action) {
      sheet = fill(sheet, position!.dice, action.box, valuer.rules);
      position = undefined;
      outlook = valuer.expected(sheet);
      result.turns.push({ luck: result.luck, cost: result.cost });
    } else {
      position = { sheet, dice: action.dice, rollsLeft: (position?.rollsLeft ?? ROLLS_PER_TURN) - 1 };
      choices = counsellor(valuer, sheet, rivals[result.turns.length] ?? [])(position);
      result.luck += forPoints(choices).expected - outlook;
    }
  }
  return { ...result, score: total(sheet) };
}
