// Taking entries from another device.
import type { ExaminedAhead, Verdict } from '../../src/log/adoption.ts';
import type { Sealed } from '../../src/log/proofs.ts';
import { hostKey } from '../../src/log/state.ts';
import type { Ports } from './ports.ts';
import { hasHost, seatOfKey, type Situation } from './situation.ts';

/**
 * A device that has voted for another takes no more of the old host's entries, in any term, since the new host would
 * have to drop them: none from the old host, and while the ballot lasts none but from the candidate. A ballot for the
 * old host itself shuts nobody out, or it could keep a device from the log for as long as it went on asking. The
 * candidate itself hears only players, or a watcher could make it begin its ballot again and again.
 */
export function isOutvoted({ state, key, votedTerm, choice, pledge }: Situation, sender: string): boolean {
  if (!state || sender === choice) return false;
  const host = hostKey(state);
  if (sender === host) return votedTerm > state.term || !!pledge;
  return pledge === key ? seatOfKey(state, sender) < 0 : !!pledge && pledge !== host;
}

export async function takeOffer(
  ports: Ports,
  sender: string,
  { from, entries, seal }: Sealed,
  examined?: ExaminedAhead,
): Promise<Verdict> {
  const { replica, mesh } = ports;
  const {
    heard,
    patient,
    choice,
    polls: { [sender]: held, ...polls },
  } = ports.situation();
  const poll = held && held.until > ports.clock.now() ? held : undefined;
  if (held) ports.learn({ polls });
  const needsNewHost = (): boolean => isOutvoted(ports.situation(), sender);
  const stands = heard.map(({ key, status }) => ({ ...status, key, steady: !patient && mesh.isSteady(key) }));
  const verdict = await replica.adopt({ from, entries, seal, examined, sender, stands, patient, poll, needsNewHost });
  if (verdict.kind === 'adopted' && verdict.isRevised) ports.passOver(hostKey(replica.state!));
  if (verdict.kind === 'overruled') ports.dissent(verdict.dissent);
  if (verdict.kind === 'overruled' && verdict.key) {
    ports.passOver(verdict.key);
    if (verdict.forced && sender === verdict.key)
      ports.notify({ kind: 'overruled', seat: seatOfKey(replica.state, sender) });
  }
  if (verdict.kind === 'refused' && verdict.lacks && (sender === choice || !hasHost(ports.situation())))
    ports.learn({ lacks: { ...verdict.lacks, head: replica.state?.head } });
  if (verdict.kind === 'refused' && verdict.reason && !verdict.caught)
    ports.notify({ kind: 'refused', seat: seatOfKey(replica.state, sender), reason: verdict.reason });
  return verdict;
}
