// Taking entries from another device, and speaking up if they prove a foul.
import type { Evidence, Sealed, Verdict } from '../../src/log/adoption.ts';
import { hostKey } from '../../src/log/state.ts';
import type { Foul } from '../../src/log/violation.ts';
import type { Ports } from './ports.ts';
import { seatOfKey, type Situation } from './situation.ts';

function hostHasMajority({ state, key, backing, heard }: Situation): boolean {
  const host = state && hostKey(state);
  return (host === key ? backing : heard.find((peer) => peer.key === host)?.status.backing) === 'most';
}

export function accuse({ replica, mesh, stop }: Ports, foul: Foul, evidence: Evidence): void {
  // Whichever of two histories another device holds, it gets to see the other.
  const histories = evidence.rival ? [evidence.rival, { ...replica.state!, seal: replica.seal }] : [];
  for (const { term, length, head, seal } of histories)
    mesh.broadcast({ t: 'status', term, length, head, seal, promise: replica.votedTerm, rank: -1, backing: 'few' });
  stop({ kind: 'foul', foul }, evidence);
}

export async function takeOffer(ports: Ports, sender: string, { from, entries, seal }: Sealed): Promise<Verdict> {
  const { replica } = ports;
  const verdict = await replica.adopt({
    from,
    entries,
    seal,
    sender,
    hostHasMajority: hostHasMajority(ports.situation()),
  });
  if (verdict.kind === 'foul') accuse(ports, verdict.foul, verdict.evidence);
  if (verdict.kind === 'refused' && verdict.reason)
    ports.notify({ kind: 'refused', seat: seatOfKey(replica.state, sender), reason: verdict.reason });
  return verdict;
}
