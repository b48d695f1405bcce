import type { Bot, BotTools } from '../../game/bot.ts';
import { advise, keptPositions, type Advice, type Position } from './advice.ts';
import type { ConsultoContext, ConsultoMove } from './context.ts';
import { review, type Review } from './review.ts';
import { ROLLS_PER_TURN, type RuleSet } from './sheet.ts';
import { Solver } from './solver.ts';
import { beginner, steady } from './strategies.ts';

const solvers = new Map<RuleSet, Promise<Solver>>();

/** Without its table, as when offline, the solver works the values out. */
export function solverFor(rules: RuleSet, { loadTable }: BotTools): Promise<Solver> {
  const load = async (): Promise<Solver> => {
    const bytes = await loadTable?.(rules);
    return new Solver(rules, bytes && new Float32Array(bytes, 0, bytes.byteLength >> 2));
  };
  if (!solvers.has(rules)) solvers.set(rules, load());
  return solvers.get(rules)!;
}

const positionOf = ({ sheets, dice, rollsLeft }: ConsultoContext, seat: number): Position => ({
  sheet: sheets[seat],
  dice,
  rollsLeft,
});

export const bot: Bot<ConsultoContext, Advice, Review> = {
  async move({ context, seat, level }, tools): Promise<ConsultoMove> {
    const { dice, rollsLeft, rules } = context;
    if (rollsLeft === ROLLS_PER_TURN) return { type: 'ROLL', keep: [] };
    const position = positionOf(context, seat);
    const choice =
      level === 3
        ? advise(await solverFor(rules, tools), position)[0]
        : (level === 2 ? steady : beginner)(rules, position);
    return 'box' in choice
      ? { type: 'SCORE', box: choice.box }
      : { type: 'ROLL', keep: keptPositions(dice, choice.keep) };
  },

  hint: async ({ context, seat }, tools) => advise(await solverFor(context.rules, tools), positionOf(context, seat))[0],

  async review({ context: { rules, story }, seat }, tools) {
    const actions = story.flatMap((happening) =>
      happening.kind !== 'opening' && happening.seat === seat ? happening : [],
    );
    return review(await solverFor(rules, tools), actions);
  },
};
