// Several brokers, and the devices nearby, as one network: a table works while any of them does, and can take on more.
import { PRIVATE_ID, type Network, type Station, type StationEvents } from './network.ts';
import { peerNetwork } from './peerjs.ts';
import type { Route } from './route.ts';

type Presence = { station: Station; up?: boolean };

export class Brokers {
  readonly #connect: (route: Route) => Network;
  readonly #stations = new Set<() => void>();
  #routes: Route[];
  #nearby?: Network;

  constructor(routes: Route[], connect = peerNetwork) {
    [this.#routes, this.#connect] = [routes, connect];
  }

  use(routes: Route[]): void {
    this.#routes = routes;
    for (const adjust of this.#stations) adjust();
  }

  include(nearby: Network): void {
    this.#nearby = nearby;
    this.use(this.#routes);
  }

  /** The host can add a broker of its own. */
  #routesFor(id: string): Route[] {
    return PRIVATE_ID.test(id) ? this.#routes.slice(0, 1) : this.#routes;
  }

  readonly network: Network = (ids, events) => {
    const presences = new Map<string | undefined, Presence>();
    let near: Station | undefined;
    const report = (broker: string | undefined): StationEvents['broker'] => {
      return (up, index) => {
        presences.get(broker)!.up = up;
        if (up || [...presences.values()].every((presence) => presence.up === false)) events.broker(up, index);
      };
    };
    const adjust = (routes = this.#routesFor(ids[0])): void => {
      if (routes.length && !PRIVATE_ID.test(ids[0])) near ??= this.#nearby?.(ids, { ...events });
      for (const [broker, { station }] of presences)
        if (routes.every((route) => route.broker !== broker) && presences.delete(broker)) station.close();
      for (const route of routes)
        if (!presences.has(route.broker))
          presences.set(route.broker, {
            station: this.#connect(route)(ids, { ...events, broker: report(route.broker) }),
          });
    };
    this.#stations.add(adjust);
    adjust();
    return {
      dial: (id) => {
        near?.dial(id);
        for (const { broker } of this.#routesFor(id)) presences.get(broker)?.station.dial(id);
      },
      refresh: () => presences.forEach(({ station }) => station.refresh()),
      close: () => (this.#stations.delete(adjust), near?.close(), adjust([])),
    };
  };
}
