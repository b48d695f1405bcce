// One entry's effect on the table. Pure and quick: signatures and group elements are left to the branch.
import type { Audit } from '../fair/deck.ts';
import * as deals from './deals.ts';
import type { Entry, Request, Unsigned } from './entry.ts';
import type { Games, Rules } from '../game/game.ts';
import { LIMITS } from './limits.ts';
import { begin } from './play.ts';
import * as rolls from './rolls.ts';
import * as seats from './seats.ts';
import { witnessesNow, withDevice, type TableState } from './state.ts';
import { Violation, demand, type Reason } from './violation.ts';

type ByMember = Exclude<Request, { type: 'open' | 'join' }>;
type Handlers = {
  [Type in ByMember['type']]: (state: TableState, entry: Extract<Entry, { type: Type }>, games: Games) => TableState;
};

const HANDLERS: Handlers = {
  sit: (state, { name, by }) => seats.addSeat(state, { name, device: by, level: 0 }),
  bot: (state, { name, level }) => seats.addSeat(state, { name, device: null, level }),
  remove: seats.remove,
  swap: seats.swap,
  configure: seats.configure,
  start: seats.start,
  lobby: seats.lobby,
  away: seats.away,
  replace: seats.replace,
  back: seats.back,
  host: seats.host,
  alone: (state) => ({ ...state, alone: true }),
  commit: rolls.commit,
  move: rolls.move,
  hint: rolls.hint,
  lock: deals.lock,
  shuffle: deals.shuffle,
  unseal: deals.unseal,
  challenge: deals.challenge,
  key: deals.key,
  void: deals.voidRound,
};

const HOST_ONLY = new Set<Entry['type']>([
  'bot',
  'swap',
  'configure',
  'start',
  'lobby',
  'away',
  'alone',
  'replace',
  'void',
]);
const WITNESS_LISTS_KEPT = 64;

/** Throws a `Violation` if the entry may not come next. `finish` completes the result. */
export function apply(state: TableState | undefined, entry: Entry, games: Games): TableState {
  if (!state) {
    demand(entry.type === 'open' && entry.at === 0, 'forbidden');
    return seats.open(entry, games);
  }
  demand(entry.type !== 'open', 'forbidden');
  demand(state.length < LIMITS.entries, 'long');
  if (entry.type === 'links') return rolls.links(state, entry);
  demand(entry.at >= Math.max(1, state.lobbyAt) && entry.at <= state.length, 'stale');
  if (entry.type === 'join') return seats.join(state, entry);

  const device = state.devices[entry.by];
  demand(device && !device.removed && (entry.by === state.host || !HOST_ONLY.has(entry.type)), 'forbidden');
  demand(entry.at > device.last, 'repeated');
  const handler = HANDLERS[entry.type] as (state: TableState, entry: Entry, games: Games) => TableState;
  return withDevice(handler(state, entry, games), entry.by, { last: state.length });
}

/** Why a request could not come next, signature aside; nothing if it could. */
export function objection(state: TableState, entry: Unsigned, games: Games): Reason | undefined {
  try {
    apply(state, { ...entry, sig: '' }, games);
    return undefined;
  } catch (error) {
    if (error instanceof Violation) return error.reason;
    throw error;
  }
}

/** Adds what follows from an applied entry: a game's start, an audit's result, the next deal, the witnesses and the head. */
export function finish(
  applied: TableState,
  head: string,
  { audit, rules }: { audit?: Audit; rules?: Rules },
): TableState {
  const state = deals.openDeal(audit ? deals.closeDeal(applied, audit) : rules ? begin(applied, rules) : applied);
  const length = state.length + 1;
  const earlier = state.stepAt === length ? [] : state.witnessLists.slice(1 - WITNESS_LISTS_KEPT);
  return { ...state, length, head, witnessLists: [...earlier, { from: length, witnesses: witnessesNow(state) }] };
}
