// The bots' worker: their moves, hints and reviews, and the answers to a post's puzzles.
import { expose } from 'comlink';
import type { Bot, BotTools, BotView } from '../src/game/bot.ts';
import { advise, type Advice, type Position } from '../src/games/consulto/advice.ts';
import { solverFor } from '../src/games/consulto/bot.ts';
import { chances } from '../src/games/consulto/prospects.ts';
import type { RuleSet } from '../src/games/consulto/sheet.ts';

const BOTS = import.meta.glob<Bot>('../src/games/*/bot.ts', { eager: true, import: 'bot' });
const botOf = ({ game }: BotView): Bot => BOTS[`../src/games/${game}/bot.ts`];

const tools: BotTools = { random: Math.random };

const api = {
  useTables: async (load: BotTools['loadTable']) => void (tools.loadTable = load),
  move: (view: BotView) => botOf(view).move(view, tools),
  hint: (view: BotView) => botOf(view).hint!(view, tools),
  review: (view: BotView, progress?: BotTools['progress']) => botOf(view).review!(view, { ...tools, progress }),
  async advise(rules: RuleSet, position: Position, need?: number): Promise<(Advice & { chance?: number })[]> {
    const solver = await solverFor(rules, tools);
    return need === undefined ? advise(solver, position) : chances(solver, position, need);
  },
};
export type BotsApi = typeof api;

expose(api);
