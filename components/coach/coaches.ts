// Each game's `coach.ts`, which loads with its first review or puzzle.
import type { GameCoach } from '../kit/board.ts';

const LOADERS = import.meta.glob<GameCoach>('../games/*/coach.ts', { import: 'coach' });

export const loadCoach = (game: string): Promise<GameCoach> => LOADERS[`../games/${game}/coach.ts`]();
