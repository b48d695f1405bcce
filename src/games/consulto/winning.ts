// Playing the last boxes to win. The others are taken to play perfectly for points, and a tie to be worth half.
import { maxBy } from '../../util/lists.ts';
import { advise, type Advice, type Position, type Valuer } from './advice.ts';
import { FIRST_ROLL, KEEPS, averageKeeps, chooseKeeps, keepsWithin, rollKeeps } from './keeps.ts';
import { Prospects } from './prospects.ts';
import { ROLLS_PER_TURN, openBoxes, total, type Sheet } from './sheet.ts';
import { stageOf, type Exit, type Stage } from './stage.ts';

/** From so many open boxes on, the chance of winning counts. */
const NEAR_THE_END = 3;
/** Nobody gives up points for a smaller gain in that chance. */
export const NEGLIGIBLE = 0.0005;

/** `chance` is that of winning, where it counts. */
export type Counsel = Advice & { chance?: number };

/** How likely a turn ends in each way. */
function exitChances(valuer: Valuer, { exits }: Stage): Map<Exit, number> {
  const values = new Float64Array(KEEPS.length).fill(-1);
  const taken: Exit[] = [];
  for (const exit of exits) {
    const value = exit.gain + valuer.expected(exit.next.sheet);
    for (const roll of exit.rolls) if (value > values[roll]) [values[roll], taken[roll]] = [value, exit];
  }
  const rerolls: Float64Array[] = [];
  while (rerolls.length < ROLLS_PER_TURN - 1) {
    averageKeeps(values);
    rerolls.unshift(values.slice());
    chooseKeeps(values);
  }
  let chances = new Float64Array(KEEPS.length).fill(1, 0, 1);
  for (const worths of rerolls) {
    rollKeeps(chances);
    const kept = new Float64Array(KEEPS.length);
    for (let roll = FIRST_ROLL; roll < KEEPS.length; roll++)
      kept[maxBy(keepsWithin(KEEPS[roll]), (keep) => worths[keep])] += chances[roll];
    chances = kept;
  }
  rollKeeps(chances);
  const ways = new Map<Exit, number>();
  taken.forEach((exit, roll) => ways.set(exit, (ways.get(exit) ?? 0) + chances[roll]));
  return ways;
}

const spreads = new WeakMap<Stage, Float64Array>();

/** The chance of each number of further points. */
export function spreadOf(valuer: Valuer, stage: Stage): Float64Array {
  if (spreads.has(stage)) return spreads.get(stage)!;
  const spread = new Float64Array(stage.most + 1);
  if (!stage.exits.length) return spread.fill(1);
  for (const [{ gain, next }, chance] of exitChances(valuer, stage))
    spreadOf(valuer, next).forEach((share, points) => (spread[gain + points] += chance * share));
  spreads.set(stage, spread);
  return spread;
}

/** The chance that a final total beats this sheet. */
function beating(valuer: Valuer, sheet: Sheet): (final: number) => number {
  const now = total(sheet);
  let below = 0;
  const chances = spreadOf(valuer, stageOf(valuer.rules, sheet)).map((share) => (below += share) - share / 2);
  return (final) => (final < now ? 0 : final - now < chances.length ? Math.min(1, chances[final - now]) : 1);
}

/** Gives the function that ranks every choice of one turn, best first. `rivals` are the others' sheets. */
export function counsellor(valuer: Valuer, sheet: Sheet, rivals: readonly Sheet[]): (position: Position) => Counsel[] {
  if (!rivals.length || openBoxes(sheet).length > NEAR_THE_END) return (position) => advise(valuer, position);
  const each = rivals.map((rival) => beating(valuer, rival));
  const prospects = new Prospects(valuer.rules, (final) => each.reduce((all, beats) => all * beats(final), 1));
  return (position) => {
    const choices = prospects.rank(valuer, position);
    const level = choices.filter(({ chance }) => chance > choices[0].chance - NEGLIGIBLE);
    return [...level.sort((a, b) => b.expected - a.expected), ...choices.slice(level.length)];
  };
}
