// Fetches what a device needs when logs part. That is early, since the network may be down by the time that they do.
import { fromCallback } from 'xstate';
import { loadDisputes, type Dissent } from '../../src/log/adoption.ts';
import { once } from '../../src/util/once.ts';
import type { startPolls } from './polling.ts';
import type { Ports } from './ports.ts';

export const loadPolling = once(async () => (await Promise.all([import('./polling.ts'), loadDisputes()]))[0]);

/** A dissent that comes too early is lost, and comes again with the next refusal. */
export const settleForks = fromCallback<{ type: 'DISSENT' } & Dissent, Ports>(({ input: ports, receive }) => {
  let polls: ReturnType<typeof startPolls> | undefined;
  let isStopped = false;
  loadPolling().then((polling) => isStopped || (polls = polling.startPolls(ports)), ports.crash);
  receive((dissent) => polls?.dissent(dissent));
  return () => ((isStopped = true), polls?.stop());
});
