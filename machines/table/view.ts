// What a session shows of itself. Components render this and nothing else.
import type { Body } from '../../src/log/entry.ts';
import type { TableState } from '../../src/log/state.ts';
import type { Foul, Reason } from '../../src/log/violation.ts';
import type { Goodbye } from '../../src/net/messages.ts';
import type { StorageFault } from '../../src/log/table-store.ts';

/** Something that happened, which the table outlives. `seat` is -1 for a device without one. */
export type Notice =
  | { kind: 'refused'; seat: number; reason: Reason }
  | { kind: 'dropped-peer'; seat: number; why: Goodbye }
  | { kind: 'dropped-entries'; count: number }
  | { kind: 'new-host'; seat: number }
  | { kind: 'not-done'; reason: Reason }
  | { kind: 'storage'; fault: StorageFault };

/** Why the session has stopped for good. */
export type Ending =
  | { kind: 'foul'; foul: Foul }
  | { kind: 'taken' }
  | { kind: 'newer' }
  | { kind: 'dismissed'; why: Goodbye }
  | { kind: 'crashed'; message: string };

/** Why nobody can be reached. The session keeps trying. */
export type Trouble = 'broker' | 'ice' | 'no-host';

export interface ChatLine {
  /** Absent for a watcher, who has `name`. */
  seat?: number;
  name?: string;
  text: string;
}

export interface TableView {
  state?: TableState;
  /** This device's index in the log, or -1. */
  me: number;
  role: 'opening' | 'hosting' | 'following' | 'recovering' | 'stopped';
  online: boolean;
  /** Devices in touch, this one included. */
  present: number[];
  /** Devices that a majority waits for. */
  missing: number[];
  /** This device may take the table on without them. */
  mayGoOn: boolean;
  /** What the player has asked for and the log does not yet show. */
  asked: Body[];
  /** By seat: the dealt cards, where this device holds them. */
  hands: (number[] | undefined)[];
  /** What the acting player has marked so far, such as the dice to keep. */
  marked?: number[];
  watchers: { key: string; name?: string }[];
  chat: ChatLine[];
  notices: Notice[];
  trouble?: Trouble;
  ending?: Ending;
}
