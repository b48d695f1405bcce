// Giving other devices the pages that they ask for.
import { fromCallback, type EventObject } from 'xstate';
import { bytesOf } from '../../src/log/pages.ts';
import { Line } from '../../src/net/line.ts';
import type { Ports } from './ports.ts';
import { seatOfKey } from './situation.ts';

export const supplyPages = fromCallback<EventObject, Ports>(({ input: { replica, mesh, inbox, clock, crash } }) => {
  /** Each player has a line of its own, and all other devices share one. */
  const lines: Record<string, Line> = {};
  return inbox.on('pull', (sender, { probes }) => {
    const answer = async (): Promise<number> => {
      const page = mesh.peers.get(sender)?.channels.length && (await replica.page(probes));
      if (page) mesh.send(sender, { t: 'page', ...page });
      return page ? bytesOf(page) : 0;
    };
    const line = (lines[seatOfKey(replica.state, sender) < 0 ? '' : sender] ??= new Line(clock));
    line.join(sender, answer).catch(crash);
  });
});
