// Entries that do not move the game on are rationed, so that no device can fill the log.
import { dueFrom } from './due.ts';
import type { Entry } from './entry.ts';
import { LIMITS } from './limits.ts';
import { motionOn } from './rulings.ts';
import { hasLinks, withDevice, type TableState } from './state.ts';
import { demand } from './violation.ts';

type Chore = Extract<Entry, { by: number }>;

/** Kept for what a game cannot go on without. Only a ruling can make an honest device spend it. */
const RESERVE = 64;
const NEWCOMERS_CHORES = 32;

/** The rules of the game, or the votes of others, ration these. */
const FREE = new Set<Entry['type']>([
  'move',
  'challenge',
  'key',
  'start',
  'lobby',
  'result',
  'late',
  'retract',
  'upgrade',
  'undo',
  'grant',
  'rematch',
]);

export const newcomerPaidAt = ({ step }: TableState): number => step + LIMITS.chores - NEWCOMERS_CHORES;

/** Another device can come and go without end, and must not thereby take the last that this one may log. */
export const hasChoresToSpare = ({ devices, step }: TableState, device: number): boolean =>
  devices[device].paidAt - step < LIMITS.chores - NEWCOMERS_CHORES / 2;

function isFree(state: TableState, entry: Chore): boolean {
  // Whoever called the device away has paid for its answer.
  if (entry.type === 'commit' && motionOn(state, 'away', entry.by)) return true;
  // Another device can end this one's chain again and again, and must not be able to drain the way to be rid of it.
  // The log cannot show a link that was drawn out for nothing, but that happens once in a step at most.
  if (entry.type === 'commit') {
    const device = state.devices[entry.by];
    return !!state.play && !device.away && (!hasLinks(device) || device.alive < state.stepAt);
  }
  if (entry.type === 'rule') return entry.ruling === 'remove' && !entry.force;
  if (entry.type === 'host') return entry.by !== state.host && entry.votes.length > 0 && !entry.without.length;
  return 'deck' in entry || FREE.has(entry.type);
}

function isEssential(state: TableState, entry: Chore): boolean {
  if (entry.type === 'commit')
    return !!state.play && (!hasLinks(state.devices[entry.by]) || !!dueFrom(state, entry.by));
  if (entry.type === 'rule')
    return entry.ruling !== 'away' || !!entry.force || (!!state.play && !hasLinks(state.devices[entry.device] ?? {}));
  return ['host', 'note', 'back', 'alone'].includes(entry.type);
}

export function charge(state: TableState, entry: Chore): TableState {
  if (isFree(state, entry)) return state;
  const paidAt = Math.max(state.devices[entry.by].paidAt, state.step) + 1;
  demand(paidAt - state.step <= LIMITS.chores + (isEssential(state, entry) ? RESERVE : 0), 'chatter');
  return withDevice(state, entry.by, { paidAt });
}
