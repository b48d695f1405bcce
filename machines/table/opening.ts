// Opening a table: from storage, from nothing, or for the first time as a guest.
import { EMPTY_HEAD, FORMAT_VERSION, signRequest, type Settings } from '../../src/log/entry.ts';
import type { Pending } from '../../src/log/table-store.ts';
import { readInvite, tableId, type Invite } from '../../src/net/invite.ts';
import type { Ports } from './ports.ts';
import type { Facts } from './situation.ts';

export interface Opening {
  invite: Invite;
  /** Makes a new table. Without it, the session resumes or joins the invite's. */
  create?: { name: string; settings: Settings; online: boolean };
}

export function factsOf({ replica, mesh }: Ports): Facts {
  const { key, state, seal, votedTerm, closedTerms, ownNotes } = replica;
  const proven = ownNotes.doubts.flatMap(
    ({ kind, against }) => (kind === 'accused' && state?.devices[against[0]]?.key) || [],
  );
  return { key, state, seal, votedTerm, closedTerms, proven, doubts: ownNotes.doubts, heard: mesh.heard() };
}

export async function openTable(
  ports: Ports,
  { invite, create }: Opening,
): Promise<{ facts: Facts; pending?: Pending }> {
  const { replica, mesh, vault } = ports;
  const { pending } = await replica.open((notes) => {
    const online = create?.online ?? notes.online ?? true;
    mesh.identify(replica.key);
    // The table may have moved since this link was made.
    ports.addBrokers(readInvite(notes.invite ?? '')?.spares);
    if (online) mesh.open();
    void replica.note({ online });
  });
  if (create) {
    const { name, settings } = create;
    const table = tableId(invite.secret);
    const first = await signRequest(
      vault,
      { type: 'open', version: FORMAT_VERSION, table, key: replica.key, name, settings, at: 0 },
      EMPTY_HEAD,
    );
    await replica.append((branch) => branch.add(first, {}));
  }
  // Format 2 has no second asking. The game of such a request is marked as older in any case.
  return { facts: factsOf(ports), pending: pending && !('again' in pending.entry) ? pending : undefined };
}
