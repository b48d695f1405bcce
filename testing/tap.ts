// A device's connections, open to a test: its `rewrite` and `overhear` change or drop what it sends and receives, and
// its `wires` send anything to another device.
import type { Entry } from '../src/log/entry.ts';
import type { Message } from '../src/net/messages.ts';
import type { Connection, Network } from '../src/net/network.ts';
import { decode, encode } from '../src/net/wire.ts';
import type { SimConnection, SimDevice } from './device.ts';
import type { Simulation } from './table.ts';

/** A broadcast is one array of bytes, so it is read once. */
const known = new WeakMap<Uint8Array, Message>();
/** A forgery that does not decode reaches the hooks as the word for its fault, which has no `t`. */
const read = (bytes: Uint8Array): Message => known.get(bytes) ?? known.set(bytes, decode(bytes) as Message).get(bytes)!;

/** The entry that a message asks to have logged. */
export const requestIn = (message: Message): Entry | undefined =>
  message.t === 'request' || message.t === 'plea' || message.t === 'roll' ? message.entry : undefined;

export function tap(connection: SimConnection, table: Simulation, device: SimDevice): Connection {
  const other = connection.node.device;
  const through = (hook: 'rewrite' | 'overhear', bytes: Uint8Array, pass: (bytes: Uint8Array) => void): void => {
    const message = device[hook] && read(bytes);
    const passed = message && device[hook]!(message, other);
    if (passed === message) pass(bytes);
    else if (passed) pass(encode(passed));
  };
  const send = (bytes: Uint8Array): void => {
    if (!known.has(bytes) && bytes[6] !== 's'.charCodeAt(0)) table.overhear(device, read(bytes));
    through('rewrite', bytes, (passed) => connection.send(passed));
  };
  const outer: Connection = { ...connection, send, close: () => connection.close() };
  connection.onClose = () => outer.onClose?.();
  connection.onMessage = (bytes: Uint8Array) => {
    device.wires.set(other, (message) => connection.send(encode(message)));
    through('overhear', bytes, (passed) => outer.onMessage?.(passed));
  };
  return outer;
}

export function tapped(network: Network, table: Simulation, device: SimDevice): Network {
  device.wires = new Map();
  return (ids, events) =>
    network(ids, { ...events, connection: (each: SimConnection) => events.connection(tap(each, table, device)) });
}
