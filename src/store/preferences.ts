// Small things that this browser remembers, in localStorage. Without it they last until the page closes.
import * as v from 'valibot';

const KEY = 'dicelink.preferences.v1';
const string = v.fallback(v.string(), '');
const flag = v.fallback(v.boolean(), false);

const TallySchema = v.object({ games: v.number(), wins: v.number(), best: v.number(), points: v.number() });
export type Tally = v.InferOutput<typeof TallySchema>;

// Loose, so that what a later version stored survives a visit with this one.
const PreferencesSchema = v.looseObject({
  name: string,
  language: string,
  theme: string,
  broker: string,
  iceServers: string,
  /** A chime on the player's turn. */
  sound: flag,
  muted: flag,
  vibrate: flag,
  hurry: flag,
  confirm: flag,
  /** By game. */
  results: v.fallback(v.record(v.string(), TallySchema), {}),
  /** The games that `results` counted last, so that a reload counts none twice. */
  counted: v.fallback(v.array(v.string()), []),
});
export type Preferences = v.InferOutput<typeof PreferencesSchema>;

/** Fires `change`. */
export const preferenceEvents = new EventTarget();
let current: Preferences | undefined;

/** As stored now, which another tab may have changed. */
export function load(): Preferences {
  try {
    return v.parse(PreferencesSchema, JSON.parse(localStorage.getItem(KEY) ?? ''));
  } catch {
    return current ?? v.parse(PreferencesSchema, {});
  }
}

export const preferences = (): Preferences => (current ??= load());

export function prefer(change: Partial<Preferences>): void {
  current = { ...load(), ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(current));
  } catch {
    // The table says when storage fails; a preference is not worth a second warning.
  }
  preferenceEvents.dispatchEvent(new Event('change'));
}
