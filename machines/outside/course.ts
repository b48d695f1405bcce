// An outside game under way: its own snapshot, what it has said of that, and what the table keeps beside it.
import type { AnyEventObject } from 'xstate';
import type { AnyDefinition, Need } from '../../src/game/definition.ts';
import type { FalsePlay, Move, Shown, Snapshot, TableNeed } from '../../src/game/game.ts';

/** An event that the game's machine has taken. `seat` is set for a move. */
export interface Happening {
  event: AnyEventObject;
  seat?: number;
  after: Snapshot;
}

export interface MadeMove {
  seat: number;
  move: Move;
  before: Course;
}

/** A deck in play. Secret dice are one too. */
export interface Deal {
  /** The game when it asked for this deal. */
  from: Snapshot;
  /** How many cards have left the pile. */
  drawn: number;
  /** By seat, in the order dealt: each card that has been shown, and a gap for each that has not. */
  hands: (number | undefined)[][];
  /** By seat, for secret dice. */
  sides?: number[][];
  /** Each move since, or a gap where the move was the table's own. */
  moves: (MadeMove | undefined)[];
}

export interface Course {
  definition: AnyDefinition;
  players: number;
  /** Absent if the machine did not start. */
  game?: Snapshot;
  /** What the game has asked for, and what the log has to do for that next. */
  wanted: Need;
  need: TableNeed;
  scores: number[];
  places: number[];
  roundsScored: number;
  /** The game just after it scored the last of them. */
  scored?: Snapshot;
  isInterlude: boolean;
  followsSummary: boolean;
  dealsAgain: boolean;
  falsePlay?: FalsePlay;
  deal?: Deal;
  story: Happening[];
  /** Of the last move: its seat, the cards that it showed, and whether it can be taken back. */
  mover: number;
  shown: Shown[];
  mayUndo: boolean;
  /** About how many entries the game has put in the log, and how many steps have passed since anybody had a choice. */
  entries: number;
  idle: number;
  fault?: string;
}

export const hasSecrets = ({ deck, secretDice }: AnyDefinition): boolean => !!(deck || secretDice);

export const withFault = (course: Course, fault: string): Course => ({
  ...course,
  fault,
  wanted: { kind: 'over' },
  need: { kind: 'over' },
  mayUndo: false,
});
