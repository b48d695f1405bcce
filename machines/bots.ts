// The bots of the registry's games, kept apart from it so that they load only when a bot sits down.
import { advise, keptPositions } from '../src/games/consulto/advice.ts';
import { beginner, steady } from '../src/games/consulto/strategies.ts';
import { decide } from '../src/games/nokosu/strategies.ts';
import type { Random } from '../src/util/random.ts';
import type { Solver } from '../src/games/consulto/solver.ts';
import type { RuleSet } from '../src/games/consulto/sheet.ts';
import type { ConsultoContext, ConsultoMove } from './games/consulto.ts';
import type { GameId } from './games/registry.ts';
import type { NokosuContext, NokosuMove } from './games/nokosu.ts';
import type { BotView } from './table/core.ts';

export interface BotTools {
  random: Random;
  /** The clock for a search's deadline. */
  now?(): number;
  solver(rules: RuleSet): Promise<Solver>;
}

async function consultoBot({ context, seat, level }: BotView, { solver }: BotTools): Promise<ConsultoMove> {
  const { sheets, dice, rollsLeft, rules } = context as ConsultoContext;
  if (rollsLeft === 3) return { type: 'ROLL', keep: [] };
  const position = { sheet: sheets[seat], dice, rollsLeft };
  const choice =
    level === 3 ? advise(await solver(rules), position)[0] : (level === 2 ? steady : beginner)(rules, position);
  return 'box' in choice
    ? { type: 'SCORE', box: choice.box }
    : { type: 'ROLL', keep: keptPositions(dice, choice.keep) };
}

async function nokosuBot({ context, cards, level }: BotView, { random, now }: BotTools): Promise<NokosuMove> {
  const decision = decide((context as NokosuContext).round, cards!, level, random, now);
  return 'die' in decision ? { type: 'PICK', ...decision } : { type: 'PLAY', ...decision };
}

const BOTS = { consulto: consultoBot, nokosu: nokosuBot };

export const think = (view: BotView, tools: BotTools): Promise<ConsultoMove | NokosuMove> =>
  BOTS[view.game as GameId](view, tools);
