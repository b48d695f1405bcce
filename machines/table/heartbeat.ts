// Telling the others where this device stands: once a second, and at once when that changes.
import { fromCallback } from 'xstate';
import { EMPTY_HEAD } from '../../src/log/entry.ts';
import { devicesIn, hostKey } from '../../src/log/state.ts';
import { allowance } from '../../src/net/allowance.ts';
import { HEARTBEAT } from '../../src/net/mesh.ts';
import type { Status } from '../../src/net/messages.ts';
import type { Ports } from './ports.ts';
import type { Situation } from './situation.ts';

const EXTRA_BEATS = 20;

const missedBy = ({ state, patient, reached }: Situation): number[] =>
  state
    ? [...new Set([state.host, ...(patient ? [] : devicesIn(state))])].filter((device) => !reached.includes(device))
    : [];

export function statusOf(situation: Situation): Status {
  const { state, choice, votedTerm: promise, duty } = situation;
  const { term, length, head } = state ?? { term: 0, length: 0, head: EMPTY_HEAD };
  const host = state && hostKey(state);
  return { t: 'status', term, length, head, host, choice, promise, duty, misses: missedBy(situation) };
}

/** The part of a status that others must not wait a second for. */
const stance = (situation: Situation): string => {
  const { state, choice, duty } = situation;
  return [duty, state?.term, state?.host, choice, missedBy(situation)].join();
};

/** `GREET` tells a device that has just connected. */
export const heartbeat = fromCallback<{ type: 'GREET'; key: string }, Ports>(({ input: ports, receive }) => {
  const { clock, mesh } = ports;
  // Or a peer that keeps changing its mind could make this device flood the rest.
  const mayHurry = allowance(EXTRA_BEATS, EXTRA_BEATS);
  let timer: unknown, sweeper: unknown;
  let told: string;
  const beat = (): void => {
    clock.clearTimeout(timer);
    timer = clock.setTimeout(beat, HEARTBEAT);
    told = stance(ports.situation());
    mesh.broadcast(statusOf(ports.situation()));
  };
  // On a timer of its own, or that peer could put it off for good.
  const sweepSoon = (): void => void (sweeper = clock.setTimeout(() => (sweepSoon(), mesh.sweep()), HEARTBEAT));
  beat();
  sweepSoon();
  receive(({ key }) => mesh.send(key, statusOf(ports.situation())));
  const unwatch = ports.watch((situation) => stance(situation) !== told && mayHurry(clock.now()) && beat());
  return () => (unwatch(), clock.clearTimeout(timer), clock.clearTimeout(sweeper));
});
