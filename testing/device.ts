// A simulated device, and one run of it.
import type { Services } from '../machines/table/ports.ts';
import type { Session } from '../machines/table/session.ts';
import type { TableView } from '../machines/table/view.ts';
import type { Message } from '../src/net/messages.ts';
import type { Connection } from '../src/net/network.ts';
import type { Cheater } from './cheater.ts';
import { memoryStore, type MemoryStore } from './memory-store.ts';

/** Gives the message to pass on in this one's place, or nothing. */
export type Filter = (message: Message, other: SimDevice) => Message | false | undefined;

/** A device from one boot until it is killed. */
export interface SimNode {
  device: SimDevice;
  dead?: boolean;
  frozenUntil?: number;
  /** When the broker lets go of a dead node's ids. */
  idsFreeAt?: number;
}

export interface SimConnection extends Connection {
  /** At the other end. */
  node: SimNode;
  onMessage?(bytes: Uint8Array): void;
}

export class SimDevice {
  index: number;
  readonly store: MemoryStore = memoryStore();
  /** These are absent until it has booted. */
  declare node: SimNode;
  declare services: Services;
  declare session: Session;
  declare view: TableView;
  declare key: string;
  declare wires: Map<SimDevice, (message: Message) => void>;
  /** It takes no seat. */
  declare watches?: boolean;
  /** Its player makes no move. */
  declare idle?: boolean;
  /** It never boots again. */
  declare isGone?: boolean;
  /** A cheater's friend counts as altered, but has no tricks of its own. */
  declare cheater?: Pick<Cheater, 'relent'> & Partial<Cheater>;
  declare rewrite?: Filter;
  declare overhear?: Filter;
  /** The step that its player has been looking at, since when, and when they last took a way out. */
  declare step?: number;
  declare waitsSince?: number;
  declare lastWay?: number;

  constructor(index: number) {
    this.index = index;
  }
}
