// `dicelink/game`: what a game's author needs. It has no DOM.
export { defineGame } from './definition.ts';
export type { BotTurn, Definition, GameEvent, Need, Secrets, TableEvent } from './definition.ts';
export type { FalsePlay } from './game.ts';
export type { BoardView, Colour, Face, Kit, Words } from './looks.ts';
