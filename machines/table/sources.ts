// Which devices say that they have something that this one's log lacks.
import { deviceOf, hostKey, seatOf } from '../../src/log/state.ts';
import type { Heard } from '../../src/net/mesh.ts';
import { isOutvoted } from './offers.ts';
import type { ChartInput } from './ports.ts';

/** Each is asked apart from the others, so that no device which is slow on purpose keeps the rest from delivering. */
export type Lane = 'leader' | 'players' | 'watchers';

function laneOf({ situation: { state, choice } }: ChartInput, { key, status }: Heard): Lane {
  if (state ? key === choice : status.duty === 'hosts') return 'leader';
  return state && seatOf(state, deviceOf(state, key)) >= 0 ? 'players' : 'watchers';
}

function hasMore({ ports, situation }: ChartInput, { key, status, connected }: Heard): boolean {
  const { state, heard, proven } = situation;
  if (!status.length || !connected) return false;
  if (!state || status.term > state.term) return true;
  const poll = situation.polls[key];
  if (poll?.deniers && ports.replica.headAt(poll.length) === poll.head) return true;
  if (status.term < state.term) {
    // Where two claim to host, each with a majority, this one's voters may have gone back on it.
    if (status.duty === 'hosts' && hostKey(state) === situation.key && deviceOf(state, key) >= 0) return true;
    // The others may have refused the way in which this log came by its term.
    const camp = heard.filter(
      (peer) =>
        peer.status.term === status.term &&
        peer.status.host === status.host &&
        peer.status.duty !== 'none' &&
        peer.key !== hostKey(state) &&
        deviceOf(state, peer.key) >= 0,
    );
    return camp.length > 1 && camp.some((peer) => peer.key === key);
  }
  if (isOutvoted(situation, key) || (proven.includes(key) && !situation.hostIsBacked && situation.reached.length > 2))
    return false;
  return status.length > state.length || (ports.replica.headAt(status.length) ?? status.head) !== status.head;
}

export const sourcesOf = (input: ChartInput, lane: Lane): string[] =>
  input.situation.heard.flatMap((peer) => (laneOf(input, peer) === lane && hasMore(input, peer) ? peer.key : []));
