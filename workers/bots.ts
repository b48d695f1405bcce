// The bots' worker: their moves, the coach and the review.
import { expose } from 'comlink';
import { think } from '../machines/bots.ts';
import type { BotView } from '../machines/table/core.ts';
import { advise, type Position } from '../src/games/consulto/advice.ts';
import { review, type Action } from '../src/games/consulto/review.ts';
import { Solver } from '../src/games/consulto/solver.ts';
import type { RuleSet } from '../src/games/consulto/sheet.ts';

const solvers = new Map<RuleSet, Promise<Solver>>();
let loadTable: (rules: RuleSet) => Promise<ArrayBuffer | undefined>;

/** Without its table, as when offline, the solver works the values out. */
function solver(rules: RuleSet): Promise<Solver> {
  if (!solvers.has(rules))
    solvers.set(
      rules,
      loadTable(rules).then((bytes) => new Solver(rules, bytes && new Float32Array(bytes, 0, bytes.byteLength >> 2))),
    );
  return solvers.get(rules)!;
}

const api = {
  useTables: async (load: typeof loadTable) => void (loadTable = load),
  think: (view: BotView) => think(view, { random: Math.random, solver }),
  advise: async (rules: RuleSet, position: Position) => advise(await solver(rules), position),
  review: async (rules: RuleSet, actions: Action[]) => review(await solver(rules), actions),
};
export type BotsApi = typeof api;

expose(api);
