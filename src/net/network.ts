// All that a table asks of a network.

/** A peer that reads this far behind is not reading. */
export const MAX_BUFFERED = 4 * 1024 * 1024;

/** An open, ordered channel to one browser. */
export interface Connection {
  /** The same at both ends, and different on any other connection, so that a proof made for it is useless elsewhere. */
  binding: string;
  /** The caller's end, then the answerer's. `binding` is the same two in the order that every version knows. */
  pair: string;
  outgoing: boolean;
  /** The key of the device that carries it, if it is not direct. */
  via?: string;
  send(bytes: Uint8Array): void;
  close(): void;
  onMessage?(data: unknown): void;
  onClose?(): void;
}

export interface StationEvents {
  connection(connection: Connection): void;
  /** Whether the broker can be reached, and which of the station's ids it has granted. */
  broker(up: boolean, index?: number): void;
  /** This browser has no WebRTC, so the station has stopped. */
  unsupported(): void;
  /** A browser answered a call, but no channel came of it. */
  unreachable(): void;
}

/** A presence at the broker. It keeps trying to hold one of its ids until it is closed. */
export interface Station {
  dial(id: string): void;
  /** Checks the broker's socket, which may have died unnoticed, and registers anew if it has. */
  refresh(): void;
  /** Gives up the id. Open connections stay. */
  close(): void;
}

/** Such an id is a secret of two devices, so a network shows it to the table's first broker and to nobody else. */
export const PRIVATE_ID = /^p\w{1,43}$/;

/** A station reads `ids` anew each time that it registers. */
export type Network = (ids: string[], events: StationEvents) => Station;
