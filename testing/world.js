// A network and a clock in memory, driven by one seed.
import { setImmediate as flush } from 'node:timers/promises';

export class World {
  now = 0;
  connections = new Set();
  /** Devices in different groups cannot reach each other. */
  groups = new Map();
  /** Pairs of devices that cannot reach each other, though both reach the rest. */
  cuts = [];
  /** What went wrong outside of `run`, which then throws it. */
  errors = [];
  #events = [];
  #ids = new Map();
  #serial = 0;

  constructor(random) {
    this.random = random;
    this.delay = 5 + random() * 150;
  }

  at(time, task, node) {
    const event = { time, task, node };
    let index = this.#events.length;
    while (index && this.#events[index - 1].time <= time) index--;
    this.#events.splice(index, 0, event);
    return event;
  }

  /** Runs until `done()` holds or `limit` milliseconds have passed; says which. */
  async run(limit, done = () => false) {
    const end = this.now + limit;
    await flush();
    while (this.#events.at(-1)?.time <= end) {
      const event = this.#events.pop();
      if (event.cancelled || event.node?.dead) continue;
      this.now = Math.max(this.now, event.time);
      if (event.node?.frozenUntil > this.now)
        this.at(event.node.frozenUntil, () => event.cancelled || event.task(), event.node);
      else event.task();
      await flush();
      if (this.errors.length) throw this.errors[0];
      if (done()) return true;
    }
    this.now = end;
    return false;
  }

  clock(node) {
    return {
      now: () => this.now,
      setTimeout: (task, delay) => this.at(this.now + delay, task, node),
      clearTimeout: (event) => event && (event.cancelled = true),
    };
  }

  #connected = (a, b) =>
    !a.dead &&
    !b.dead &&
    this.groups.get(a.device) === this.groups.get(b.device) &&
    !this.cuts.some((pair) => pair.includes(a.device) && pair.includes(b.device));
  #later = (task, node, trips = 1) => this.at(this.now + this.delay * trips * (0.5 + this.random()), task, node);

  /** Like the real broker, this keeps the id of a node that vanished for 90 s. */
  network(node) {
    return (ids, events) => {
      const station = { node, events };
      const register = () => {
        if (station.closed) return;
        const id = ids.find((id) => !this.#ids.has(id) || this.#ids.get(id).node.idsFreeAt <= this.now);
        if (id) this.#ids.set((station.id = id), station);
        else this.at(this.now + 2000, register, node);
        events.broker(!!id);
      };
      this.#later(register, node);
      return {
        dial: (id) => this.#later(() => this.#call(station, this.#ids.get(id)), node, 4),
        refresh() {},
        close: () => {
          station.closed = true;
          if (!node.dead && this.#ids.get(station.id) === station) this.#ids.delete(station.id);
        },
      };
    };
  }

  #call(from, to) {
    if (!to || from.closed || to.node.frozenUntil > this.now || !this.#connected(from.node, to.node)) return;
    const binding = `connection ${this.#serial++}`;
    const wire = { nodes: [from.node, to.node], broken: false };
    const ends = [0, 1].map((side) => {
      let due = 0;
      const deliver = (task) => {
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
