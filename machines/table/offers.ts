// Taking entries from another device.
import type { Verdict } from '../../src/log/adoption.ts';
import type { Sealed } from '../../src/log/proofs.ts';
import { hostKey } from '../../src/log/state.ts';
import type { Ports } from './ports.ts';
import { seatOfKey, type Situation } from './situation.ts';

/** A device that has voted for another takes no more from the old host, since the new one would have to drop it. */
export const isOutvoted = ({ state, votedTerm, choice }: Situation, key: string): boolean =>
  !!state && key === hostKey(state) && key !== choice && votedTerm > state.term;

export async function takeOffer(ports: Ports, sender: string, { from, entries, seal }: Sealed): Promise<Verdict> {
  const { replica, mesh } = ports;
  const { heard, patient } = ports.situation();
  const stands = heard.map(({ key, status }) => ({ ...status, key, steady: !patient && mesh.isSteady(key) }));
  const verdict = await replica.adopt({ from, entries, seal, sender, stands });
  if (verdict.kind === 'overruled') {
    ports.passOver(verdict.key);
    if (verdict.forced && sender === verdict.key)
      ports.notify({ kind: 'overruled', seat: seatOfKey(replica.state, sender) });
  }
  if (verdict.kind === 'refused' && verdict.reason && !verdict.caught)
    ports.notify({ kind: 'refused', seat: seatOfKey(replica.state, sender), reason: verdict.reason });
  return verdict;
}
