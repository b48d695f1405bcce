// Judging entries that another device offers: they continue this log, replace its end, or prove a foul.
import { blame, type Branch, type Line } from './branch.ts';
import { nextHead, type Entry } from './entry.ts';
import type { Ledger } from './ledger.ts';
import type { Rival } from './record-writer.ts';
import { hostKey, seatOf, type TableState } from './state.ts';
import { Violation, type Foul, type Reason } from './violation.ts';

/** Entries from position `from` on, and the host's seal on the last. */
export interface Sealed {
  from: number;
  entries: Entry[];
  seal: string;
}

export interface Offer extends Sealed {
  sender: string;
  /** A host with a majority is in touch, so nobody may take the table on without one. */
  hostHasMajority: boolean;
}

/** What proves a foul, beside the log that this device holds. */
export interface Evidence {
  rival?: Rival;
  /** Entries that the host sealed and this device refused. */
  refused?: Sealed;
}

export type Verdict =
  | { kind: 'adopted'; branch: Branch; dropped: Line[]; before?: TableState }
  | { kind: 'ignored' }
  | { kind: 'refused'; reason?: Reason }
  | { kind: 'foul'; foul: Foul; evidence: Evidence };

/** The position of the first offered entry that the ledger does not hold. */
function firstNew(ledger: Ledger, { from, entries }: Sealed): number {
  const isHeld = (at: number): boolean =>
    at < ledger.length && nextHead(ledger.headAt(at)!, entries[at - from]) === ledger.headAt(at + 1);
  let at = from;
  while (at < from + entries.length && isHeld(at)) at++;
  return at;
}

export async function judge(
  ledger: Ledger,
  offer: Offer,
  me: { table: string; key: string; votedTerm: number },
): Promise<Verdict> {
  const { state } = ledger;
  const { seal, sender } = offer;
  const from = firstNew(ledger, offer);
  const entries = offer.entries.slice(from - offer.from);
  if (from > ledger.length || !entries.length) return { kind: 'ignored' };
  const forced = entries.some((entry) => entry.type === 'host' && entry.without.length);
  if (entries[0].type === 'open' ? !!state || entries[0].table !== me.table : forced && offer.hostHasMajority)
    return { kind: 'refused' };

  const branch = await ledger.branch(from);
  const before = branch.state;
  /** The last state in the term in which the two logs part, and its seal. */
  let parted: [TableState, string] | undefined;
  try {
    for (const entry of entries) {
      if (entry.type === 'host' && branch.state) parted ??= [branch.state, entry.seal];
      await branch.add(entry);
    }
    await branch.checkSignatures(seal);
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    const foul = error.foul!;
    if (state && sender !== hostKey(state)) return { kind: 'refused', reason: foul.reason };
    // Whoever wrote the entry, it was the host that let it through.
    const known = state ?? branch.state;
    const culprit = known ? { device: known.host, seat: seatOf(known, known.host) } : {};
    return { kind: 'foul', foul: { ...foul, ...culprit }, evidence: { refused: { from, entries, seal } } };
  }

  const next = branch.state!;
  const dropped = ledger.lines(from);
  if (dropped.length && dropped[0].entry.type !== 'host' && entries[0].type !== 'host') {
    const [{ term, length, head }, rivalSeal] = parted ?? [next, seal];
    const rival = { term, length, head, seal: rivalSeal };
    return { kind: 'foul', foul: blame(before, 'histories', before!.host, from), evidence: { rival } };
  }
  if (hostKey(next) !== me.key && next.term < me.votedTerm) return { kind: 'ignored' };
  if (dropped.length && next.term <= state!.term) return { kind: 'refused' };
  return { kind: 'adopted', branch, dropped, before };
}
