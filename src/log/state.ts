// What a log amounts to, and the questions that one asks of it. States are never changed in place.
import type { Deck, Split } from '../fair/deck.ts';
import { CHAIN_LENGTH } from '../fair/dice.ts';
import type { DeckSpec } from '../fair/v1/deck.ts';
import type { BotView } from '../game/bot.ts';
import type { OwedTask } from './cards/tasks.ts';
import type { Due } from './due.ts';
import type { Ruling, Settings, Tip } from './entry.ts';
import type { Mark } from './marks.ts';
import type { Tally } from './tally.ts';
import type { Game, TableNeed, Rules, Snapshot } from '../game/game.ts';
import type { Foul } from './violation.ts';

export interface Chain {
  salt: string;
  /** The commitment, or the link that was revealed last. */
  tip: string;
  used: number;
}

export interface Device {
  key: string;
  /** The name under which it first sat down. */
  name: string;
  /** Index of the entry with which it came. Before that, its number may have meant another device. */
  since: number;
  /** Index of its latest entry. Its next request must have seen that one, so none can count twice. */
  last: number;
  /** Index of its latest commitment or move. A ruling on its absence must have seen that one. */
  alive: number;
  /** The step of the table at which it will have paid off its chores. */
  paidAt: number;
  /** Index of the entry with which it last ceased to host. */
  hostedUntil?: number;
  chain?: Chain;
  away?: boolean;
  /** It is away by its own signature, and has not committed since. */
  steppedOut?: boolean;
  /** The table went on without it and without a majority. */
  leftOut?: boolean;
  /** A bot took its seats while it was present, so only its player can ask for them back. */
  benched?: boolean;
  /** The others have given its seats to bots before. */
  replaced?: boolean;
  removed?: boolean;
  /** Who has signed for bots to play for it. Absent where it left by its own signature. */
  agreed?: number[];
  /** Those of them who did so only because they missed it. */
  missedBy?: number[];
  /** The seat that it has asked to take over from a bot, and the name that it would bear there. */
  claims?: { seat: number; name: string };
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
  witnesses: Witness[];
  /** The witnesses that it may be finished without. */
  excused: number[];
  /** The witnesses that had left by the time it was logged. Its roller may have known that. */
  gone: number[];
  /** The digest that the roller signed, which tells this roll from any other. */
  request: string;
  /** In format 1: its roller had asked for it before. */
  again?: boolean;
}

export interface Testimony extends Witness {
  link: string | null;
  /** The link, where it came after the roll. */
  late?: string;
  /** Its device vouches for this very request. */
  signed: boolean;
}

export interface Roll {
  number: number;
  seat: number;
  device: number;
  request: string;
  sides: number[];
  values: number[];
  /** What all links would have given, once the late ones are in. */
  otherwise?: number[];
  witnesses: Testimony[];
  /** Why someone may have had a say in it. */
  mark?: 'dropped' | 'alone' | 'again';
}

/** From a length of the log on: the device whose move it is, and who witnesses a roll, if one can be made. */
export interface Roster {
  from: number;
  mover?: number;
  witnesses?: Witness[];
}

export interface Signatures {
  signers: number[];
  /** The signers who signed only because they missed the device. */
  missed: number[];
}

/** A ruling that some devices have signed, but not yet enough. */
export interface Motion extends Signatures {
  ruling: Ruling;
  device: number;
}

/** The last move, while its author may take it back. */
export interface Undoable {
  seat: number;
  device: number;
  before: Snapshot;
  /** Index of the entry that asked for that. */
  askedAt?: number;
}

/** What a game's own story lacks: a move that was taken back, or one that a bot made for a person. */
export interface Aside {
  kind: 'undo' | 'bot' | 'timer';
  seat: number;
  /** The game before and after that move. */
  before: Snapshot;
  after: Snapshot;
}

export interface LoggedDeck extends Deck {
  /** A step must have seen the log up to this length. */
  since: number;
  /** Index of the entry from which the dealers may give away what opens it. */
  fixedAt?: number;
  /** The step of the game that asked for the latest draws. */
  askedAt?: number;
  splits: Record<number, Split & { entry: number }>;
  /** The moves made with its hands. */
  moves: { entry: number; device: number }[];
}

/** A deal of format 1. */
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

