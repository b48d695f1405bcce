// Entries that say who sits where, who is present and who hosts.
import { removeAt, replaceAt, sum } from '../util/lists.ts';
import { EMPTY_HEAD, type EntryOf, type Settings } from './entry.ts';
import type { Game, Games } from '../game/game.ts';
import { LIMITS } from './limits.ts';
import { interrupt, redeal, withPlay } from './play.ts';
import {
  STAND_IN_LEVEL,
  controller,
  deviceOf,
  need,
  people,
  seatOf,
  weight,
  withDevice,
  withMark,
  type Seat,
  type TableState,
} from './state.ts';
import { demand } from './violation.ts';

function gameFor(games: Games, settings: Settings): Game {
  const game = Object.hasOwn(games, settings.game) ? games[settings.game] : undefined;
  demand(game && game.variants.includes(settings.variant), 'malformed');
  return game;
}

export function open({ table, key, name, settings }: EntryOf<'open'>, games: Games): TableState {
  return {
    table,
    settings,
    game: gameFor(games, settings),
    term: 0,
    length: 0,
    head: EMPTY_HEAD,
    host: 0,
    devices: [{ key, last: 0 }],
    seats: [{ name, device: 0, level: 0 }],
    lobbyAt: 0,
    stepAt: 0,
    playedAt: 0,
    witnessLists: [],
    alone: false,
    rollCount: 0,
    dealCount: 0,
    rolls: [],
    marks: [],
  };
}

export function addSeat(state: TableState, seat: Seat): TableState {
  demand(!state.play, 'forbidden');
  demand(state.seats.length < state.game.maxSeats, 'full');
  return { ...state, seats: [...state.seats, seat] };
}

export function join(state: TableState, { key, name }: EntryOf<'join'>): TableState {
  demand(deviceOf(state, key) < 0, 'repeated');
  demand(state.devices.length < LIMITS.devices, 'full');
  return {
    ...addSeat(state, { name, device: state.devices.length, level: 0 }),
    devices: [...state.devices, { key, last: state.length }],
  };
}

/** Sets new seats. If that takes the turn from one device to another, the first may not finish its move. */
function reseat(state: TableState, seats: Seat[]): TableState {
  const next = { ...state, seats };
  const wanted = need(state);
  return wanted?.kind === 'move' && controller(state, wanted.seat) !== controller(next, wanted.seat)
    ? interrupt(next)
    : next;
}

/** Gives a device's seats to bots. Hands that were encrypted for it are lost, so their round is dealt again. */
function handToBots(state: TableState, device: number, keepSeats: boolean): TableState {
  const seats = state.seats.map((seat) =>
    seat.device === device ? { ...seat, level: STAND_IN_LEVEL, device: keepSeats ? device : null } : seat,
  );
  const next = withDevice(reseat(state, seats), device, { away: true, chain: undefined });
  return state.deal?.holders.includes(device) ? redeal(next, 'redealt', seatOf(state, device)) : next;
}

export function remove(state: TableState, { by, seat }: EntryOf<'remove'>): TableState {
  demand(seat < state.seats.length, 'forbidden');
  const { device } = state.seats[seat];
  demand(by === state.host || by === device, 'forbidden');
  if (state.play) demand(device !== null, 'forbidden');
  const next = state.play ? handToBots(state, device!, false) : { ...state, seats: removeAt(state.seats, seat) };
  demand(weight(next, state.host) > 0, 'forbidden');
  return device !== null && device !== by && seatOf(next, device) < 0
    ? withDevice(next, device, { removed: true })
    : next;
}

export function swap(state: TableState, { seat, other }: EntryOf<'swap'>): TableState {
  const { seats } = state;
  demand(!state.play && seat < seats.length && other < seats.length, 'forbidden');
  return { ...state, seats: replaceAt(replaceAt(seats, seat, seats[other]), other, seats[seat]) };
}

export function configure(state: TableState, { settings }: EntryOf<'configure'>, games: Games): TableState {
  const game = gameFor(games, settings);
  demand(!state.play, 'forbidden');
  demand(state.seats.length <= game.maxSeats, 'full');
  return { ...state, settings, game };
}

/** The game begins in `finish`, once its rules have loaded. */
export function start(state: TableState): TableState {
  demand(!state.play && state.seats.length >= state.game.minSeats, 'forbidden');
  return state;
}

export function lobby(state: TableState): TableState {
  demand(state.foul || need(state)?.kind === 'over', 'forbidden');
  return {
    ...interrupt(withPlay(state, undefined)),
    lobbyAt: state.length + 1,
    rules: undefined,
    roll: undefined,
    deal: undefined,
    foul: undefined,
    rolls: [],
    marks: [],
  };
}

export function away(state: TableState, { device }: EntryOf<'away'>): TableState {
  demand(device !== state.host && seatOf(state, device) >= 0 && !state.devices[device].away, 'forbidden');
  return withDevice(state, device, { away: true, chain: undefined });
}

export function replace(state: TableState, { device }: EntryOf<'replace'>): TableState {
  demand(state.play && weight(state, device) > 0 && state.devices[device].away, 'forbidden');
  return handToBots(state, device, true);
}

export function back(state: TableState, { by }: EntryOf<'back'>): TableState {
  demand(seatOf(state, by) >= 0 && !weight(state, by), 'forbidden');
  const seats = state.seats.map((seat) => (seat.device === by ? { ...seat, level: 0 } : seat));
  return withDevice(reseat(state, seats), by, { leftOut: false });
}

function leaveOut(state: TableState, device: number): TableState {
  demand(device !== state.host && weight(state, device) > 0, 'votes');
  const next = state.play
    ? withMark(handToBots(state, device, true), 'forced', seatOf(state, device))
    : { ...state, seats: state.seats.filter((seat) => seat.device !== device) };
  return withDevice(next, device, { leftOut: true });
}

export function host(state: TableState, { by, at, term, votes, without }: EntryOf<'host'>): TableState {
  demand(at === state.length && term > state.term, 'stale');
  const next = without.reduce(
    leaveOut,
    withDevice(interrupt({ ...state, host: by, term, alone: false }), by, { away: false }),
  );
  const voters = [...new Set([by, ...votes.map((vote) => vote.by)])];
  demand(
    voters.every((voter) => voter < state.devices.length),
    'votes',
  );
  demand(weight(next, by) > 0 && sum(voters.map((voter) => weight(next, voter))) * 2 > people(next), 'votes');
  return next;
}
