// Marks: what was irregular but allowed. Each belongs to one game, for as long as its history stands.
import { FORMAT_VERSION, type DOUBTS } from './entry.ts';
import { isOver, seatOf, type TableState } from './state.ts';
import type { Foul, Reason } from './violation.ts';

export interface Mark {
  kind:
    | 'dropped'
    | 'alone'
    | 'again'
    | 'withheld'
    | 'redealt'
    | 'forced'
    | 'reseated'
    | 'foul'
    | 'hint'
    | (typeof DOUBTS)[number];
  game: number;
  entry: number;
  /** The device that it is about, and its seat at the time, or -1. */
  device: number;
  seat: number;
  /** The devices that could have gained. */
  against: number[];
  /** The number of the roll. */
  roll?: number;
  /** Set where the mark is only what `device` says, and tells its notes apart. */
  id?: number;
  reason?: Reason;
}

/** The game on the table. In the lobby, that is the coming one. */
export const presentGame = (state: TableState): number => state.games.length - (state.play ? 1 : 0);

/** What happens after a game has ended cannot spoil it, and counts against the next. */
export const gameAtStake = (state: TableState): number =>
  state.foul || isOver(state) ? state.games.length : presentGame(state);

export type Marking = Pick<Mark, 'kind' | 'device' | 'against'> & Partial<Mark>;

export const markOf = (state: TableState, marking: Marking): Mark => ({
  game: gameAtStake(state),
  entry: state.length,
  seat: seatOf(state, marking.device),
  ...marking,
});

/** A foul stays with its game and with the one that replaces it, or it would be a way to be dealt again unseen. */
export function withFoulMarked(state: TableState): TableState {
  if (!state.foul || state.format < FORMAT_VERSION) return state;
  const { device, reason } = state.foul as Foul & { device: number };
  const marks = [presentGame(state), gameAtStake(state)].map((game) =>
    markOf(state, { kind: 'foul', game, device, reason, against: [device] }),
  );
  return { ...state, marks: [...state.marks, ...marks] };
}

export const withMark = (state: TableState, marking: Marking): TableState => ({
  ...state,
  marks: [...state.marks, markOf(state, marking)],
});

/** These devices, and the hosts since any of them last did its part. A host can make it look as if one had not answered. */
export function withHosts({ devices, host }: TableState, missing: number[]): number[] {
  const since = Math.min(...missing.map((device) => devices[device].alive));
  const former = devices.flatMap(({ hostedUntil = -1 }, device) => (hostedUntil > since ? device : []));
  return [...new Set([...missing, ...former, host])];
}

export interface LastGame {
  botMoves: number;
  isMarked: boolean;
}

/** The game before the present one, if a bot moved for this device in it. Others can finish one unseen, and start the next. */
export function lastGameWithBot(state: TableState, device: number): LastGame | undefined {
  const game = presentGame(state) - 1;
  const seats = state.games[game]?.seats.filter((seat) => seat.device === device) ?? [];
  const botMoves = seats.reduce((sum, seat) => sum + seat.botMoves, 0);
  const isMarked = state.marks.some((mark) => mark.game === game && mark.kind !== 'hint');
  return botMoves ? { botMoves, isMarked } : undefined;
}
