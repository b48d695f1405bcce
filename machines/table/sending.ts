// The two requests that do not go to a host: a roll, and whatever the host itself asks for.
import type { Request } from '../../src/log/entry.ts';
import type { Served } from '../../src/log/own-notes.ts';
import type { Pending } from '../../src/log/table-store.ts';
import { callOf, noteServed } from './calls.ts';
import { addRequest, makeWayFor, mustWait } from './ordering.ts';
import { tellSeated, type Ports } from './ports.ts';

/** A roll gives its link away by leaving, so its note is stored first. The roll's chart repeats it. */
export async function callRoll(ports: Ports, pending: Pending, signing: Promise<Request>): Promise<Request> {
  const call = callOf(pending.entry as Served['entry'], pending.seen);
  const [request, isOpen] = await Promise.all([signing, noteServed(ports, call, { pending })]);
  if (isOpen && request.type === 'move') {
    tellSeated(ports, { t: 'roll', entry: request });
    ports.roll({ ...call, entry: request });
  }
  return request;
}

export async function logOwn(ports: Ports, request: Request, seen: string): Promise<void> {
  await makeWayFor(ports, request);
  await ports.replica.append(async (branch) => {
    if (!mustWait(ports, branch, request)) await addRequest(ports, branch, request, seen);
  });
}
