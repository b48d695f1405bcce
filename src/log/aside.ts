// Checking an offer of several pages beside the replica's queue. Sound entries can be made to cost minutes.
import type { Claim } from '../fair/signature.ts';
import { examine, firstNew, type Examined, type ExaminedAhead, type Verdict } from './adoption.ts';
import type { Tools } from './branch.ts';
import type { Sealed } from './proofs.ts';
import type { Replica } from './replica.ts';

const CLAIMS_IN_A_CALL = 64;

const running = new WeakMap<Replica, Map<Promise<Verdict>, number>>();

/** Tools that leave the worker free for the live log between two steps, and that stop when told to. */
function yielding(tools: Tools, signal: AbortSignal): Tools {
  const firstForged = async (claims: Claim[]): Promise<number> => {
    for (let start = 0; start < claims.length; start += CLAIMS_IN_A_CALL) {
      signal.throwIfAborted();
      const index = await tools.checker.firstForged(claims.slice(start, start + CLAIMS_IN_A_CALL));
      if (index >= 0) return start + index;
    }
    return -1;
  };
  return {
    ...tools,
    checker: { ...tools.checker, firstForged },
    breathe: () => (signal.throwIfAborted(), tools.breathe?.()),
    progress: () => signal.throwIfAborted(),
  };
}

/** The log may have got the first of those entries meanwhile, which must not waste the check of the others. */
const restOf =
  ({ branch: whole, fault }: Examined): ExaminedAhead =>
  async (ledger, from) => {
    if (from < whole.from || whole.headAt(from) !== ledger.headAt(from)) return undefined;
    const branch = await ledger.branch(from);
    const before = branch.state;
    const rollsHeld = whole.lines.slice(0, from - whole.from).filter(({ entry }) => entry.type === 'links').length;
    branch.state = whole.state;
    branch.lines.push(...whole.lines.slice(from - whole.from));
    branch.rolls.push(...whole.rolls.slice(rollsHeld));
    branch.offices.push(...whole.offices.slice(1).filter((office) => office.from >= from));
    return { branch, before, fault };
  };

/** Gives `take` what it found. An offer waits for those that are no longer than itself, which are mostly its own start. */
export function checkAside(
  replica: Replica,
  offer: Sealed & { pages: number },
  signal: AbortSignal,
  take: (examined?: ExaminedAhead) => Promise<Verdict>,
): Promise<Verdict> {
  const checks = running.get(replica) ?? running.set(replica, new Map()).get(replica)!;
  const shorter = [...checks].flatMap(([check, pages]) => (pages <= offer.pages ? check : []));
  const check = Promise.allSettled(shorter).then(async () => {
    const ledger = await replica.snapshot(offer.from, (tools) => yielding(tools, signal));
    const from = ledger && firstNew(ledger, offer);
    const entries = from ? offer.entries.slice(from - offer.from) : [];
    return take(entries.length ? restOf(await examine(ledger!, entries, from, offer.seal)) : undefined);
  });
  checks.set(check, offer.pages);
  return check.finally(() => checks.delete(check));
}
