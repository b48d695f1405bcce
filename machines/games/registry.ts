// The one list of the games. A game's bot and screen are found by its id, in `src/games` and `components/games`.
import type { Games } from '../../src/game/game.ts';
import { consultoGame } from './consulto.ts';
import { nokosuGame } from './nokosu.ts';

export const GAMES: Games = Object.fromEntries([consultoGame, nokosuGame].map((game) => [game.id, game]));
