// The one list of a page's games. `registerGame` adds to it.
import type { Game, Rules } from '../../src/game/game.ts';
import { once } from '../../src/util/once.ts';
import { CONSULTO, NOKOSU } from './outlines.ts';

/** These two state only plain needs and are known to be sound, so the table runs them without `outside/`. */
const trusted = (load: () => Promise<object>) => once(load) as () => Promise<Rules>;

export const GAMES: Record<string, Game> = {
  consulto: { ...CONSULTO, loadRules: trusted(async () => (await import('./consulto.ts')).consultoGame) },
  nokosu: { ...NOKOSU, loadRules: trusted(async () => (await import('./nokosu.ts')).nokosuGame) },
};
