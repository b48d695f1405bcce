// A network and a clock in memory, driven by one seed.
import { setImmediate as flush } from 'node:timers/promises';
import type { Clock } from '../src/net/clock.ts';
import type { Network, StationEvents } from '../src/net/network.ts';
import type { Random } from '../src/util/random.ts';
import type { SimConnection, SimDevice, SimNode } from './device.ts';

interface Scheduled {
  time: number;
  task(): unknown;
  /** The task waits while this node is frozen, and dies with it. */
  node?: SimNode;
  cancelled?: boolean;
}

interface SimStation {
  node: SimNode;
  events: StationEvents;
  id?: string;
  closed?: boolean;
}

interface Wire {
  nodes: [SimNode, SimNode];
  broken: boolean;
}

const MOST_AT_ONCE = 100_000;

export class World {
  readonly random: Random;
  /** The mean milliseconds that a message takes. */
  delay: number;
  now = 0;
  connections = new Set<Wire>();
  /** Devices in different groups cannot reach each other. */
  groups = new Map<SimDevice, unknown>();
  /** Pairs of devices that cannot reach each other, though both reach the rest. */
  cuts: SimDevice[][] = [];
  /** What went wrong outside of `run`, which then throws it. */
  errors: unknown[] = [];
  #events: Scheduled[] = [];
  #ids = new Map<string, SimStation>();
  #serial = 0;

  constructor(random: Random) {
    this.random = random;
    this.delay = 5 + random() * 150;
  }

  at(time: number, task: () => unknown, node?: SimNode): Scheduled {
    const event = { time, task, node };
    let index = this.#events.length;
    while (index && this.#events[index - 1].time <= time) index--;
    this.#events.splice(index, 0, event);
    return event;
  }

  /** Runs until `done()` holds or `limit` milliseconds have passed; says which. */
  async run(limit: number, done: () => unknown = () => false): Promise<boolean> {
    const end = this.now + limit;
    let atOnce = 0;
    await flush();
    while (this.#events.length && this.#events.at(-1)!.time <= end) {
      const event = this.#events.pop()!;
      if (event.cancelled || event.node?.dead) continue;
      atOnce = event.time > this.now ? 0 : atOnce + 1;
      if (atOnce > MOST_AT_ONCE) throw new Error('Timers set each other off without end, and no time passes');
      this.now = Math.max(this.now, event.time);
      if (event.node && this.isFrozen(event.node))
        this.at(event.node.frozenUntil!, () => event.cancelled || event.task(), event.node);
      else event.task();
      await flush();
      if (this.errors.length) throw this.errors[0];
      if (done()) return true;
    }
    this.now = end;
    return false;
  }

  clock(node: SimNode): Clock {
    return {
      now: () => this.now,
      setTimeout: (task, delay) => this.at(this.now + delay, task, node),
      clearTimeout: (event?: Scheduled) => event && (event.cancelled = true),
    };
  }

  isFrozen({ frozenUntil = 0 }: SimNode): boolean {
    return frozenUntil > this.now;
  }

  #connected = (a: SimNode, b: SimNode): boolean =>
    !a.dead &&
    !b.dead &&
    this.groups.get(a.device) === this.groups.get(b.device) &&
    !this.cuts.some((pair) => pair.includes(a.device) && pair.includes(b.device));
  #later = (task: () => void, node: SimNode, trips = 1): Scheduled =>
    this.at(this.now + this.delay * trips * (0.5 + this.random()), task, node);

  /** Like the real broker, this keeps the id of a node that vanished for 90 s. */
  network(node: SimNode): Network {
    return (ids, events) => {
      const station: SimStation = { node, events };
      const register = (): void => {
        if (station.closed) return;
        const id = ids.find((id) => !this.#ids.has(id) || (this.#ids.get(id)!.node.idsFreeAt ?? Infinity) <= this.now);
        if (id) this.#ids.set((station.id = id), station);
        else this.at(this.now + 2000, register, node);
        events.broker(!!id, id ? ids.indexOf(id) : undefined);
      };
      this.#later(register, node);
      return {
        dial: (id) => this.#later(() => this.#call(station, this.#ids.get(id)), node, 4),
        refresh() {},
        close: () => {
          station.closed = true;
          if (!node.dead && station.id && this.#ids.get(station.id) === station) this.#ids.delete(station.id);
        },
      };
    };
  }

  #call(from: SimStation, to: SimStation | undefined): void {
    if (!to || from.closed || this.isFrozen(to.node) || !this.#connected(from.node, to.node)) return;
    const binding = `connection ${this.#serial++}`;
    const wire: Wire = { nodes: [from.node, to.node], broken: false };
    const ends: SimConnection[] = [0, 1].map((side) => {
      let due = 0;
      const deliver = (task: () => void): void => {
        // Channels are reliable and ordered: once one message is lost, nothing more arrives.
        wire.broken ||= !this.#connected(...wire.nodes);
        if (!wire.broken)
          this.at((due = Math.max(due, this.now + this.delay * (0.5 + this.random()))), task, wire.nodes[1 - side]);
      };
      return {
        binding,
        pair: binding,
        node: wire.nodes[1 - side],
        outgoing: side === 0,
        send: (bytes) => deliver(() => ends[1 - side].onMessage?.(bytes)),
        close: () => {
          deliver(() => ends[1 - side].onClose?.());
          wire.broken = true;
          this.connections.delete(wire);
        },
      };
    });
    this.connections.add(wire);
    to.events.connection(ends[1]);
    from.events.connection(ends[0]);
  }
}
