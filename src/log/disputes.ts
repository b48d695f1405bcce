// What a device makes of entries that break a rule, or replace its own.
import type { Caught, Offer, Stand, Verdict } from './adoption.ts';
import { standsToReturn } from './allegiance.ts';
import type { Branch, Line, Tools } from './branch.ts';
import type { Ledger } from './ledger.ts';
import { isDenied, overrule } from './majority.ts';
import { sealerOf, twoHistories, type Proof, type Side } from './proofs.ts';
import { deviceOf, hostKey, isMajority, seatedDevices, type TableState } from './state.ts';
import type { Violation } from './violation.ts';

export { withProof } from './accusing.ts';
export { checkAside } from './aside.ts';

const isLater = (own: TableState, other: TableState): boolean =>
  other.term > own.term || (other.term === own.term && hostKey(other) < hostKey(own));

/** Whether this device should give up the end of its own log for the other. */
function prevails(own: TableState, other: TableState, before: TableState, sender: string, stands: Stand[]): boolean {
  const [ownHost, otherHost] = [hostKey(own), hostKey(other)];
  if (own.term === other.term && ownHost === otherHost)
    // A host has told two histories. The others settle on one without it, so that they can elect.
    return (
      sender !== ownHost &&
      seatedDevices(own).includes(deviceOf(own, sender)) &&
      (other.length > own.length || (other.length === own.length && other.head < own.head))
    );
  if (isLater(own, other)) return true;
  // An earlier term stands if most of those who played where the logs part have stayed with it.
  const followers = stands
    .filter(
      ({ key, term, host, duty }) => key !== ownHost && duty !== 'none' && term === other.term && host === otherHost,
    )
    .map(({ key }) => deviceOf(before, key))
    .filter((device) => seatedDevices(before).includes(device));
  return followers.length > 1 && isMajority(before, followers);
}

/** Whoever wrote a bad entry, it was the host that let it through. */
export async function refuse(
  branch: Branch,
  offer: Offer,
  { reason, entry, lacks }: Violation,
  tools: Tools,
): Promise<Verdict> {
  if (lacks) return { kind: 'refused', lacks };
  const { from, entries, seal } = offer;
  const sealer = from ? await sealerOf(branch, offer, entry, tools.checker) : undefined;
  const proof: Proof | undefined = sealer && {
    kind: 'refused',
    key: sealer.key,
    from,
    base: branch.headAt(from)!,
    entries,
    seal,
  };
  return { kind: 'refused', reason, caught: proof && { proof, reason } };
}

const sideOf = (branch: Branch, seal: string): Side => ({
  offices: branch.offices,
  entries: branch.lines.map(({ entry }) => entry),
  seal,
  headAt: (length) => branch.headAt(length),
});

/** Once a device has dropped entries that it sealed, sealing more in their terms would make two histories. */
function termsClosed(state: TableState, before: TableState, dropped: Line[], me: string): number[] {
  const device = deviceOf(state, me);
  const terms = dropped.flatMap(({ entry }) => (entry.type === 'host' && entry.by === device ? entry.term : []));
  return hostKey(before) === me ? [...terms, before.term] : terms;
}

/** For a branch that is sound in itself. `before` is the table where it parts from the ledger. */
export async function weigh(
  ledger: Ledger,
  branch: Branch,
  before: TableState,
  offer: Offer,
  me: string,
): Promise<Verdict> {
  const [{ from }, next] = [branch, branch.state!];
  const dropped = ledger.lines(from);
  let caught: Caught | undefined;
  const own = await ledger.branch(from);
  for (const line of dropped) await own.add(line.entry, line);
  // Whatever it drops, that outdates the requests under way, and a stock of votes would let it do so again and again.
  const isRevised = dropped.length > 0 && next.term > ledger.state!.term && hostKey(next) === hostKey(ledger.state!);
  const fork = { ledger, own, branch, before, isRevised };
  const closes = dropped.length ? termsClosed(ledger.state!, before, dropped, me) : undefined;
  if (dropped.length) {
    const proof = twoHistories(from, sideOf(own, ledger.seal!), sideOf(branch, offer.seal));
    caught = proof && { proof, reason: 'histories' };
    // Only the later side gives way to a poll, or the two could change places.
    if (!isLater(ledger.state!, next) && (await isDenied(fork, offer, me)))
      return { kind: 'adopted', branch, dropped, before, closes, caught };
    if (!prevails(ledger.state!, next, before, offer.sender, standsToReturn(branch, own, before, offer.stands)))
      return { kind: 'refused', caught };
  }

  const objection = await overrule(fork, offer, me);
  if (objection) return { ...objection, caught };
  return { kind: 'adopted', branch, dropped, before, closes, caught, isRevised: isRevised && hostKey(next) !== me };
}
