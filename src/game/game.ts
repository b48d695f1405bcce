// All that the log, the table and the network know of a game.
import type { GenericSchema } from 'valibot';
import type { AnyMachineSnapshot, AnyStateMachine } from 'xstate';

export type Snapshot = AnyMachineSnapshot;
export type Move = Record<string, unknown>;

/** What a game waits for. The log answers with the event named. */
export type Need =
  /** A move event, with `seat` added. `automatic` is a move that leaves no choice. */
  | { kind: 'move'; seat: number; automatic?: Move }
  /** `DICE`, with one value for each of `sides`. */
  | { kind: 'dice'; sides: number[] }
  /**
   * `DEALT`, from a fresh deck: its first `cardsEach` positions go to the first seat, and so on. From here until
   * `AUDITED`, `REDEAL` may come at any time.
   */
  | { kind: 'deal'; cardsEach: number }
  /** `DRAWN`. A position without a seat goes face up, and its card is in the event's `cards`. */
  | { kind: 'draw'; draws: { position: number; seat?: number }[] }
  /** `AUDITED`, if `checkHands` finds nothing. That puts the deck away. */
  | { kind: 'audit' }
  | { kind: 'over' };

export interface GameInput {
  players: number;
  variant?: string;
  rounds?: number;
}

/** What a lobby needs to know of a game. */
export interface Game {
  id: string;
  minSeats: number;
  maxSeats: number;
  /** The first is the default. */
  variants: readonly string[];
  /** `handsOn`: all the others together can pass a player's cards to a bot. Without it, they are dealt again. */
  deck?: { cards(players: number): number; handsOn: boolean };
  loadRules(): Promise<Rules>;
}

export interface Rules<S extends Snapshot = Snapshot> {
  machine: AnyStateMachine;
  moveSchema: GenericSchema<Move & { type: string }>;
  need(snapshot: S): Need;
  scores(snapshot: S): number[];
  places(snapshot: S): number[];
  /** How many rounds have been scored. Each gets a summary on screen. */
  roundsScored?(snapshot: S): number;
  /** Whether this phase is to be on show for a moment, though the next move may already be made. */
  isInterlude?(snapshot: S): boolean;
  /** Whether this move may be taken back until the next one. It must neither roll nor show a card. */
  mayUndo?(move: Move): boolean;
  /** Whether the player to move may still be reading a round's summary. */
  followsSummary?(snapshot: S): boolean;
  /** The cards that a legal move lays face up, each with its place among those that its seat was dealt. */
  shows?(snapshot: S, move: Move): { index: number; card: number }[];
  /** Whether another deal is to come. Its deck is then shuffled ahead. */
  dealsAgain?(snapshot: S): boolean;
  /** Finds the first play that the hands, as far as they were shown, prove false; counted back from the last move. */
  checkHands?(
    snapshot: S,
    hands: number[][],
  ): { seat: number; reason: 'unheld' | 'revoke'; movesAgo: number } | undefined;
}

export type Games = Readonly<Record<string, Game>>;
