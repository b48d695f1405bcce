import { CHOICES_SHOWN, type Bot, type BotTools, type BotView } from '../../game/bot.ts';
import { removeAt } from '../../util/lists.ts';
import type { Position } from './advice.ts';
import type { ConsultoContext, ConsultoMove } from './context.ts';
import { reviewGame, toMove, type GameReview } from './puzzles.ts';
import { ROLLS_PER_TURN, type RuleSet } from './sheet.ts';
import { Solver } from './solver.ts';
import { beginner, steady } from './strategies.ts';
import { counsellor, type Counsel } from './winning.ts';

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

async function counsel({ context, seat }: BotView<ConsultoContext>, tools: BotTools): Promise<Counsel[]> {
  const { sheets, rules } = context;
  return counsellor(await solverFor(rules, tools), sheets[seat], removeAt(sheets, seat))(positionOf(context, seat));
}

export const bot: Bot<ConsultoContext, Counsel[], GameReview> = {
  async move(view, tools): Promise<ConsultoMove> {
    const { context, seat, level } = view;
    const { dice, rollsLeft, rules } = context;
    if (rollsLeft === ROLLS_PER_TURN) return { type: 'ROLL', keep: [] };
    if (level === 3) return toMove((await counsel(view, tools))[0], dice);
    return toMove((level === 2 ? steady : beginner)(rules, positionOf(context, seat)), dice);
  },
  hint: async (view, tools) => (await counsel(view, tools)).slice(0, CHOICES_SHOWN),
  review: async ({ context, seat }, tools) => reviewGame(await solverFor(context.rules, tools), context, seat),
};
