// A witness's side of a roll: hearing calls and links, checking a call, and revealing its own link.
import { fromCallback, type EventObject } from 'xstate';
import { hashLink } from '../../src/fair/dice.ts';
import { withProof } from '../../src/log/accusing.ts';
import { witnessDigest, type EntryOf } from '../../src/log/entry.ts';
import { holds, type Proof } from '../../src/log/proofs.ts';
import type { Witness } from '../../src/log/state.ts';
import { callOf, noteServed, openedBy, type Call, type Reveal } from './calls.ts';
import { chainsOf } from './own-chains.ts';
import { answering, tellSeated, type Ports } from './ports.ts';
import { seatOfKey } from './situation.ts';

/** A link as one device has passed it on. It may come before its roll, which `tip` then finds. */
export interface HeardLink extends Reveal {
  /** The witness's key when it came. A device's number can pass to another. */
  key: string;
  tip: string;
  sender: string;
}

/** By witness and sender. The chart hears of a link only once it may be the last that the roll waits for. */
export type HeardLinks = Map<string, HeardLink>;

export const hearLinks = fromCallback<EventObject, { ports: Ports; heard: HeardLinks }>(
  ({ input: { ports, heard }, sendBack }) =>
    ports.inbox.on('link', (sender, { by, link, sig }) => {
      const { state } = ports.replica;
      if (seatOfKey(state, sender) < 0 || !state!.devices[by]) return;
      const { key } = state!.devices[by];
      heard.set(`${by} ${sender}`, { by, key, link, sig, sender, tip: hashLink(state!.table, key, link) });
      const tips = [...heard.values()].map(({ tip }) => tip);
      if (ports.rolling.awaited?.every((tip) => tips.includes(tip))) sendBack({ type: 'LINKS' });
    }),
);

export const hearCalls = answering('roll', async ({ replica, vault, rolling }, sender, { entry }, sendBack) => {
  const { state } = replica;
  if (seatOfKey(state, sender) < 0 || entry.at < state!.stepAt) return;
  const first = rolling.call?.entry;
  if (first?.by !== entry.by || first.at !== entry.at) return sendBack({ type: 'CALL', sender, entry });
  const [{ key }, base] = [state!.devices[entry.by], rolling.call!.seen];
  const proof: Proof = { kind: 'requests', key, from: entry.at, base, entries: [first, entry] };
  // The log may number the devices anew while the signatures are checked.
  if (await holds(proof, vault))
    void replica.amend((own) => withProof(own, replica.state!, { proof, reason: 'requests' }));
});

/** The call, if its roller signed it and the rules allow it now. */
export async function checkCall(ports: Ports, entry: EntryOf<'move'>): Promise<Call | undefined> {
  const call = callOf(entry, ports.replica.headAt(entry.at) ?? '');
  const key = openedBy(ports, call)?.devices[entry.by].key;
  return key && (await ports.vault.firstForged([[key, call.request, entry.sig]])) < 0 ? call : undefined;
}

/** The note is in storage before the link leaves, and the call alone decides which link, so a reload changes nothing. */
export async function reveal(ports: Ports, call: Call, own: Witness): Promise<Reveal | undefined> {
  const { vault } = ports;
  const signing = chainsOf(ports)
    .linkAfter(own)
    .then(async (link) => ({ by: own.device, link, sig: await vault.sign(witnessDigest(call.request, link)) }));
  const [isOpen, revealed] = await Promise.all([noteServed(ports, call), signing]);
  if (isOpen) tellSeated(ports, { t: 'link', ...revealed });
  return isOpen ? revealed : undefined;
}
