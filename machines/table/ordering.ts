// What the host writes into the log: requests, and the links that finish a roll.
import type { Claim } from '../../src/fair/signature.ts';
import { objection } from '../../src/log/apply.ts';
import type { Branch } from '../../src/log/branch.ts';
import { witnessDigest, type Entry, type Request } from '../../src/log/entry.ts';
import { Violation, type Reason } from '../../src/log/violation.ts';
import { linksEntry, mayFinish, type Call, type Reveals } from './calls.ts';
import { isBarred, noteFalseProof } from './false-proofs.ts';
import type { Ports } from './ports.ts';
import { seatOfKey } from './situation.ts';

/** These can rule a roll out. */
const DISRUPTIVE = new Set<Entry['type']>(['move', 'rule', 'remove', 'back', 'challenge', 'dispute', 'grant']);

/** Adds a request whose signature has been checked, if it still fits. */
export async function addRequest({ games }: Ports, branch: Branch, request: Request, seen: string): Promise<void> {
  if (branch.headAt(request.at) === seen && !objection(branch.state!, request, games)) await branch.add(request, {});
}

/** A roll whose links are out comes before anything that could rule it out. */
export async function makeWayFor(ports: Ports, { type }: Entry): Promise<void> {
  const { call } = ports.rolling;
  if (call && DISRUPTIVE.has(type)) await logRoll(ports, call);
}

/** True for the moment in which this device's own call is noted, but not yet signed. The request comes again. */
export function mustWait({ replica }: Ports, { state }: Branch, { type }: Entry): boolean {
  const { served } = replica.ownNotes;
  return DISRUPTIVE.has(type) && !!served && state!.roll?.request !== served.request;
}

/** A false signature costs its witness the credit for the roll, and changes nothing else. */
async function withTrueSignatures(ports: Ports, branch: Branch, reveals: Reveals): Promise<Reveals> {
  const { devices, roll } = branch.state!;
  const signed = Object.values(reveals).filter(({ sig }) => sig);
  const claims = signed.map(({ by, link, sig }): Claim => [devices[by].key, witnessDigest(roll!.request, link), sig!]);
  const forged = signed[claims.length ? await ports.vault.firstForged(claims) : -1];
  return forged
    ? withTrueSignatures(ports, branch, { ...reveals, [forged.by]: { ...forged, sig: undefined } })
    : reveals;
}

/** Logs a roll's request, and its links too if these are enough. */
export const logRoll = (ports: Ports, { entry, seen, request }: Call, reveals?: Reveals): Promise<void> =>
  ports.replica.append(async (branch) => {
    if (branch.state!.roll?.request !== request) await addRequest(ports, branch, entry, seen);
    const { roll } = branch.state!;
    if (reveals && roll?.request === request && mayFinish(roll, reveals))
      await branch.add(linksEntry(roll, await withTrueSignatures(ports, branch, reveals)), {});
  });

/** Any device may pass a request on, but only its author is named for a bad one. */
export async function orderRequest(ports: Ports, sender: string, entry: Entry): Promise<void> {
  const { replica } = ports;
  const refuse = (reason: Reason): void =>
    ports.notify({ kind: 'refused', seat: seatOfKey(replica.state, sender), reason });
  if (entry.type === 'links' || entry.type === 'host') return refuse('forbidden');
  const author = 'key' in entry ? entry.key : replica.state!.devices[entry.by]?.key;
  if (author !== sender && seatOfKey(replica.state, sender) < 0) return;
  if (isBarred(ports, sender, entry)) return;
  await makeWayFor(ports, entry);
  let before = replica.state!;
  try {
    await replica.append(async (branch) => {
      before = branch.state!;
      if (!mustWait(ports, branch, entry)) await branch.add(entry);
    });
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    const isFalse = noteFalseProof(ports, sender, error.reason);
    // A request made from an older or a dropped log may be honest: it lost a race.
    const isCertain = isFalse || (entry.at === before.length && (error.reason !== 'signature' || !before.term));
    if (author === sender && isCertain) refuse(error.reason);
  }
}
