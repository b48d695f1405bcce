// What a log amounts to, and the questions that one asks of it. States are never changed in place.
import type { DeckSpec } from '../fair/deck.ts';
import { CHAIN_LENGTH } from '../fair/dice.ts';
import type { BotView } from '../game/bot.ts';
import type { Settings, Tip } from './entry.ts';
import type { Game, Need, Rules, Snapshot } from '../game/game.ts';
import type { Foul } from './violation.ts';

export interface Chain {
  salt: string;
  /** The commitment, or the link that was revealed last. */
  tip: string;
  used: number;
}

export interface Device {
  key: string;
  /** Index of its latest entry. Its next request must have seen that one, so none can count twice. */
  last: number;
  chain?: Chain;
  away?: boolean;
  /** The table went on without it and without a majority. */
  leftOut?: boolean;
  removed?: boolean;
}

export interface Seat {
  name: string;
  /** Null for a bot's own seat. */
  device: number | null;
  /** 0 for a person, else the level of the bot that plays it. */
  level: number;
}

export interface Witness extends Chain {
  device: number;
}

export interface OpenRoll {
  seat: number;
  device: number;
  link: string;
  again: boolean;
  witnesses: Witness[];
}

export interface Roll {
  number: number;
  seat: number;
  values: number[];
  witnesses: { device: number; commitment: string; link: string | null }[];
  /** Why someone may have had a say in it. */
  mark?: 'dropped' | 'alone' | 'again';
}

export interface Deal extends DeckSpec {
  /** By device. */
  locks: Record<number, { salt: string; lock: string }>;
  keys: Record<number, { deckKey: string; entry: number }>;
  shuffles: { points: string[]; entry: number }[];
  unseals: { points: string[]; entry: number }[];
  /** Entries of the moves made with these hands. */
  moves: number[];
  challenge?: { device: number; entry: number };
}

/** Something irregular but allowed, which stays on show. */
export interface Mark {
  kind: 'withheld' | 'redealt' | 'forced' | 'hint';
  seat: number;
  entry: number;
}

export interface TableState extends Tip {
  table: string;
  host: number;
  devices: Device[];
  seats: Seat[];
  settings: Settings;
  game: Game;
  /** Both are absent in the lobby. */
  rules?: Rules;
  play?: Snapshot;
  /** Log length when the present lobby opened. No request may be older. */
  lobbyAt: number;
  /** Log length after the last step of the game. No move may be older. */
  stepAt: number;
  /** Index of the entry that last changed `play`. */
  playedAt: number;
  /** Who could witness a roll, for each log length since `stepAt` at which that changed. */
  witnessLists: { from: number; witnesses?: Witness[] }[];
  /** The players chose to roll without a second device. */
  alone: boolean;
  rollCount: number;
  dealCount: number;
  roll?: OpenRoll;
  deal?: Deal;
  /** Of the present game. */
  rolls: Roll[];
  marks: Mark[];
  foul?: Foul;
}

export const need = (state: TableState): Need | undefined =>
  state.play && !state.foul ? state.rules!.need(state.play) : undefined;

export const isOver = (state: TableState): boolean => need(state)?.kind === 'over';

export const deviceOf = (state: TableState, key: string): number =>
  state.devices.findIndex((device) => device.key === key);

export const hostKey = (state: TableState): string => state.devices[state.host].key;

/** The device that moves for a seat. A dealt hand stays with the device that it was encrypted for. */
export const controller = (state: TableState, seat: number): number =>
  state.deal?.holders[seat] ?? (state.seats[seat].level ? state.host : state.seats[seat].device!);

/** Whether a bot moves for the seat, also where its owner is back and waits for the next deal. */
export const isBot = (state: TableState, seat: number): boolean =>
  state.seats[seat].level > 0 || controller(state, seat) !== state.seats[seat].device;

/** The level of a bot that plays for a person. */
export const STAND_IN_LEVEL = 2;

export const botView = (state: TableState, seat: number, cards?: number[]): BotView => ({
  game: state.game.id,
  context: state.play!.context,
  seat,
  cards,
  level: state.seats[seat].level || STAND_IN_LEVEL,
});

/** The first seat of a device, by which it is named; -1 for none. */
export const seatOf = (state: TableState, device: number): number =>
  state.seats.findIndex((seat) => seat.device === device);

/** The devices that own a seat, in seat order. */
export const seatedDevices = (state: TableState): number[] => [
  ...new Set(state.seats.flatMap((seat) => seat.device ?? [])),
];

/** How many people play on a device: its say in who hosts. */
export const weight = (state: TableState, device: number): number =>
  state.seats.filter((seat) => seat.device === device && !seat.level).length;

export const people = (state: TableState): number => state.seats.filter((seat) => !seat.level).length;

/** Whether people play on two devices or more. */
export const isShared = (state: TableState): boolean => weight(state, state.host) < people(state);

export const hasLinks = ({ chain }: Device): boolean => !!chain && chain.used < CHAIN_LENGTH;

/** The devices present, or nothing while one of them has yet to commit. */
export function witnessesNow(state: TableState): Witness[] | undefined {
  const present = seatedDevices(state).filter((device) => !state.devices[device].away);
  if (!present.every((device) => hasLinks(state.devices[device]))) return undefined;
  return present.map((device) => ({ device, ...state.devices[device].chain! }));
}

export const enoughWitnesses = (state: TableState, count: number): boolean =>
  count > 1 || state.alone || !isShared(state);

export const withDevice = (state: TableState, index: number, change: Partial<Device>): TableState => ({
  ...state,
  devices: state.devices.map((device, at) => (at === index ? { ...device, ...change } : device)),
});

export const withMark = (state: TableState, kind: Mark['kind'], seat: number): TableState => ({
  ...state,
  marks: [...state.marks, { kind, seat, entry: state.length }],
});
