// Each game's `help.ts` loads with the dialogs.
import type { GameHelp } from '../kit/board.ts';
import { gameInfo } from './screens.ts';

const HELP = import.meta.glob<GameHelp>('./*/help.ts', { eager: true, import: 'help' });

export const gameHelp = (game: string): GameHelp => gameInfo(game).help ?? HELP[`./${game}/help.ts`];
