// Each game's folder has an `info.ts`, which is always at hand, and a `screen.ts`, which loads when the game is chosen.
import type { GameInfo, GameScreen } from '../kit/board.ts';

const INFOS = import.meta.glob<GameInfo>('./*/info.ts', { eager: true, import: 'info' });
const SCREENS = import.meta.glob<GameScreen>('./*/screen.ts', { import: 'screen' });
const loaded = new Map<string, GameScreen>();

export const gameInfo = (game: string): GameInfo => INFOS[`./${game}/info.ts`];

/** Also for a game that this page does not have. */
export const gameTitle = (game: string): string => gameInfo(game)?.title ?? game;

export const loadedScreen = (game: string | undefined): GameScreen | undefined => loaded.get(game ?? '');

export async function loadScreen(game: string): Promise<GameScreen> {
  const screen = await SCREENS[`./${game}/screen.ts`]();
  loaded.set(game, screen);
  return screen;
}
