// What a device does for the others in any role.
import { fromCallback, type EventObject } from 'xstate';
import { blame } from '../../src/log/branch.ts';
import { sealDigest, voteDigest } from '../../src/log/entry.ts';
import { hostKey, seatedDevices } from '../../src/log/state.ts';
import { accuse } from './offers.ts';
import { answering, type Ports } from './ports.ts';
import { hasHost, seatOfKey, type Situation } from './situation.ts';

/** Calls the seated devices, and waits where invites look for the host while this device is the choice for that. */
export const stayInTouch = fromCallback<EventObject, Ports>(({ input: { mesh, watch, situation } }) => {
  const adjust = (now: Situation): void => {
    const { state, key, chosen } = now;
    const seated = state ? seatedDevices(state).map((device) => state.devices[device].key) : [];
    mesh.holdDoor(chosen);
    mesh.reach(
      seated.filter((other) => other !== key),
      !hasHost(now),
    );
  };
  adjust(situation());
  return watch(adjust);
});

export const supplyPages = answering('pull', async ({ replica, mesh }, sender, { probes }) => {
  const page = await replica.page(probes);
  if (page) mesh.send(sender, { t: 'page', ...page });
});

/** Holds the seal that another device has against this log, which exposes a host that tells two histories. */
export const compareSeals = answering('status', async (ports, _sender, { term, length, head, seal }) => {
  const { state } = ports.replica;
  const own = ports.replica.headAt(length);
  if (!state || !seal || term !== state.term || !own || own === head) return;
  const rival = { term, length, head, seal };
  if ((await ports.vault.firstForged([[hostKey(state), sealDigest(rival), seal]])) < 0)
    accuse(ports, blame(state, 'histories', state.host, length - 1), { rival });
});

export const castVotes = answering('canvass', async ({ replica, mesh, vault, situation }, candidate, { term, tip }) => {
  const { state, key, choice } = situation();
  if (seatOfKey(state, key) < 0 || candidate !== choice || !(await replica.vote(term, tip))) return;
  mesh.send(candidate, { t: 'vote', term, sig: await vault.sign(voteDigest(term, candidate, tip)) });
});
