// The network of the devices that this one has a line to. Each end tells the other its ids, in place of a broker.
import { LIMITS } from '../../log/limits.ts';
import type { Network, StationEvents } from '../network.ts';
import type { Line } from './line.ts';

/** Lines outlast a look at the home page. */
const KEPT = 120_000;
const MOST_LINES = 2 * (LIMITS.seats + LIMITS.watchers);

export class Nearby {
  readonly #lines = new Set<Line>();
  readonly #stations = new Map<StationEvents, string[]>();
  /** The station that has called over each line last. */
  readonly #callers = new WeakMap<Line, StationEvents>();
  #ending?: ReturnType<typeof setTimeout>;

  /** Takes a line that is open. */
  add(line: Line): void {
    if (this.#lines.size >= MOST_LINES) [...this.#lines].find(({ isIdle }) => isIdle)?.close();
    this.#lines.add(line);
    line.onNote = () => (line.closed ? this.#lines.delete(line) : this.#greet(line));
    line.onConnection = (id, connection) => {
      const called = [...this.#stations].find(([, ids]) => ids.includes(id))?.[0];
      const events = connection.outgoing ? this.#callers.get(line) : called;
      if (events) events.connection(connection);
      else connection.close();
    };
    this.#announce();
  }

  readonly network: Network = (ids, events) => {
    this.#stations.set(events, ids);
    this.#announce();
    return {
      dial: (id) => this.#lines.forEach((line) => line.heard.ids?.includes(id) && this.#dial(line, id, events)),
      refresh: () => {},
      close: () => (this.#stations.delete(events), this.#announce()),
    };
  };

  #dial(line: Line, id: string, events: StationEvents): void {
    if (line.isIdle) this.#callers.set(line, events);
    line.dial(id);
  }

  /** Whoever made a line wants to talk, so its first station calls the other end's first at once. */
  #greet(line: Line): void {
    const [[events], [id]] = [this.#stations.keys(), line.heard.ids ?? []];
    if (line.isCaller && events && id) this.#dial(line, id, events);
  }

  #announce(): void {
    const ids = [...this.#stations.values()].flat();
    for (const line of this.#lines) {
      line.tell({ ids });
      this.#greet(line);
    }
    clearTimeout(this.#ending);
    if (!ids.length) this.#ending = setTimeout(() => this.#lines.forEach((line) => line.close()), KEPT);
  }
}
