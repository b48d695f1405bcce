// A decision from a past game, to be tried again. Stored, so its fields last.
import type { StateValue } from 'xstate';
import type { Move } from './game.ts';

export interface Puzzle<Context extends object = object, Own extends Move = Move> {
  /** The game's chart just before it. */
  value: StateValue;
  context: Context;
  /** By seat: the dealt cards. */
  hands: number[][];
  seat: number;
  made: Own;
  /** Every move, best first, with the points that it costs, and the chance of winning where that counts. */
  choices: { move: Own; cost: number; risk?: number }[];
}

/** What the table needs of any game's review. */
export interface Findings {
  /** Of all decisions together, in points. */
  cost: number;
  /** The costliest, worst first. */
  mistakes: { puzzle: Puzzle }[];
}

export const MISTAKES_SHOWN = 3;
