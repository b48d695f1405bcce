// Telling the others where this device stands: once a second, and at once when that changes.
import { fromCallback } from 'xstate';
import { EMPTY_HEAD } from '../../src/log/entry.ts';
import { hostKey } from '../../src/log/state.ts';
import { HEARTBEAT } from '../../src/net/mesh.ts';
import type { Status } from '../../src/net/messages.ts';
import type { Ports } from './ports.ts';
import type { Situation } from './situation.ts';

export function statusOf({ state, seal, choice, votedTerm, rank, backing }: Situation): Status {
  const { term, length, head } = state ?? { term: 0, length: 0, head: EMPTY_HEAD };
  return {
    t: 'status',
    term,
    length,
    head,
    seal,
    host: state && hostKey(state),
    choice,
    promise: votedTerm,
    rank,
    backing,
  };
}

/** The part of a status that others must not wait a second for. */
const stance = ({ standing, state, choice, votedTerm, rank, backing }: Situation): string =>
  [standing, state?.term, state?.host, choice, votedTerm, rank, backing].join();

/** `GREET` tells a device that has just connected. */
export const heartbeat = fromCallback<{ type: 'GREET'; key: string }, Ports>(({ input: ports, receive }) => {
  const { clock, mesh } = ports;
  let timer: unknown;
  let told: string;
  const beat = (): void => {
    clock.clearTimeout(timer);
    timer = clock.setTimeout(() => (beat(), mesh.sweep()), HEARTBEAT);
    told = stance(ports.situation());
    mesh.broadcast(statusOf(ports.situation()));
  };
  beat();
  receive(({ key }) => mesh.send(key, statusOf(ports.situation())));
  const unwatch = ports.watch((situation) => stance(situation) !== told && beat());
  return () => (unwatch(), clock.clearTimeout(timer));
});
