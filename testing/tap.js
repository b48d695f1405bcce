// A device's connections, open to a test: its `rewrite` and `overhear` change or drop what it sends and receives, and
// its `wires` send anything to another device.
import { decode, encode } from '../src/net/wire.ts';

/** A broadcast is one array of bytes, so it is read once. */
const known = new WeakMap();
const read = (bytes) => known.get(bytes) ?? known.set(bytes, decode(bytes)).get(bytes);

export function tap(connection, table, device) {
  const other = connection.node.device;
  const through = (hook, bytes, pass) => {
    const message = device[hook] && read(bytes);
    const passed = message && device[hook](message, other);
    if (passed === message) pass(bytes);
    else if (passed) pass(encode(passed));
  };
  const send = (bytes) => {
    if (!known.has(bytes) && bytes[6] !== 's'.charCodeAt()) table.overhear(device, read(bytes));
    through('rewrite', bytes, (passed) => connection.send(passed));
  };
  const outer = { ...connection, send, close: () => connection.close() };
  connection.onClose = () => outer.onClose?.();
  connection.onMessage = (bytes) => {
    device.wires.set(other, (message) => connection.send(encode(message)));
    through('overhear', bytes, (passed) => outer.onMessage?.(passed));
  };
  return outer;
}

export function tapped(network, table, device) {
  device.wires = new Map();
  return (ids, events) =>
    network(ids, { ...events, connection: (each) => events.connection(tap(each, table, device)) });
}