export interface TableState extends Tip {
  table: string;
  /** The format that the next entry is in, unless it is the one that moves on from format 1. */
  format: number;
  host: number;
  devices: Device[];
  seats: Seat[];
  settings: Settings;
  game: Game;
  /** Both are absent in the lobby. */
  rules?: Rules;
  play?: Snapshot;
  /** Set from the table's first game on. */
  moveRules?: typeof import('./move-rules.ts');
  /** Log length when the present lobby opened. No request may be older. */
  lobbyAt: number;
  /** Log length after the latest `start` in format 2. */
  startAt?: number;
  /** Log length after the last step of the game, or the lobby's last renumbering of seats. No move may be older. */
  stepAt: number;
  /** Index of the entry that last changed `play`. */
  playedAt: number;
  /** Rises with each change of `play`. */
  step: number;
  /** Tells this position of the game from any other, wherever in the log it stands. */
  point: string;
  /** Since `stepAt`, oldest first. */
  rosters: Roster[];
  motions: Motion[];
  /** Newcomers to the present lobby and its game. */
  joins: number;
  /** The lobby is only a stop on the way to the next game. */
  rematching?: boolean;
  /** The table lets no new device in, or only those whose invite has this pass. */
  locked?: boolean;
  pass?: string;
  undo?: Undoable;
  /** The seat that has yet to replace a move which it took back. */
  redoer?: number;
  /** The players chose to roll without a second device. */
  alone: boolean;
  rollCount: number;
  dealCount: number;
  roll?: OpenRoll;
  deal?: Deal;
  /** The deck in play, and the one that is shuffled ahead. */
  deck?: LoggedDeck;
  nextDeck?: LoggedDeck;
  /** Decks begun since the last deal. */
  decksAhead: number;
  /** These are set once a game with cards needs them, and `cardRules` keeps the rest up to date. */
  cardRules?: typeof import('./cards/rules.ts');
  tasks?: OwedTask[];
  cardsDue?: Due;
  /** Changes whenever cards have been dealt. Absent where there are no hands. */
  dealt?: string;
  /** By seat, as the last round has shown them. */
  lastHands?: { number: number; hands: number[][] };
  /** Of the present game. */
  rolls: Roll[];
  asides: Aside[];
  /** Of all games at the table. */
  marks: Mark[];
  games: Tally[];
  foul?: Foul;
}

export const need = (state: TableState): TableNeed | undefined =>
  state.play && !state.foul ? state.rules!.need(state.play) : undefined;

export const isOver = (state: TableState): boolean => need(state)?.kind === 'over';

export const deviceOf = (state: TableState, key: string): number =>
  state.devices.findIndex((device) => device.key === key);

export const hostKey = (state: TableState): string => state.devices[state.host].key;

/** The device that moves for a seat. A dealt hand stays with the device that it was dealt to, or with its heir. */
export function controller(state: TableState, seat: number): number {
  const { deal, deck, seats, host } = state;
  if (!deck) return deal?.holders[seat] ?? (seats[seat].level ? host : seats[seat].device!);
  const holder = deck.holders[seat];
  return [holder, deck.handovers[holder]?.heir].find((device) => weight(state, device) > 0) ?? host;
}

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

const seatings = new WeakMap<Seat[], { seated: number[]; playing: number[] }>();

function seatingOf(state: TableState): { seated: number[]; playing: number[] } {
  if (!seatings.has(state.seats)) {
    const seated = [...new Set(state.seats.flatMap((seat) => seat.device ?? []))];
    seatings.set(state.seats, { seated, playing: seated.filter((device) => weight(state, device) > 0) });
  }
  return seatings.get(state.seats)!;
}

/** The devices that own a seat, in seat order. */
export const seatedDevices = (state: TableState): readonly number[] => seatingOf(state).seated;

/** How many people play on a device: with none, it signs no ruling and cannot host. */
export const weight = (state: TableState, device: number): number =>
  state.seats.filter((seat) => seat.device === device && !seat.level).length;

export const people = (state: TableState): number => state.seats.filter((seat) => !seat.level).length;

/** Whether people play on two devices or more. */
export const isShared = (state: TableState): boolean => weight(state, state.host) < people(state);

/** The witnesses of a roll but its roller. */
export const othersOf = (roll: OpenRoll): Witness[] => roll.witnesses.filter(({ device }) => device !== roll.device);

export const hasLinks = ({ chain }: Pick<Device, 'chain'>): boolean => !!chain && chain.used < CHAIN_LENGTH;

/** The devices with people on them, in seat order. */
export const playingDevices = (state: TableState): readonly number[] => seatingOf(state).playing;

/** Those of them that are not away. They witness rolls and sign rulings. */
export const devicesIn = (state: TableState): number[] =>
  playingDevices(state).filter((device) => !state.devices[device].away);

/**
 * Whether these devices can elect a host. One that is away counts only if it is among them, or is the host. So does one
 * that a bot plays for, or a host could keep it from returning.
 */
export function isMajority(state: TableState, devices: number[]): boolean {
  const electors = seatedDevices(state).filter(
    (device) =>
      devices.includes(device) || (weight(state, device) && (!state.devices[device].away || device === state.host)),
  );
  return electors.filter((device) => devices.includes(device)).length * 2 > electors.length;
}

export const withDevice = (state: TableState, index: number, change: Partial<Device>): TableState => ({
  ...state,
  devices: state.devices.map((device, at) => (at === index ? { ...device, ...change } : device)),
});
