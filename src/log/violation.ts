/** Why an entry may not stand. `verify` prints these; the page has translations. */
export const REASONS = {
  malformed: 'it is not a well-formed entry',
  altered: 'it does not match its hash: it was changed, moved, or follows a gap',
  signature: 'its signature is false',
  seal: "the host's seal does not cover it",
  histories: 'the host signed two different histories',
  repeated: 'it repeats a request',
  stale: 'it was made for another point in the game',
  forbidden: 'this device may not do that now',
  full: 'the table is full',
  long: 'the log is at its limit',
  seat: 'it is a move for another seat',
  turn: 'it is a move out of turn',
  illegal: 'the rules do not allow this move',
  link: 'a link does not match its commitment',
  witness: 'the roll lacks a witness',
  votes: 'the new host has no majority',
  point: 'a card is no valid group element',
  key: 'the deck key does not match its commitment',
  shuffle: 'the shuffle was doctored',
  unseal: 'the deal was doctored',
  challenge: 'a sound deal was called doctored',
  unheld: 'the card played was not in the hand',
  revoke: 'the player could have followed suit',
} as const;

export type Reason = keyof typeof REASONS;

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
    super(REASONS[reason]);
    this.reason = reason;
  }
}

export function demand(condition: unknown, reason: Reason): asserts condition {
  if (!condition) throw new Violation(reason);
}
