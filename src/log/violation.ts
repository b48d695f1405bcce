/** Why an entry may not stand. `verify` and the page each have a sentence for every one. */
export const REASONS = [
  'malformed',
  'altered',
  'signature',
  'seal',
  'histories',
  'requests',
  'repeated',
  'stale',
  'forbidden',
  'full',
  'long',
  'chatter',
  'seat',
  'turn',
  'illegal',
  'link',
  'witness',
  'votes',
  'point',
  'key',
  'unproved',
  'shuffle',
  'split',
  'share',
  'unseal',
  'challenge',
  'unheld',
  'revoke',
] as const;
export type Reason = (typeof REASONS)[number];

/** A broken rule, and who broke it, where a signature proves that. */
export interface Foul {
  reason: Reason;
  entry: number;
  device: number | null;
  seat: number | null;
}

export interface NamedGame {
  game: string;
  version: number;
}

export class Violation extends Error {
  readonly reason: Reason;
  /** The index of the entry, which the branch adds. */
  readonly entry: number;
  /** Set where the entry may well be sound, but names a game that this device does not have. */
  readonly lacks?: NamedGame;

  constructor(reason: Reason, entry = -1, lacks?: NamedGame) {
    super(reason);
    [this.reason, this.entry, this.lacks] = [reason, entry, lacks];
  }
}

export function demand(condition: unknown, reason: Reason): asserts condition {
  if (!condition) throw new Violation(reason);
}
