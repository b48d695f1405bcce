// A game as its author writes it. docs/games.md is the guide.
import type { AnyStateMachine, SnapshotFrom } from 'xstate';
import type { Random } from '../util/random.ts';
import { checkDefinition } from './check.ts';
import type { Extras, Outline, PlainNeed, Schema, Shown } from './game.ts';
import type { Looks } from './looks.ts';

export interface TypedMove {
  type: string;
}

/** What a game waits for. The table answers with the event named. */
export type Need =
  | PlainNeed
  /** `DRAWN`, once the seat has that many cards from the top of the pile; by default one. */
  | { kind: 'draw'; seat: number; count?: number }
  /** `TURNED`, with that many `cards` from the top of the pile; by default one. */
  | { kind: 'turn-up'; count?: number }
  /** `ROLLED`, once each seat has dice that only it can see. `sides` has one list for each seat. */
  | { kind: 'secret-dice'; sides: number[][] }
  /** `SHOWN`, with the seat's secret `dice`, or all the `cards` that it holds. */
  | { kind: 'show'; seat: number };

/** The events that the table sends beside the moves. `left` counts the cards in the pile. */
export type TableEvent =
  | { type: 'DICE'; values: number[] }
  | { type: 'ROLLED' }
  | { type: 'DEALT'; left: number }
  | { type: 'DRAWN'; seat: number; count: number; left: number }
  | { type: 'TURNED'; cards: number[]; left: number }
  | { type: 'SHOWN'; seat: number; cards: number[]; dice: number[] }
  | { type: 'AUDITED' }
  | { type: 'REDEAL' };

/** All that the machine of a game with these moves is sent. */
export type GameEvent<M extends TypedMove> = (M & { seat: number }) | TableEvent;

/** What only one seat knows. Cards are numbered from 0. */
export interface Secrets {
  dice: number[];
  /** The cards that it holds. */
  cards: number[];
  /** Those and the ones that it has played, in the order in which it got them. */
  dealt: number[];
}

export interface BotTurn<S, M> {
  snapshot: S;
  seat: number;
  secrets: Secrets;
  /** The legal moves. It has to give one of them. */
  moves: M[];
  /** 1 for easy, 2 for good, 3 for expert. */
  level: number;
  random: Random;
}

export interface Play<S, M extends TypedMove> extends Extras<S> {
  need(snapshot: S): Need;
  legalMoves(snapshot: S, seat: number, secrets: Secrets): readonly M[];
  /** In seat order. */
  scores(snapshot: S): number[];
  /** 1 for a winner. By default the highest score wins. */
  places?(snapshot: S): number[];
  /** The cards that a move lays face up. The table refuses it unless its seat proves that it holds them. */
  shows?(snapshot: S, move: M): number[] | Shown[];
  /** Whether this move may be taken back until the next one. */
  mayUndo?(move: M): boolean;
  bot?(turn: BotTurn<S, M>): M | Promise<M>;
}

export interface Definition<Machine extends AnyStateMachine = AnyStateMachine, M extends TypedMove = TypedMove>
  extends Outline, Play<SnapshotFrom<Machine>, NoInfer<M>>, Looks<SnapshotFrom<Machine>, NoInfer<M>> {
  machine: Machine;
  moves: Schema<M>;
  /** It asks for secret dice. It can then have no deck. */
  secretDice?: boolean;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- a move is both taken and given
export type AnyDefinition = Definition<AnyStateMachine, any>;

/** Throws a `TypeError` or `RangeError` that names the field which is wrong. */
export function defineGame<Machine extends AnyStateMachine, const M extends TypedMove>(
  definition: Definition<Machine, M>,
): Definition<Machine, M> {
  checkDefinition(definition);
  return definition;
}
