// A device with no broker gets a line of its own to each one that it hears only through another, so that the table
// outlives the device that it was paired with.
import { fromCallback, type EventObject } from 'xstate';
import { allowance } from '../../src/net/allowance.ts';
import { once } from '../../src/util/once.ts';
import type { Ports } from './ports.ts';

/** For each other device, a second's share of the calls that this one makes, and of the codes that it takes. */
const [CALLS, CODES] = [1 / 30, 1 / 5];

export const takeShortcuts = fromCallback<EventObject, Ports>(
  ({ input: { services, mesh, inbox, clock, replica, watch } }) => {
    if (!services.shortcuts) return undefined;
    let isUsed = false;
    const load = once(
      () => ((isUsed = true), services.shortcuts!(replica.key, (key, code) => mesh.send(key, { t: 'pair', code }))),
    );
    const paces: Record<string, (now: number) => boolean> = {};
    const may = (name: string, rate: number, burst: number): boolean =>
      (paces[name] ??= allowance(rate, burst))(clock.now());
    const stops = [
      watch(() => {
        for (const { key, run } of mesh.peers.values())
          if (!mesh.brokerUp && !mesh.misses(key) && !mesh.direct(key) && may(`${key} ${run}`, CALLS, 1))
            load().then(
              (shortcuts) => shortcuts.call(key),
              () => {},
            );
      }),
      inbox.on('pair', (key, { code }) => {
        if (may(key, CODES, 4))
          load().then(
            (shortcuts) => shortcuts.take(key, code),
            () => {},
          );
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      if (isUsed)
        load().then(
          (shortcuts) => shortcuts.close(),
          () => {},
        );
    };
  },
);
