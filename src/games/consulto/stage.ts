// The last boxes of a sheet as a graph. Sheets that can still earn the same points are one stage.
import { BOXES, FIXED_POINTS, isFiveAlike, score, type Box } from './box.ts';
import { FIRST_ROLL, KEEPS, keepIndex } from './keeps.ts';
import { BONUS_AT, RULE_SETS, fill, legalBoxes, openBoxes, total, upperCeiling, upperTotal } from './sheet.ts';
import type { RuleSet, Sheet } from './sheet.ts';

/** A way to end a turn, and the rolls that allow it. */
export interface Exit {
  gain: number;
  next: Stage;
  rolls: number[];
}

export interface Stage {
  key: number;
  /** One of its sheets. */
  sheet: Sheet;
  exits: Exit[];
  /** The most points that can still come. */
  most: number;
}

const ROLLS = KEEPS.slice(FIRST_ROLL);
const FIVE_ALIKES = ROLLS.filter(isFiveAlike);

/** For each box, the other rolls, grouped by what they score there. Five alike may be a joker, so it goes by the rule book. */
const GROUPS = Object.fromEntries(
  BOXES.map((box) => {
    const groups = new Map<number, number[]>();
    for (const dice of ROLLS.filter((roll) => !isFiveAlike(roll)))
      groups.set(score(dice, box), [...(groups.get(score(dice, box)) ?? []), keepIndex(dice)]);
    return [box, [...groups]];
  }),
) as Record<Box, [points: number, rolls: number[]][]>;

function keyOf(rules: RuleSet, sheet: Sheet): number {
  const filled = BOXES.reduce((bits, box) => bits * 2 + Number(sheet[box] !== undefined), 0);
  const upper = upperCeiling(sheet) < BONUS_AT ? BONUS_AT : Math.min(BONUS_AT, upperTotal(sheet));
  const earnsExtra = rules !== 'consulto' && sheet.fiveOfAKind === FIXED_POINTS.fiveOfAKind;
  return ((RULE_SETS.indexOf(rules) * 64 + upper) * 2 + Number(earnsExtra)) * 8192 + filled;
}

const stages = new Map<number, Stage>();

/** Builds all stages that follow from this one too, so it suits only a sheet with few open boxes. */
export function stageOf(rules: RuleSet, sheet: Sheet): Stage {
  const key = keyOf(rules, sheet);
  if (stages.has(key)) return stages.get(key)!;
  const exit = (next: Sheet, rolls: number[]): Exit => ({
    gain: total(next) - total(sheet),
    next: stageOf(rules, next),
    rolls,
  });
  const exits = [
    ...openBoxes(sheet).flatMap((box) =>
      GROUPS[box].map(([points, rolls]) => exit({ ...sheet, [box]: points }, rolls)),
    ),
    ...FIVE_ALIKES.flatMap((dice) =>
      legalBoxes(sheet, dice, rules).map((box) => exit(fill(sheet, dice, box, rules), [keepIndex(dice)])),
    ),
  ];
  const stage = { key, sheet, exits, most: Math.max(0, ...exits.map(({ gain, next }) => gain + next.most)) };
  stages.set(key, stage);
  return stage;
}
