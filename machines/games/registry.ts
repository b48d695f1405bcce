// The registry: the one place where the table learns which games there are.
import type { Game } from '../../src/game/game.ts';
import { consultoGame } from './consulto.ts';
import { nokosuGame } from './nokosu.ts';

export type GameId = 'consulto' | 'nokosu';

export const GAMES: Record<GameId, Game> = { consulto: consultoGame, nokosu: nokosuGame };
