// Each game's folder has an `info.ts`, which is always at hand, and a `screen.ts`, which loads when the game is chosen.
import { GAMES } from '../../machines/games/registry.ts';
import type { Snapshot } from '../../src/game/game.ts';
import { preferences } from '../../src/store/preferences.ts';
import type { GameInfo, GameScreen } from '../kit/board.ts';

const INFOS = import.meta.glob<GameInfo>('./*/info.ts', { eager: true, import: 'info' });
const SCREENS = import.meta.glob<GameScreen>('./*/screen.ts', { import: 'screen' });
const loaded = new Map<string, GameScreen>();

export const gameInfo = (game: string): GameInfo => INFOS[`./${game}/info.ts`];

export const addInfo = (game: string, info: GameInfo): void => void (INFOS[`./${game}/info.ts`] = info);

/** Also for a game that this page does not have. */
export const gameTitle = (game: string): string => GAMES[game]?.title ?? game;

export const loadedScreen = (game: string | undefined): GameScreen | undefined => loaded.get(game ?? '');

export async function loadScreen(game: string): Promise<GameScreen> {
  const screen = gameInfo(game).screen ?? (await SCREENS[`./${game}/screen.ts`]());
  loaded.set(game, screen);
  return screen;
}

const [BOT_PAUSE, HURRIED_PAUSE] = [750, 60];

/** Milliseconds before a bot's move: `least` or more, unless the player is in a hurry. */
export const botPause = (game: string, snapshot: Snapshot, least = 0): number =>
  preferences().hurry ? HURRIED_PAUSE : Math.max(least, BOT_PAUSE * (loadedScreen(game)?.pace(snapshot) ?? 1));
