// The one list of the games. A game's bot and screen are found by its id, in `src/games` and `components/games`.
import type { Game, Games } from '../../src/game/game.ts';
import { RULE_SETS } from '../../src/games/consulto/rule-sets.ts';
import { once } from '../../src/util/once.ts';

const LIST: Game[] = [
  {
    id: 'consulto',
    minSeats: 1,
    maxSeats: 8,
    variants: RULE_SETS,
    loadRules: once(async () => (await import('./consulto.ts')).consultoRules),
  },
  {
    id: 'nokosu',
    minSeats: 3,
    maxSeats: 5,
    variants: ['standard'],
    deck: { cards: (players) => (players > 3 ? 40 : 28), handsOn: true },
    loadRules: once(async () => (await import('./nokosu.ts')).nokosuRules),
  },
];

export const GAMES: Games = Object.fromEntries(LIST.map((game) => [game.id, game]));
