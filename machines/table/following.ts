// Following: checking each batch that the host sends, in the order in which they come.
import { setup } from 'xstate';
import type { Sealed } from '../../src/log/proofs.ts';
import { hostKey } from '../../src/log/state.ts';
import { takeOffer } from './offers.ts';
import { answering, portsOf, type ChartInput, type Ports } from './ports.ts';

/** A batch that does not follow straight on, or comes from another term, is left to catching up. */
async function checkBatch(ports: Ports, sender: string, batch: Sealed): Promise<void> {
  const { state, heard } = ports.situation();
  const isInThisTerm = heard.some(({ key, status }) => key === sender && status.term === state!.term);
  if (sender !== hostKey(state!) || !isInThisTerm) return;
  if (batch.from === state!.length) await takeOffer(ports, sender, batch);
  else if (batch.from > state!.length) ports.mesh.noteLength(sender, batch.from + batch.entries.length);
}

export const followingChart = setup({
  types: {} as { context: { ports: Ports }; input: ChartInput },
  actors: { checkBatches: answering('entries', checkBatch) },
}).createMachine({
  id: 'following',
  context: ({ input }) => ({ ports: input.ports }),
  initial: 'checkingBatches',
  states: { checkingBatches: { invoke: { src: 'checkBatches', input: portsOf } } },
});
