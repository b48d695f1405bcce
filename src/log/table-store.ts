// All that a table asks of storage.
import type { Unsigned } from './entry.ts';
import type { Batch } from './ledger.ts';
import type { OwnNotes } from './own-notes.ts';

/** A request on its way to the host. A roll's link has left with it, so it must outlive a reload. */
export interface Pending {
  entry: Unsigned;
  /** The head of the log at `entry.at`. */
  seen: string;
  /** The point of the game that a move answers. */
  game: string;
}

/** What the home page shows without opening the log. */
export interface Summary {
  game: string;
  names: string[];
  phase: 'lobby' | 'playing' | 'over';
  /** This device's number in the log, or -1. */
  device?: number;
}

export interface Notes {
  seed: string;
  /** The invite's code. */
  invite: string;
  online: boolean;
  /** The highest term that this device has voted for: the replica's `votedTerm`. */
  promise: number;
  /** Terms in which it must seal nothing more. */
  closedTerms: number[];
  /** Terms in which it has sealed. Without those entries, to seal there again would be a foul. */
  sealedTerms: number[];
  /** Storage has lost notes or entries, and the replica has yet to allow for that. */
  hasGaps: boolean;
  own: OwnNotes;
  pending: Pending;
  summary: Summary;
  /** Chat, this device's wish and its selection. Whoever reads it checks it. */
  talk: unknown;
  /** By key: where the other devices wait for this one if their usual ids at the broker are taken. */
  privateIds: Record<string, string | undefined>;
  /** The host has sent this watcher away. */
  dismissed: boolean;
  /** Its seat has been sent to another device, which has yet to say that it has it. */
  moving: boolean;
  /** The secret of the seat link by which it came. */
  seatLink: string;
}

export const NO_NOTES: OwnNotes = { chains: [], reviewed: 0, forgotten: 0, doubts: [], proofs: [] };

/** After a loss in storage, no roll that the lost part could have held or begun is vouched for. Its own requests are let go. */
export function withGaps(notes: OwnNotes, rollCount: number, me: number): OwnNotes {
  const reviewed = Math.max(notes.forgotten, Math.max(notes.reviewed, rollCount) + 1);
  const served = notes.served?.entry.by === me ? undefined : notes.served;
  return { ...notes, reviewed, forgotten: reviewed, served, sentCard: undefined };
}

/** What must outlast a write that is lost. */
export function vitalNotes({ own, promise, closedTerms, sealedTerms }: Partial<Notes>): Partial<Notes> {
  return { own, promise, closedTerms, sealedTerms, hasGaps: true };
}

export interface Change {
  notes?: Partial<Notes>;
  batch?: Batch;
}

export type StorageFault = 'missing' | 'full' | 'corrupt' | 'newer' | 'taken';

export class StorageError extends Error {
  readonly fault: StorageFault;

  constructor(fault: StorageFault) {
    super(`Storage is ${fault}`);
    this.fault = fault;
  }
}

/** One table's place in storage. Its methods fail with a `StorageError`. */
export interface TableStore {
  /** Takes the table over from any other tab, whose writes then fail as `taken`. */
  claim(): Promise<Partial<Notes>>;
  batches(): Promise<unknown[]>;
  /** All or nothing. A change that fails is kept, and goes with the next. If none comes, `claim` says `hasGaps`. */
  write(change: Change): Promise<void>;
}
