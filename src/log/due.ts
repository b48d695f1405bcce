// Who must act. The log, the charts and the screens all ask here.
import type { Move } from '../game/game.ts';
import type { Entry } from './entry.ts';
import { controller, isBot, need, othersOf, type TableState } from './state.ts';

/** The steps of a deal in format 1. */
export type DealStep = 'lock' | 'shuffle' | 'unseal' | 'key';

export interface MoveDue {
  kind: 'move';
  devices: [number];
  seat: number;
  /** A bot moves for the seat. */
  bot: boolean;
  /** The move, where it leaves no choice. */
  automatic?: Move;
}

export interface DeckDue {
  kind: 'deck';
  devices: number[];
  /** Tells this wait from the next. */
  stage: string;
  /** Of a deal, from 0 to 1. */
  progress?: number;
}

/** What the table waits for, and from which devices. `links` lists an open roll's witnesses but the roller. */
export type Due = MoveDue | DeckDue | { kind: 'links' | DealStep; devices: number[] };

function workOut(state: TableState): Due | undefined {
  const { cardsDue, roll } = state;
  const wanted = need(state);
  if (!wanted) return undefined;
  if (cardsDue) return cardsDue;
  if (roll) return { kind: 'links', devices: othersOf(roll).map(({ device }) => device) };
  if (wanted.kind !== 'move') return undefined;
  const { seat, automatic } = wanted;
  return { kind: 'move', devices: [controller(state, seat)], seat, automatic, bot: isBot(state, seat) };
}

const known = new WeakMap<TableState, Due | undefined>();

/** Nothing in the lobby, or once the game is over. */
export function due(state: TableState | undefined): Due | undefined {
  if (!state) return undefined;
  if (!known.has(state)) known.set(state, workOut(state));
  return known.get(state);
}

/** What is due from this device, if anything. */
export function dueFrom(state: TableState | undefined, device: number): Due | undefined {
  const wanted = due(state);
  return wanted?.devices.includes(device) ? wanted : undefined;
}

/** The move that this device has to choose, for a person or a bot. */
export function choiceDue(state: TableState | undefined, device: number): MoveDue | undefined {
  const wanted = dueFrom(state, device);
  return wanted?.kind === 'move' && !wanted.automatic ? wanted : undefined;
}

/** Whether a sound request is a move or a step of a deal that the table is waiting for. */
export const isAwaited = (state: TableState, entry: Extract<Entry, { by: number }>): boolean =>
  entry.type === 'move' || ('deck' in entry && dueFrom(state, entry.by)?.kind === 'deck');
