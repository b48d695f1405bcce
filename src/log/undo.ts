// Taking a move back. Its author asks, and the device that is to move next grants it. So no undo can cut off a roll
// whose links are out, unless that roll's own device signs for it, and the witnesses note that.
import type { Move } from '../game/game.ts';
import { due } from './due.ts';
import { FORMAT_VERSION, type EntryOf } from './entry.ts';
import { withPlay } from './play.ts';
import { controller, isBot, need, type TableState, type Undoable } from './state.ts';
import { demand } from './violation.ts';

/** Keeps the way back from a person's move, where the game and the table allow one. */
export function withWayBack(
  before: TableState,
  after: TableState,
  { by, seat, move, bot }: EntryOf<'move'>,
): TableState {
  const isRedoing = before.redoer === seat;
  if (!before.rules!.mayUndo?.(move as Move, after.play!)) return isRedoing ? after : { ...after, redoer: undefined };
  const wanted = need(after);
  const isAllowed =
    before.settings.undo !== false &&
    before.games.at(-1)!.format === FORMAT_VERSION &&
    !bot &&
    !isBot(before, seat) &&
    // Once a turn, or a player could hold the others up for good.
    !(isRedoing && !before.games.at(-1)!.local) &&
    wanted?.kind === 'move' &&
    !wanted.automatic;
  return { ...after, redoer: undefined, undo: isAllowed ? { seat, device: by, before: before.play! } : undefined };
}

/** The move that can be taken back now. */
export function undoable(state: TableState): Undoable | undefined {
  const { undo } = state;
  const isOwn = undo && !isBot(state, undo.seat) && controller(state, undo.seat) === undo.device;
  return isOwn && !state.foul ? undo : undefined;
}

export function undo(state: TableState, { by, at }: EntryOf<'undo'>): TableState {
  const last = undoable(state);
  demand(last?.device === by && at > state.playedAt, 'stale');
  demand(last.askedAt === undefined, 'repeated');
  return { ...state, undo: { ...last, askedAt: state.length } };
}

export function grant(state: TableState, { by, at }: EntryOf<'grant'>): TableState {
  const [last, wanted] = [undoable(state), due(state)];
  demand(last?.askedAt !== undefined && at > last.askedAt && at >= state.stepAt, 'stale');
  demand(wanted?.kind === 'move' && wanted.devices[0] === by, 'forbidden');
  const { seat, before } = last;
  const asides = [...state.asides, { kind: 'undo' as const, seat, before, after: state.play! }];
  const deck = state.deck && { ...state.deck, moves: state.deck.moves.slice(0, -1) };
  return { ...withPlay(state, before), deck, asides, redoer: seat };
}
