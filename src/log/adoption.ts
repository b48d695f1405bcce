// Judging entries that another device offers: they continue this log, replace its end, or prove a foul.
import { once } from '../util/once.ts';
import type { Branch, Line, Tools } from './branch.ts';
import { nextHead } from './entry.ts';
import type { Ledger } from './ledger.ts';
import type { Proof, Sealed } from './proofs.ts';
import { isForced } from './rulings.ts';
import { hostKey, type TableState } from './state.ts';
import { Violation, type NamedGame, type Reason } from './violation.ts';

/** What another device says of its log. */
export interface Stand {
  key: string;
  term: number;
  host?: string;
  length: number;
  head: string;
  /** `none` where it does not want its log's host. */
  duty: string;
  /** This device has heard it without a break for a while, and was awake all that time. */
  steady: boolean;
}

/** An entry, by the log that ends with it. */
export interface Point {
  length: number;
  head: string;
}

/** A refused entry. Whoever denies it also holds `forced`, the last forced act that the refuser has in its place. */
export interface Question extends Point {
  forced?: Point;
}

/** An entry that this device refuses, who has offered it, and the other players that say they lack it. */
export interface Dissent {
  question: Question;
  holder: string;
  voters: string[];
}

/** Who has just signed against an entry: as its holder was shown, or as its refuser found. */
export interface Poll extends Question {
  /** For the holder: those whose logs lack it, and its own term when it gave the nonce. */
  deniers?: string[];
  term?: number;
  /** For the refuser: those that were asked, and did not sign. */
  silent?: string[];
}

/** Entries on a branch of their own, up to the first fault. `before` is the table where it starts. */
export interface Examined {
  branch: Branch;
  before?: TableState;
  fault?: Violation;
}

/** What was found against the log as it was, for the entries from `from` on. Nothing where the log has gone another way. */
export type ExaminedAhead = (ledger: Ledger, from: number) => Promise<Examined | undefined>;

export interface Offer extends Sealed {
  examined?: ExaminedAhead;
  sender: string;
  stands: Stand[];
  /** This device has only just started or woken, and may have yet to hear some. */
  patient: boolean;
  /** On an entry that one of the sender and this device holds, and the other refuses. */
  poll?: Poll;
  /** Whether only another host's election counts from this sender. It is asked last, since a vote may come between. */
  needsNewHost(): boolean;
}

/** A foul that an offer has brought to light. */
export interface Caught {
  proof: Proof;
  reason: Reason;
}

export type Verdict = { caught?: Caught } &
  /** `isRevised`: the host has replaced the end of its own log in a later term. `closes`: see `termsClosed`. */
  (
    | { kind: 'adopted'; branch: Branch; dropped: Line[]; before?: TableState; isRevised?: boolean; closes?: number[] }
    | { kind: 'ignored' }
    | { kind: 'refused'; reason?: Reason; lacks?: NamedGame }
    /** It goes over the heads of a majority that is in touch. `key` is the author to hold that against, if any. */
    | { kind: 'overruled'; dissent: Dissent; key?: string; forced: boolean }
  );

/** The position of the first offered entry that the ledger does not hold. */
export function firstNew(ledger: Ledger, { from, entries }: Sealed): number {
  const isHeld = (at: number): boolean =>
    at < ledger.length && nextHead(ledger.headAt(at)!, entries[at - from]) === ledger.headAt(at + 1);
  let at = from;
  while (at < from + entries.length && isHeld(at)) at++;
  return at;
}

export const loadDisputes = once(() => import('./disputes.ts'));

export async function examine(ledger: Ledger, entries: object[], from?: number, seal?: string): Promise<Examined> {
  const branch = await ledger.branch(from);
  const before = branch.state;
  try {
    for (const entry of entries) await branch.add(entry);
    await branch.checkSignatures(seal);
    return { branch, before };
  } catch (fault) {
    if (fault instanceof Violation) return { branch, fault };
    throw fault;
  }
}

export async function judge(
  ledger: Ledger,
  offer: Offer,
  me: { table: string; key: string; tools: Tools },
): Promise<Verdict> {
  const { state } = ledger;
  let from = firstNew(ledger, offer);
  let entries = offer.entries.slice(from - offer.from);
  // A log that ends before a denied entry can replace this one, by way of its last entry.
  if (
    !entries.length &&
    offer.poll?.deniers &&
    from > ledger.offset &&
    from < Math.min(ledger.length, offer.poll.length)
  )
    entries = [ledger.lines(--from)[0].entry];
  if (from > ledger.length || !entries.length) return { kind: 'ignored' };
  if (from === 0 && (state || (entries[0] as { table?: unknown }).table !== me.table)) return { kind: 'refused' };

  const found = await (offer.examined?.(ledger, from) ?? examine(ledger, entries, from, offer.seal));
  if (!found) return { kind: 'ignored' };
  const { branch, before, fault } = found;
  if (fault) return (await loadDisputes()).refuse(branch, { ...offer, from, entries }, fault, me.tools);
  if (state && hostKey(branch.state!) === hostKey(state) && offer.needsNewHost()) return { kind: 'ignored' };
  const isPlain = from === ledger.length && !branch.lines.some(({ entry }) => isForced(entry));
  return !before || isPlain
    ? { kind: 'adopted', branch, dropped: [], before }
    : (await loadDisputes()).weigh(ledger, branch, before, offer, me.key);
}
