// The part of each built-in game's definition that a page has before it loads the rules.
import type { Outline } from '../../src/game/game.ts';
import { RULE_SETS } from '../../src/games/consulto/rule-sets.ts';

export const CONSULTO = {
  id: 'consulto',
  version: 1,
  title: 'Consulto',
  seats: [1, 8],
  variants: RULE_SETS,
} as const satisfies Outline;

export const NOKOSU = {
  id: 'nokosu',
  version: 1,
  title: 'Nokosu Dice',
  seats: [3, 5],
  variants: ['standard'],
  deck: { cards: (players) => (players > 3 ? 40 : 28), handsOn: true },
} as const satisfies Outline;
