// What a table needs of pairing, loaded with its first line.
import type { Brokers } from '../../src/net/brokers.ts';
import type { Line } from '../../src/net/nearby/line.ts';
import { Nearby } from '../../src/net/nearby/nearby.ts';
import { Shortcuts } from '../../src/net/nearby/shortcuts.ts';
import { DEFAULT_ICE_SERVERS, type IceServer, type Route } from '../../src/net/route.ts';

/** A device that knows that it is offline waits for no server. */
export const iceServersOf = ({ iceServers = DEFAULT_ICE_SERVERS }: Route): IceServer[] =>
  navigator.onLine ? iceServers : [];

export interface Lines {
  add(line: Line): void;
  shortcuts(key: string, send: (key: string, code: string) => void): Shortcuts;
}

/** Adds the table's lines to its brokers. `kept` holds them by table, from one stay to the next. */
export function linesOf(kept: Map<string, Nearby>, table: string, brokers: Brokers, route: Route): Lines {
  const nearby = kept.get(table) ?? new Nearby();
  const add = (line: Line): void => nearby.add(line);
  kept.set(table, nearby);
  brokers.include(nearby.network);
  return {
    add,
    shortcuts: (key, send) => new Shortcuts({ key, send, iceServers: () => iceServersOf(route), opened: add }),
  };
}
