// As on a chess clock, each device's time runs while the game may be waiting for it, and only the game's next step
// sets it back. So whatever a device does to the single deadlines of `debts.ts`, it is named for the whole. Pure.
import { due, isAwaited } from '../../src/log/due.ts';
import type { Entry } from '../../src/log/entry.ts';
import { isMajority } from '../../src/log/state.ts';
import { withoutChains } from '../../src/log/witnesses.ts';
import { HOST_PATIENCE, type Debt } from './debts.ts';
import { hasHost, type Situation } from './situation.ts';

/** Just longer than the wait for a player. With a host's delay in logging the roll before it, it stays under 30 s. */
export const STEP_PATIENCE = 21_000;
/** A device that has used less of that time is not the cause. */
const SHARE = STEP_PATIENCE / 3;

/** Milliseconds, by device. */
type Times = Readonly<Record<number, number>>;

export interface Standstill {
  /** The step of the game, and how often the page had woken. */
  step: string;
  since: number;
  /** When the clocks were last read, whose have run since then, and what each showed. */
  at: number;
  running: number[];
  spent: Times;
  /** The same for a host that does not do its office. */
  lacked?: number;
  idle: Times;
}

type Request = Extract<Entry, { by: number }>;

/** The host is always among them, since it can hold up any request. A roll names its witnesses itself. */
function awaited({ state, me }: Situation, pleas: Request[]): number[] {
  const wanted = due(state);
  if (!state?.play || !wanted) return [];
  const needsChains = wanted.kind === 'move' && (wanted.automatic || !state.dealt);
  const unready = needsChains ? withoutChains(state) : [];
  const pays = (entry: Request): boolean => (unready.length ? entry.type === 'commit' : isAwaited(state, entry));
  const owing = (unready.length ? unready : wanted.kind === 'links' ? [] : wanted.devices).filter(
    (device) => !pleas.some((entry) => entry.by === device && pays(entry)),
  );
  const isMine = wanted.kind === 'move' && !wanted.automatic && !unready.length && owing.includes(me);
  return isMine ? [me] : [state.host, ...owing];
}

/** The others could elect a host, and this device has none. */
export const isHostless = (situation: Situation): boolean => {
  const { state, reached, patient } = situation;
  const others = reached.filter((device) => device !== state?.host);
  return !!due(state) && !patient && !hasHost(situation) && isMajority(state!, others);
};

export function clocked(old: Standstill | undefined, situation: Situation, pleas: Request[], now: number): Standstill {
  const { state, wakes } = situation;
  const [step, running] = [`${state?.step} ${wakes}`, awaited(situation, pleas)];
  const lacked = isHostless(situation) ? state!.host : undefined;
  if (old?.step !== step) return { step, since: now, at: now, running, spent: {}, lacked, idle: {} };
  const add = (times: Times, device: number): Times => ({ ...times, [device]: (times[device] ?? 0) + now - old.at });
  const idle = old.lacked === undefined ? old.idle : add(old.idle, old.lacked);
  return { ...old, at: now, running, spent: old.running.reduce(add, old.spent), lacked, idle };
}

/** A host that is there only for a moment now and then would set every other wait back, and get no request to ignore. */
export function vacancy({ step, lacked, idle }: Standstill, { state, me }: Situation): Debt[] {
  const device = state?.host ?? me;
  const delay = Math.max(0, HOST_PATIENCE - (idle[device] ?? 0));
  return device === me || (delay && lacked !== device)
    ? []
    : [{ name: `vacancy ${step} of ${device}`, device, delay, passOver: true }];
}

/** Each falls due at a fixed time, however often it is taken up again. While this device is awaited, none does. */
export function overtime({ step, since, at, running, spent }: Standstill, me: number): Debt[] {
  if (running.every((device) => device === me)) return [];
  const used = Object.keys(spent).map(Number);
  return [...new Set([...running, ...used.filter((device) => spent[device] >= SHARE)])]
    .filter((device) => device !== me)
    .map((device) => ({
      name: `standstill ${step} of ${device}`,
      device,
      delay: Math.max(0, since + STEP_PATIENCE - at, SHARE - (spent[device] ?? 0)),
      stalls: true,
    }));
}
