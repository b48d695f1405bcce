/** Why an entry may not stand. `verify` and the page each have a sentence for every one. */
export type Reason =
  | 'malformed'
  | 'altered'
  | 'signature'
  | 'seal'
  | 'histories'
  | 'repeated'
  | 'stale'
  | 'forbidden'
  | 'full'
  | 'long'
  | 'seat'
  | 'turn'
  | 'illegal'
  | 'link'
  | 'witness'
  | 'votes'
  | 'point'
  | 'key'
  | 'shuffle'
  | 'unseal'
  | 'challenge'
  | 'unheld'
  | 'revoke';

/** A broken rule, and who broke it. */
export interface Foul {
  reason: Reason;
  entry: number;
  device: number | null;
  seat: number | null;
}

export class Violation extends Error {
  readonly reason: Reason;
  /** Filled in by the log, which knows the entry and its author. */
  foul?: Foul;

  constructor(reason: Reason) {
    super(reason);
    this.reason = reason;
  }
}

export function demand(condition: unknown, reason: Reason): asserts condition {
  if (!condition) throw new Violation(reason);
}
