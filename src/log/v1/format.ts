// The rules of format 1, in which the host ruled alone. What they accept never changes. Loaded when met.
import type { Games } from '../../game/game.ts';
import { sum } from '../../util/lists.ts';
import { HOST_ONLY, LASTING_HANDLERS, type Handlers } from '../apply.ts';
import { LIMITS } from '../limits.ts';
import { withMark } from '../marks.ts';
import { interrupt, redeal } from '../play.ts';
import { finishRoll, isStandIn, makeMove } from '../rolls.ts';
import { goOnWithout } from '../rulings.ts';
import * as seats from '../seats.ts';
import {
  isShared,
  people,
  seatOf,
  seatedDevices,
  weight,
  withDevice,
  type TableState,
  type Witness,
} from '../state.ts';
import { demand } from '../violation.ts';
import { asWitnesses } from '../witnesses.ts';
import { demandStep, lock, shuffle, unseal } from './deals.ts';
import type { OldEntry, OldEntryOf } from './entry.ts';

export { OldEntrySchema as schema } from './entry.ts';

const RULINGS = new Set(['away', 'replace', 'void']);

export const witnesses = (state: TableState): Witness[] | undefined =>
  asWitnesses(
    state,
    seatedDevices(state).filter((device) => !state.devices[device].away),
  );

const areEnough = (state: TableState, count: number): boolean => count > 1 || state.alone || !isShared(state);

function move(state: TableState, entry: OldEntryOf<'move'>): TableState {
  const next = makeMove(state, entry, !!state.play && entry.seat < state.seats.length && isStandIn(state, entry.seat));
  if (!next.roll) {
    demand(!entry.again, 'malformed');
    return next;
  }
  demand(areEnough(state, next.roll.witnesses.length), 'witness');
  return { ...next, roll: { ...next.roll, again: entry.again } };
}

function links(state: TableState, entry: OldEntryOf<'links'>): TableState {
  const { roll, host, games } = state;
  const next = finishRoll(state, entry.links, entry.links.map(Boolean), (count) => {
    demand(areEnough(state, count), 'witness');
    if (count < roll!.witnesses.length) return 'dropped';
    return roll!.again ? 'again' : count < 2 && isShared(state) ? 'alone' : undefined;
  });
  const { number, seat, device, witnesses, mark } = next.rolls.at(-1)!;
  const missing = witnesses.flatMap((witness) => (witness.link ? [] : witness.device));
  demand(
    missing.every((absent) => state.devices[absent].away),
    'witness',
  );
  if (!mark) return next;
  const against = mark === 'dropped' ? [...missing, host] : [...new Set([device, host])];
  return withMark(next, { kind: mark, game: games.length - 1, roll: number, seat, device: against[0], against });
}

function host(state: TableState, { by, at, term, votes, without }: OldEntryOf<'host'>): TableState {
  demand(at === state.length && term > state.term, 'stale');
  const next = without.reduce(
    (table, device) => goOnWithout(table, device, state),
    withDevice(interrupt({ ...state, host: by, term, alone: false }), by, { away: false }),
  );
  const voters = [...new Set([by, ...votes.map((vote) => vote.by)])];
  demand(
    voters.every((voter) => voter < state.devices.length),
    'votes',
  );
  demand(weight(next, by) > 0 && sum(voters.map((voter) => weight(next, voter))) * 2 > people(next), 'votes');
  return next;
}

const HANDLERS: Handlers<Extract<OldEntry, { by: number }>> = {
  ...LASTING_HANDLERS,
  move,
  host,
  lock,
  shuffle,
  unseal,
  remove: seats.remove,
  away(state, { device }) {
    demand(device !== state.host && seatOf(state, device) >= 0 && !state.devices[device].away, 'forbidden');
    return withDevice(state, device, { away: true, chain: undefined });
  },
  replace(state, { device }) {
    demand(state.play && weight(state, device) > 0 && state.devices[device].away, 'forbidden');
    return seats.handToBots(state, device, true);
  },
  void(state, { device, at }) {
    demandStep(state, 'key', device, at);
    return redeal(state, { kind: 'withheld', device, against: [device] });
  },
};

export function apply(state: TableState | undefined, entry: OldEntry, games: Games): TableState {
  if (!state) {
    demand(entry.type === 'open' && entry.at === 0, 'forbidden');
    return seats.open(entry, games);
  }
  demand(entry.type !== 'open', 'forbidden');
  demand(state.length < LIMITS.entries, 'long');
  if (entry.type === 'links') return links(state, entry);
  demand(entry.at >= Math.max(1, state.lobbyAt) && entry.at <= state.length, 'stale');
  if (entry.type === 'join') return seats.join(state, entry);

  const device = state.devices[entry.by];
  const isHostsAlone = HOST_ONLY.has(entry.type) || RULINGS.has(entry.type);
  demand(device && !device.removed && (entry.by === state.host || !isHostsAlone), 'forbidden');
  demand(entry.at > device.last, 'repeated');
  const handler = HANDLERS[entry.type] as (state: TableState, entry: OldEntry, games: Games) => TableState;
  return withDevice(handler(state, entry, games), entry.by, { last: state.length });
}
