// Opening a table: from storage, from nothing, or for the first time as a guest.
import { EMPTY_HEAD, FORMAT_VERSION, signRequest, type Settings } from '../../src/log/entry.ts';
import type { Pending } from '../../src/log/table-store.ts';
import { Violation } from '../../src/log/violation.ts';
import { readInvite, tableId, type Invite } from '../../src/net/invite.ts';
import type { Wish } from '../../src/net/messages.ts';
import { once } from '../../src/util/once.ts';
import type { Ports } from './ports.ts';
import type { Facts } from './situation.ts';

export interface Opening {
  invite: Invite;
  /** Makes a new table. Without it, the session resumes or joins the invite's. */
  create?: { name: string; settings: Settings; online: boolean; unseated?: true };
  /** What the device says of itself while it has no seat. */
  wish?: Wish;
  /** Its player says that the seat which it sent away has not arrived. */
  reclaims?: boolean;
}

export const loadSeatLinks = once(() => import('../../src/net/seat-link.ts'));

export function factsOf({ replica, mesh }: Ports): Facts {
  const { key, state, seal, votedTerm, closedTerms, ownNotes } = replica;
  const accused = ownNotes.doubts.flatMap(({ kind, against }) => (kind === 'accused' ? against[0] : []));
  const proven = [...accused, state?.foul?.device].flatMap((device) => state?.devices[device ?? -1]?.key ?? []);
  return { key, state, seal, votedTerm, closedTerms, proven, doubts: ownNotes.doubts, heard: mesh.heard() };
}

export async function openTable(
  ports: Ports,
  { invite, create, wish, reclaims }: Opening,
  signal: AbortSignal,
): Promise<{ facts: Facts; pending?: Pending }> {
  const { replica, mesh, vault } = ports;
  const fault = invite.seat && (await (await loadSeatLinks()).fetchSeat(ports.services, invite, signal));
  if (fault) ports.stop({ kind: 'seat-link', fault });
  signal.throwIfAborted();
  if (invite.seat) ports.notify({ kind: 'inherited' });
  const opened = replica.open((notes) => {
    if (notes.moving && !reclaims) return ports.stop({ kind: 'moved', arrived: false });
    if (notes.dismissed) return ports.stop({ kind: 'dismissed', why: 'removed' });
    ports.start = { talk: notes.talk, wish, privateIds: notes.privateIds };
    const online = create?.online ?? notes.online ?? true;
    mesh.identify(replica.key, notes.seed);
    // The table may have moved since this link was made.
    ports.addBrokers(readInvite(notes.invite ?? '')?.spares);
    if (online) mesh.open();
    void replica.note({ online, moving: false });
  });
  const { pending } = await opened.catch((error: unknown) => {
    if (error instanceof Violation && error.lacks) ports.stop({ kind: 'game', lacks: error.lacks });
    throw error;
  });
  if (create) {
    const { name, settings, unseated } = create;
    const table = tableId(invite.secret);
    const first = await signRequest(
      vault,
      {
        type: 'open',
        version: FORMAT_VERSION,
        table,
        key: replica.key,
        name,
        settings,
        at: 0,
        ...(unseated && { unseated }),
      },
      EMPTY_HEAD,
    );
    await replica.append((branch) => branch.add(first, {}));
  }
  // Format 2 has no second asking. The game of such a request is marked as older in any case.
  return { facts: factsOf(ports), pending: pending && !('again' in pending.entry) ? pending : undefined };
}
