// What is kept of every game at a table: who played, what each witnessed, and the result.
import { replaceAt } from '../util/lists.ts';
import { isOver, isShared, type Roll, type TableState } from './state.ts';

export interface SeatTally {
  name: string;
  /** Null for a bot's own seat. */
  device: number | null;
  witnessed: number;
  /** Moves that a bot made for the person. */
  botMoves: number;
  /** Deals from a deck that its device did not shuffle. */
  unshuffled: number;
  /** Its device has signed the result. */
  signed: boolean;
  /** The devices that had the seat before it was given to this one. */
  former?: number[];
}

export interface Tally {
  game: string;
  /** The log's length when its lobby opened. */
  lobbyAt: number;
  /** The format in which it began. */
  format: number;
  /** All its people played on one device. */
  local: boolean;
  finished: boolean;
  /** What the game's own code did wrong, if that ended it. */
  fault?: string;
  scores: number[];
  places: number[];
  /** The wins that took the series when it was played. */
  target?: number;
  rolls: number;
  seats: SeatTally[];
}

export function openTally(state: TableState): TableState {
  const seats = state.seats.map(({ name, device }) => ({
    name,
    device,
    witnessed: 0,
    botMoves: 0,
    unshuffled: 0,
    signed: false,
  }));
  // A seat that a bot has taken over is still a person's.
  const local = !isShared(state) && seats.every(({ device }) => device === null || device === state.host);
  const {
    format,
    lobbyAt,
    settings: { game, target },
  } = state;
  const tally = { game, lobbyAt, format, target, local, finished: false, scores: [], places: [], rolls: 0, seats };
  return { ...state, games: [...state.games, tally] };
}

const change = (state: TableState, game: number, how: (tally: Tally) => Partial<Tally>): TableState => ({
  ...state,
  games: replaceAt(state.games, game, { ...state.games[game], ...how(state.games[game]) }),
});

const changeSeats = (
  state: TableState,
  game: number,
  how: (seat: SeatTally, index: number) => Partial<SeatTally> | false,
): TableState =>
  change(state, game, ({ seats }) => ({ seats: seats.map((seat, index) => ({ ...seat, ...how(seat, index) })) }));

export const hasPlayed = (state: TableState, device: number): boolean =>
  state.games.some(({ seats }) => seats.some((seat) => seat.device === device || seat.former?.includes(device)));

export const isPersonsSeat = (state: TableState, seat: number): boolean =>
  state.games.at(-1)!.seats[seat].device !== null;

export const countBotMove = (state: TableState, seat: number): TableState =>
  changeSeats(state, state.games.length - 1, ({ botMoves }, index) => index === seat && { botMoves: botMoves + 1 });

export function countRoll(state: TableState, { witnesses }: Roll): TableState {
  const game = state.games.length - 1;
  return changeSeats(
    change(state, game, ({ rolls }) => ({ rolls: rolls + 1 })),
    game,
    (seat) =>
      witnesses.some(({ device, signed }) => device === seat.device && signed) && { witnessed: seat.witnessed + 1 },
  );
}

export const countDeal = (state: TableState, dealers: number[]): TableState =>
  changeSeats(
    state,
    state.games.length - 1,
    ({ device, unshuffled }) => device !== null && !dealers.includes(device) && { unshuffled: unshuffled + 1 },
  );

export const countSignature = (state: TableState, game: number, device: number): TableState =>
  changeSeats(state, game, (seat) => seat.device === device && { signed: true });

/** Brings the scores of the game on the table up to date. */
export const withScores = (state: TableState): TableState =>
  state.play
    ? change(state, state.games.length - 1, () => ({
        scores: state.rules!.scores(state.play!),
        places: state.rules!.places(state.play!),
        fault: state.rules!.fault?.(state.play!),
        finished: isOver(state) && !state.rules!.fault?.(state.play!),
      }))
    : state;

/** The finished games whose result this device has yet to sign. */
export const unsignedGames = (state: TableState, device: number): number[] =>
  state.games.flatMap(({ finished, format, seats }, game) =>
    finished && format > 1 && seats.some((seat) => seat.device === device && !seat.signed) ? game : [],
  );
