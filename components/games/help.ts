// Each game's `help.ts` loads with the dialogs.
import type { GameHelp } from '../kit/board.ts';

const HELP = import.meta.glob<GameHelp>('./*/help.ts', { eager: true, import: 'help' });

export const gameHelp = (game: string): GameHelp => HELP[`./${game}/help.ts`];
