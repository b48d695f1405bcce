// Giving other devices the pages that they ask for. A call takes a few bytes and a page thousands, so pages are paced.
import { fromCallback, type EventObject } from 'xstate';
import { bytesOf, type Probe } from '../../src/log/pages.ts';
import type { Ports } from './ports.ts';
import { seatOfKey } from './situation.ts';

/** Bytes in a millisecond. Behind a full page for each watcher, a call then waits under 2 s. */
const PACE = 500;
/** How many milliseconds a line may run ahead of that. */
const HEAD_START = 1000;

interface Line {
  /** Each device's latest, the next in turn first. */
  calls: Map<string, Probe[]>;
  busyUntil: number;
}

export const supplyPages = fromCallback<EventObject, Ports>(({ input: { replica, mesh, inbox, clock, crash } }) => {
  /** Each player has a line of its own, and all other devices share one. */
  const lines: Record<string, Line> = {};
  const serve = async (line: Line): Promise<void> => {
    for (const [key] of line.calls) {
      const early = line.busyUntil - HEAD_START - clock.now();
      if (early > 0) await new Promise<void>((resolve) => clock.setTimeout(resolve, early));
      const page = mesh.peers.get(key)?.channels.length && (await replica.page(line.calls.get(key)!));
      line.calls.delete(key);
      if (!page) continue;
      mesh.send(key, { t: 'page', ...page });
      line.busyUntil = Math.max(line.busyUntil, clock.now()) + bytesOf(page) / PACE;
    }
  };
  return inbox.on('pull', (sender, { probes }) => {
    const line = (lines[seatOfKey(replica.state, sender) < 0 ? '' : sender] ??= { calls: new Map(), busyUntil: 0 });
    const isIdle = !line.calls.size;
    line.calls.set(sender, probes);
    if (isIdle) serve(line).catch(crash);
  });
});
