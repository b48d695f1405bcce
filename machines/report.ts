// What `verify` says of a record that has passed its checks.
import { marksOf } from '../src/log/fairness.ts';
import { isClean } from '../src/log/record-fairness.ts';
import { displayNames } from '../src/log/name.ts';
import { seriesAt } from '../src/log/series.ts';
import type { TableState } from '../src/log/state.ts';

export interface MarkReport {
  kind: string;
  /** The seat that it is about, or -1. */
  seat: number;
  entry: number;
  /** The seats that could have gained, and the names of their devices, seated or not. */
  against: number[];
  againstNames: string[];
  /** The name of the device that it is about. */
  name: string;
  /** Only that device's word stands behind it. */
  claim: boolean;
}

export interface GameReport {
  game: string;
  format: number;
  finished: boolean;
  /** What the game's own code did wrong, if that ended it. */
  fault?: string;
  names: string[];
  scores: number[];
  rolls: number;
  /** All its people played on one device. */
  local: boolean;
  marks: MarkReport[];
  clean: boolean;
  /** `bot` is a bot's own seat, which witnesses and signs nothing. */
  seats: { bot: boolean; witnessed: number; botMoves: number; signed: boolean }[];
}

/** The latest series. Its players stand in seat order, followed by those who have left. */
export interface SeriesReport {
  names: string[];
  wins: number[];
  points: number[];
  /** How many of its games are finished. */
  games: number;
  /** The wins that take it, and the index of who has, or else null. */
  target: number | null;
  winner: number | null;
}

export interface Sound {
  ok: true;
  /** Of the last game at the table, in seat order; so far, if it is unfinished. */
  scores: number[];
  finished: boolean;
  game: string;
  names: string[];
  entries: number;
  /** Irregular but allowed events of the last game, such as a roll that a witness dropped out of. */
  marks: { kind: string; seat: number }[];
  /** Every game at the table, oldest first. */
  games: GameReport[];
  series: SeriesReport;
  clean: boolean;
}

export const namesOf = (state?: TableState): string[] => displayNames(state?.seats.map(({ name }) => name) ?? []);

function report(state: TableState, index: number): GameReport {
  const tally = state.games[index];
  const { game, format, finished, fault, scores, rolls, local, seats } = tally;
  const names = displayNames(seats.map(({ name }) => name));
  const seatOf = (device: number): number => seats.findIndex((seat) => seat.device === device);
  const formerSeatOf = (device: number): number => seats.findIndex(({ former }) => former?.includes(device));
  const nameOf = (device: number): string => names[seatOf(device)] ?? state.devices[device]?.name ?? '?';
  const marks = marksOf(state, index);
  return {
    ...{ game, format, finished, names, scores, rolls, local },
    ...(fault && { fault }),
    marks: marks.map(({ kind, device, seat, entry, against, id }) => ({
      kind,
      seat: kind === 'hint' ? seat : Math.max(seatOf(device), formerSeatOf(device)),
      name: kind === 'hint' ? names[seat] : nameOf(device),
      entry,
      against: against.map(seatOf).filter((each) => each >= 0),
      againstNames: against.map(nameOf),
      claim: id !== undefined,
    })),
    clean: isClean(tally, marks),
    seats: seats.map(({ device, witnessed, botMoves, signed }) => ({
      bot: device === null,
      witnessed,
      botMoves,
      signed,
    })),
  };
}

function seriesReport(state: TableState): SeriesReport {
  const { standings, games, target = null, winner = null } = seriesAt(state);
  return {
    names: displayNames(standings.map(({ name }) => name)),
    wins: standings.map(({ wins }) => wins),
    points: standings.map(({ points }) => points),
    ...{ games, target, winner },
  };
}

/** Marks on rolls come first. In format 1 they give the roller's seat. */
function briefMarks(state: TableState): Sound['marks'] {
  const marks = marksOf(state, Math.max(0, state.games.length - 1));
  return [...marks.filter(({ roll }) => roll !== undefined), ...marks.filter(({ roll }) => roll === undefined)].map(
    ({ kind, seat }) => ({ kind, seat }),
  );
}

export function soundReport(state: TableState): Sound {
  const names = namesOf(state);
  const reports = state.games.map((_, index) => report(state, index));
  const last = reports.at(-1) ?? { scores: names.map(() => 0), finished: false, game: state.game.id, names };
  return {
    ok: true,
    scores: last.scores,
    finished: last.finished,
    game: last.game,
    names: last.names,
    entries: state.length,
    marks: briefMarks(state),
    games: reports,
    series: seriesReport(state),
    clean: reports.every(({ clean }) => clean),
  };
}
