// Entries that say who sits where.
import { removeAt, replaceAt } from '../util/lists.ts';
import { newcomerPaidAt } from './chores.ts';
import { EMPTY_HEAD, type EntryOf, type Settings } from './entry.ts';
import type { Game, Games, OptionValue } from '../game/game.ts';
import { LIMITS } from './limits.ts';
import { withFoulMarked, type Mark } from './marks.ts';
import { interrupt, redeal, withPlay } from './play.ts';
import {
  STAND_IN_LEVEL,
  controller,
  deviceOf,
  isBot,
  need,
  seatOf,
  weight,
  withDevice,
  type Device,
  type Seat,
  type Signatures,
  type TableState,
} from './state.ts';
import { hasPlayed } from './tally.ts';
import { Violation, demand } from './violation.ts';

function gameFor(games: Games, { game: id, version = 1, variant, options = {} }: Settings): Game {
  const game = Object.hasOwn(games, id) ? games[id] : undefined;
  if (game?.version !== version) throw new Violation('malformed', -1, { game: id, version });
  const offered = new Map(Object.entries(game.options ?? {}));
  const isOffered = ([name, value]: [string, OptionValue]): unknown => offered.get(name)?.includes(value);
  demand(game.variants.includes(variant) && Object.entries(options).every(isOffered), 'malformed');
  return game;
}

export function open(
  { table, key, name, settings, version, unseated }: Omit<EntryOf<'open'>, 'version'> & { version: number },
  games: Games,
): TableState {
  return {
    table,
    format: version,
    settings,
    game: gameFor(games, settings),
    term: 0,
    length: 0,
    head: EMPTY_HEAD,
    host: 0,
    devices: [{ key, name, since: 0, last: 0, alive: 0, paidAt: 0 }],
    seats: unseated ? [] : [{ name, device: 0, level: 0 }],
    lobbyAt: 0,
    stepAt: 0,
    playedAt: 0,
    step: 0,
    point: '',
    rosters: [],
    motions: [],
    joins: 0,
    alone: false,
    rollCount: 0,
    dealCount: 0,
    decksAhead: 0,
    rolls: [],
    asides: [],
    marks: [],
    games: [],
  };
}

export function addSeat(state: TableState, seat: Seat): TableState {
  demand(!state.play, 'forbidden');
  demand(state.seats.length < state.game.seats[1], 'full');
  return { ...state, seats: [...state.seats, seat] };
}

/**
 * A new number, or else that of the device which left longest ago without having played or been marked. One that a
 * player's note names goes last. It cannot be kept for good, since a liar could name them all.
 */
function numberForNewcomer(state: TableState): number | undefined {
  const { devices, marks } = state;
  if (devices.length < LIMITS.devices) return devices.length;
  const named = new Set(marks.flatMap((mark) => (seatOf(state, mark.device) < 0 ? [] : mark.against)));
  return devices
    .map((_, device) => device)
    .filter((device) => device !== state.host && seatOf(state, device) < 0 && !hasPlayed(state, device))
    .filter((device) =>
      marks.every((mark) => mark.id !== undefined || ![mark.device, ...mark.against].includes(device)),
    )
    .sort((a, b) => +named.has(a) - +named.has(b) || devices[a].last - devices[b].last)[0];
}

/** What a device said, and what was said of it, does not pass to the next one with its number. */
const withoutClaimsOn = (marks: Mark[], device: number): Mark[] =>
  marks
    .filter((mark) => mark.device !== device)
    .map((mark) => ({ ...mark, against: mark.against.filter((other) => other !== device) }));

/** Gives a new device its number. */
export function admit(state: TableState, { key, name, at }: EntryOf<'join' | 'claim'>): TableState {
  demand(deviceOf(state, key) < 0, 'repeated');
  const device = numberForNewcomer(state);
  demand(device !== undefined && state.joins < LIMITS.joins, 'full');
  demand(at > (state.devices[device]?.last ?? 0), 'stale');
  const devices = [...state.devices];
  devices[device] = {
    key,
    name,
    since: state.length,
    last: state.length,
    alive: state.length,
    paidAt: newcomerPaidAt(state),
  } satisfies Device;
  return { ...state, devices, marks: withoutClaimsOn(state.marks, device), joins: state.joins + 1 };
}

export function join(state: TableState, entry: EntryOf<'join'>): TableState {
  const next = admit(state, entry);
  return addSeat(next, { name: entry.name, device: deviceOf(next, entry.key), level: 0 });
}

/** Sets new seats. If that passes the turn to another device or to a bot, a move under way no longer counts. */
export function reseat(state: TableState, seats: Seat[]): TableState {
  const next = { ...state, seats };
  const wanted = need(state);
  const moverIn = (table: TableState): unknown =>
    wanted?.kind === 'move' && `${controller(table, wanted.seat)} ${isBot(table, wanted.seat)}`;
  return moverIn(state) === moverIn(next) ? next : interrupt(next);
}

/** Gives a device's seats to bots. Hands that it was dealt in format 1 are lost, so their round is dealt again. */
export function handToBots(state: TableState, device: number, keepSeats: boolean, consent?: Signatures): TableState {
  const seats = state.seats.map((seat) =>
    seat.device === device ? { ...seat, level: STAND_IN_LEVEL, device: keepSeats ? device : null } : seat,
  );
  const [agreed, missedBy] = [consent?.signers, consent?.missed ?? []];
  const next = withDevice(reseat(state, seats), device, { away: true, chain: undefined, agreed, missedBy });
  const seat = seatOf(state, device);
  return state.deal?.holders.includes(device)
    ? redeal(next, { kind: 'redealt', device, seat, against: [device] })
    : next;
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
  demand(!state.play, 'forbidden');
  const game = gameFor(games, settings);
  demand(state.seats.length <= game.seats[1], 'full');
  return { ...state, settings, game };
}

/** The game begins in `finish`, once its rules have loaded. */
export function start(state: TableState): TableState {
  demand(!state.play && state.seats.length >= state.game.seats[0], 'forbidden');
  return state;
}

export function lobby(state: TableState): TableState {
  demand(state.foul || need(state)?.kind === 'over', 'forbidden');
  const devices = state.devices.map((device) => ({ ...device, claims: undefined }));
  return {
    ...interrupt(withPlay({ ...withFoulMarked(state), devices }, undefined)),
    lobbyAt: state.length + 1,
    rules: undefined,
    roll: undefined,
    deal: undefined,
    deck: undefined,
    nextDeck: undefined,
    decksAhead: 0,
    foul: undefined,
    rolls: [],
    asides: [],
    redoer: undefined,
    motions: [],
    joins: 0,
  };
}

/** Frees seats in a lobby. Their devices may sit down again. */
export function unseat(state: TableState, seats: number[]): TableState {
  const next = { ...state, seats: state.seats.filter((_, seat) => !seats.includes(seat)) };
  demand(!state.play && weight(next, state.host) > 0, 'forbidden');
  return next;
}

export function level(state: TableState, { seat, level }: EntryOf<'level'>): TableState {
  demand(!state.play && state.seats[seat]?.device === null, 'forbidden');
  return { ...state, seats: replaceAt(state.seats, seat, { ...state.seats[seat], level }) };
}

export function back(state: TableState, { by }: { by: number }): TableState {
  demand(seatOf(state, by) >= 0 && !weight(state, by), 'forbidden');
  const seats = state.seats.map((seat) => (seat.device === by ? { ...seat, level: 0 } : seat));
  const motions = state.motions.filter(({ ruling }) => ruling !== 'seat');
  return withDevice(reseat({ ...state, motions }, seats), by, { leftOut: false, benched: false });
}
