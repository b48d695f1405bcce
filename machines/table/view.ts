// What a session shows of itself.
import type { SnapshotFrom } from 'xstate';
import type { Body } from '../../src/log/entry.ts';
import type { LastGame } from '../../src/log/marks.ts';
import { deviceOf, hostKey, playingDevices, type TableState } from '../../src/log/state.ts';
import type { OwnNotes } from '../../src/log/own-notes.ts';
import type { NamedGame, Reason } from '../../src/log/violation.ts';
import type { Invite } from '../../src/net/invite.ts';
import type { SeatLinkFault } from '../../src/net/seat-link.ts';
import type { Goodbye } from '../../src/net/messages.ts';
import type { StorageFault } from '../../src/log/table-store.ts';
import { askedOf } from './intents.ts';
import { keysInTouch, mayGoOn, seatOfKey, type Wishes } from './situation.ts';
import type { tableChart } from './table.ts';

/** Something that happened, which the table outlives. `seat` is -1 for a device without one. */
export type Notice =
  | { kind: 'refused'; seat: number; reason: Reason }
  | { kind: 'dropped-peer'; seat: number; why: Goodbye }
  | { kind: 'dropped-entries'; count: number }
  | { kind: 'overruled'; seat: number }
  | { kind: 'inherited' }
  | ({ kind: 'last-game' } & LastGame)
  | { kind: 'new-host'; seat: number }
  | { kind: 'not-done'; reason: Reason }
  | { kind: 'storage'; fault: StorageFault };

/** Why the session has stopped for good. */
export type Ending =
  | { kind: 'taken' }
  | { kind: 'newer' }
  | { kind: 'game'; lacks: NamedGame }
  | { kind: 'dismissed'; why: Goodbye }
  | { kind: 'crashed'; message: string }
  /** Its seat has gone to another device, or the seat of its link has not come. */
  | { kind: 'moved'; arrived: boolean }
  | { kind: 'seat-link'; fault: SeatLinkFault };

/** Why nobody can be reached. The session keeps trying. */
export type Trouble = 'no-webrtc' | 'broker' | 'ice' | 'no-host' | 'newer' | 'older';

export interface ChatLine {
  name: string;
  text: string;
  watching: boolean;
  /** From before this page loaded. */
  old?: boolean;
}

export interface TableView {
  /** The log, and on top of it a roll whose links are all in. */
  state?: TableState;
  /** What this device knows beside the log. */
  own: Pick<OwnNotes, 'doubts' | 'forgotten' | 'inherited'>;
  /** This device's index in the log, or -1. */
  me: number;
  role: 'opening' | 'hosting' | 'following' | 'recovering' | 'stopped';
  online: boolean;
  /** With the brokers that the table uses now. */
  invite: Invite;
  /** Devices in touch, this one included. */
  present: number[];
  /** Devices with people on them that this one has listened for in vain. */
  silent: number[];
  /** Devices that a majority waits for. */
  missing: number[];
  /** Devices that have kept this one waiting for too long, and those whose links a roll waits for. */
  late: number[];
  owing: number[];
  /** Devices that have used much of the time for which the game has stood still. */
  stalling: number[];
  /** This device may take the table on without them. */
  mayGoOn: boolean;
  /** What the player has asked for and the log does not yet show. */
  asked: Body[];
  /** A move is on its way into the log. The screen may already show its dice. */
  isMoving: boolean;
  /** By seat: the dealt cards, where this device holds them. */
  hands: (number[] | undefined)[];
  /** What the acting player has selected so far, such as the dice to keep. */
  selected?: number[];
  /** When a bot will move for this device's player, by the session's clock. */
  turnEnds?: number;
  /** This device's key, followed by those of the devices that it is connected to. */
  keys: string[];
  /** Those of them, this one aside, that have no seat. */
  watchers: string[];
  wishes: Wishes;
  /** The secret of the link that takes this device's seat elsewhere. */
  seatLink?: string;
  chat: ChatLine[];
  notices: Notice[];
  trouble?: Trouble;
  /** The table plays a game that this page does not have. */
  lacks?: NamedGame;
  ending?: Ending;
}

type TableSnapshot = SnapshotFrom<typeof tableChart>;

function roleOf({ value }: TableSnapshot): TableView['role'] {
  if (typeof value === 'string') return 'stopped';
  if (value.running === 'opening') return 'opening';
  const { role } = value.running.open;
  return role === 'hosting' || role === 'following' ? role : 'recovering';
}

function troubleOf(table: TableSnapshot): Trouble | undefined {
  const { mesh } = table.context.ports;
  const { state } = table.context.situation;
  if (!mesh.online) return undefined;
  if (mesh.lacksWebRtc) return 'no-webrtc';
  const waiting = roleOf(table) === 'recovering';
  if (waiting && mesh.otherVersion) return mesh.otherVersion;
  if (mesh.brokerUp === false && (waiting || !state?.play)) return 'broker';
  if (waiting && mesh.unreachable) return 'ice';
  return !state && table.matches({ running: { open: { role: { recovering: 'overdue' } } } }) ? 'no-host' : undefined;
}

export function viewOf(table: TableSnapshot, invite: Invite): TableView {
  const { ports, situation, notices, ending } = table.context;
  const { state, me, heard, reached, missing, late, passedOver, patient, hands, key, wishes, turnEnds } = situation;
  const request = table.children.request?.getSnapshot().context;
  const asked = request ? askedOf(ports, request.intents, request.pending) : [];
  const isMoving = !!ports.rolling.call || asked.some(({ type }) => type === 'move');
  const role = roleOf(table);
  const keys = keysInTouch(situation);
  const { doubts, forgotten, inherited } = ports.replica.ownNotes;
  return {
    state: (!ending && ports.rolling.ahead) || state,
    own: { doubts, forgotten, inherited },
    late:
      state && (ports.rolling.call || role === 'recovering') && passedOver.includes(hostKey(state))
        ? [...late, state.host]
        : late,
    silent: state && !patient ? playingDevices(state).filter((device) => !reached.includes(device)) : [],
    stalling: ports.rolling.call ? [] : situation.stalling,
    owing: ports.rolling.owing ?? [],
    me,
    role,
    notices,
    ending,
    missing: missing.filter((device) => device !== me),
    hands,
    online: ports.mesh.online,
    invite,
    present: state ? [me, ...heard.map(({ key }) => deviceOf(state, key))].filter((device) => device >= 0) : [],
    mayGoOn: mayGoOn(situation),
    asked,
    isMoving,
    selected: ports.talk?.selected,
    keys,
    watchers: keys.filter((other) => other !== key && seatOfKey(state, other) < 0),
    wishes,
    turnEnds: isMoving ? undefined : turnEnds,
    chat: ports.talk?.chat ?? [],
    trouble: troubleOf(table),
    lacks: situation.lacks?.head === state?.head ? situation.lacks : undefined,
  };
}
