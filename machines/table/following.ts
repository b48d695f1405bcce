// Following: checking each batch that the host sends, in the order in which they come.
import { assign, fromPromise, setup } from 'xstate';
import type { Sealed } from '../../src/log/adoption.ts';
import { hostKey } from '../../src/log/state.ts';
import { takeOffer } from './offers.ts';
import { answering, portsOf, type ChartInput, type Ports } from './ports.ts';

export interface Push extends Sealed {
  sender: string;
}

export interface FollowingContext {
  ports: Ports;
  pushes: Push[];
}

/** Batches beyond this many are shed, and fetched by catching up. */
const BACKLOG = 32;

/** A batch that does not follow straight on is left to catching up. */
async function checkBatch({ ports, pushes: [push] }: FollowingContext): Promise<void> {
  const { state } = ports.replica;
  if (push.from === state!.length) await takeOffer(ports, push.sender, push);
  else if (push.from > state!.length) ports.mesh.noteLength(push.sender, push.from + push.entries.length);
}

export const followingChart = setup({
  types: {} as { context: FollowingContext; events: { type: 'BATCH'; push: Push }; input: ChartInput },
  actors: {
    hearBatches: answering('entries', (_ports, sender, batch, sendBack) =>
      sendBack({ type: 'BATCH', push: { ...batch, sender } }),
    ),
    checkBatch: fromPromise(({ input }: { input: FollowingContext }) => checkBatch(input)),
  },
  actions: {
    queueBatch: assign(({ context, event }) => ({ pushes: [...context.pushes, event.push].slice(0, BACKLOG) })),
    forgetBatch: assign(({ context }) => ({ pushes: context.pushes.slice(1) })),
  },
  guards: {
    isFromHostOfThisTerm({ context, event: { push } }) {
      const { state, heard } = context.ports.situation();
      return (
        push.sender === hostKey(state!) &&
        heard.some(({ key, status }) => key === push.sender && status.term === state!.term) &&
        push.entries.every(({ type }) => type !== 'host')
      );
    },
    hasBatch: ({ context }) => context.pushes.length > 0,
  },
}).createMachine({
  id: 'following',
  context: ({ input }) => ({ ports: input.ports, pushes: [] }),
  invoke: { src: 'hearBatches', input: portsOf },
  on: { BATCH: { guard: 'isFromHostOfThisTerm', actions: 'queueBatch' } },
  initial: 'inStep',
  states: {
    inStep: { always: { guard: 'hasBatch', target: 'checking' } },
    checking: {
      invoke: {
        src: 'checkBatch',
        input: ({ context }) => context,
        onDone: { actions: 'forgetBatch', target: 'inStep' },
      },
    },
  },
});
