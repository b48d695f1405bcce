// What a seated device does for the others in any role.
import { fromCallback } from 'xstate';
import { objection } from '../../src/log/apply.ts';
import { signRequest, voteDigest } from '../../src/log/entry.ts';
import { mayStepOut } from './duties.ts';
import { answering, type Ports } from './ports.ts';
import { seatOfKey, type Situation } from './situation.ts';

/** A vote is only ever for the very log that this device holds, and so has checked and shown. */
export const castVotes = answering(
  'canvass',
  async ({ replica, mesh, vault, situation, pledge }, candidate, { term, tip }) => {
    const { state, key, choice } = situation();
    if (seatOfKey(state, key) < 0 || candidate !== choice || !(await replica.vote(term, candidate))) return;
    pledge(candidate);
    const own = replica.state!;
    if (tip.head === own.head)
      mesh.send(candidate, { t: 'vote', term, sig: await vault.sign(voteDigest(term, candidate, own)) });
  },
);

/** A page that is closing cannot wait for the worker, so the request to step out is signed ahead. `LEAVE` sends it. */
export const sayFarewell = fromCallback<{ type: 'LEAVE' }, Ports>(({ input: ports, receive }) => {
  let after: string | undefined;
  let send: (() => void) | undefined;
  receive(() => send?.());
  const prepare = ({ state, me }: Situation): void => {
    const last = state && mayStepOut(state, me) ? `${state.term} ${state.devices[me].last}` : undefined;
    if (last === after) return;
    [after, send] = [last, undefined];
    const out = { type: 'out', by: me, at: state?.length ?? 0 } as const;
    if (!last || objection(state!, out, ports.games)) return;
    signRequest(ports.vault, out, state!.head).then((entry) => {
      if (last === after) send = () => ports.mesh.broadcast({ t: 'plea', entry });
    }, ports.crash);
  };
  prepare(ports.situation());
  return ports.watch(prepare);
});
