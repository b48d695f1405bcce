// All that the log, the table and the network know of a game. `definition.ts` has what its author writes.
import type { AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import type { BotView } from './bot.ts';

export type Snapshot = AnyMachineSnapshot;
export type Move = Record<string, unknown>;

/** The part of a Standard Schema (standardschema.dev) that a table uses. */
export interface Schema<Output = unknown> {
  readonly '~standard': {
    readonly validate: (value: unknown) => Validation<Output> | Promise<Validation<Output>>;
    readonly types?: { readonly output: Output } | undefined;
  };
}

export type Validation<Output = unknown> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly { message: string }[] };

/** The needs that the log answers just as a game states them, with the event named. */
export type PlainNeed =
  /** A move event, with `seat` added. `automatic` is a move that leaves no choice. */
  | { kind: 'move'; seat: number; automatic?: Move }
  /** `DICE`, with one value for each of `sides`. */
  | { kind: 'dice'; sides: number[] }
  /** `DEALT`, from a fresh deck. From here until the deck is put away, `REDEAL` may come at any time. */
  | { kind: 'deal'; cardsEach: number }
  /** `AUDITED`, if `checkHands` finds nothing. That puts the deck away. */
  | { kind: 'audit' }
  | { kind: 'over' };

export type TableNeed =
  | PlainNeed
  /** `DRAWN`. A position without a seat goes face up, and its card is in the event's `cards`. */
  | { kind: 'draw'; draws: { position: number; seat?: number }[] };

export type OptionValue = string | number | boolean;
export type Options = Readonly<Record<string, OptionValue>>;

export interface GameInput {
  players: number;
  options?: Options;
  variant?: string;
  rounds?: number;
}

/** What a lobby needs to know of a game. */
export interface Outline {
  id: string;
  /** Rises with every change to the rules. A table has one version of its game. */
  version: number;
  title: string;
  /** The fewest and the most. */
  seats: readonly [number, number];
  /** Rule sets. The first is the default. */
  variants?: readonly string[];
  /** What the host may choose in the lobby. The first value of each is its default. */
  options?: Readonly<Record<string, readonly OptionValue[]>>;
  /** `handsOn`: all the others together can pass a player's cards to a bot. Without it, they are dealt again. */
  deck?: { cards(players: number): number; handsOn?: boolean };
}

export interface Game extends Outline {
  variants: readonly string[];
  loadRules(): Promise<Rules>;
  /** Its bot, where that is not in the bots' worker. */
  think?(view: BotView): Promise<Move>;
}

/** A play that the hands prove false, counted back from the last move. */
export interface FalsePlay {
  seat: number;
  reason: 'unheld' | 'revoke' | 'illegal';
  movesAgo: number;
}

/** The questions about a position that a game need not answer. */
export interface Extras<S = Snapshot> {
  /** How many rounds have been scored. Each gets a summary on screen. */
  roundsScored?(snapshot: S): number;
  /** Whether this phase is to be on show for a moment, though the next move may already be made. */
  isInterlude?(snapshot: S): boolean;
  /** Whether the player to move may still be reading a round's summary. */
  followsSummary?(snapshot: S): boolean;
  /** Whether another deal is to come. Its deck is then shuffled ahead. */
  dealsAgain?(snapshot: S): boolean;
  /** Finds the first false play. `hands` has each seat's cards in the order dealt, with gaps for those never shown. */
  checkHands?(snapshot: S, hands: number[][]): FalsePlay | undefined;
}

/** A card that a move lays face up, with its place among those that its seat was dealt. */
export interface Shown {
  index: number;
  card: number;
}

export interface Rules<S extends Snapshot = Snapshot> extends Extras<S> {
  machine: AnyStateMachine;
  moves: Schema;
  need(snapshot: S): TableNeed;
  scores(snapshot: S): number[];
  places(snapshot: S): number[];
  /** Whether this move, which led to `after`, may be taken back until the next one. */
  mayUndo?(move: Move, after: S): boolean;
  shows?(snapshot: S, move: Move): Shown[];
  /** The move with what only its seat's dealt cards can add to it. */
  complete?(snapshot: S, move: Move, hand?: number[]): Move;
  /** What the game's own code did wrong, if that has ended it. */
  fault?(snapshot: S): string | undefined;
}

/** The settings that name a game, with its default rules. */
export const choiceOf = ({ id, version, variants }: Game) => ({ game: id, version, variant: variants[0] });

export type Games = Readonly<Record<string, Game>>;
