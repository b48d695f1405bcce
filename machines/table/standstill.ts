// As on a chess clock, each device's time runs while the game may be waiting for it, and only the game's next step
// sets it back. So whatever a device does to the single deadlines of `debts.ts`, it is named for the whole. Pure.
import { due } from '../../src/log/due.ts';
import type { Entry } from '../../src/log/entry.ts';
import { withoutChains } from '../../src/log/witnesses.ts';
import type { Debt } from './debts.ts';
import type { Situation } from './situation.ts';

/** Just longer than the wait for a player. With a host's delay in logging the roll before it, it stays under 30 s. */
const STEP_PATIENCE = 21_000;
/** A device that has used less of that time is not the cause. */
const SHARE = STEP_PATIENCE / 3;

export interface Standstill {
  /** The step of the game, and how often the page had woken. */
  step: string;
  since: number;
  /** When the clocks were last read, whose have run since then, and what each showed. */
  at: number;
  running: number[];
  spent: Readonly<Record<number, number>>;
}

type Request = Extract<Entry, { by: number }>;

/** The host is always among them, since it can hold up any request. A roll names its witnesses itself. */
function awaited({ state, me }: Situation, pleas: Request[]): number[] {
  const wanted = due(state);
  if (!state?.play || !wanted) return [];
  const hasAsked = (device: number): boolean =>
    pleas.some((entry) => entry.by === device && (entry.type === 'move' || 'deck' in entry));
  const needsChains = wanted.kind === 'move' && (wanted.automatic || !state.dealt);
  const unready = needsChains ? withoutChains(state) : [];
  const owing = unready.length
    ? unready
    : wanted.kind === 'links'
      ? []
      : wanted.devices.filter((each) => !hasAsked(each));
  const isMine = wanted.kind === 'move' && !wanted.automatic && !unready.length && owing.includes(me);
  return isMine ? [me] : [state.host, ...owing];
}

export function clocked(old: Standstill | undefined, situation: Situation, pleas: Request[], now: number): Standstill {
  const [step, running] = [`${situation.state?.step} ${situation.wakes}`, awaited(situation, pleas)];
  if (old?.step !== step || !old.running.length) return { step, since: now, at: now, running, spent: {} };
  const spent = { ...old.spent };
  for (const device of old.running) spent[device] = (old.spent[device] ?? 0) + now - old.at;
  return { ...old, at: now, running, spent };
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
