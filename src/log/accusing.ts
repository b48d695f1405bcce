// Keeping the proof of a foul in a device's own notes.
import type { Caught } from './adoption.ts';
import { canonical } from './entry.ts';
import { LIMITS } from './limits.ts';
import { gameAtStake } from './marks.ts';
import { exceeds } from './nesting.ts';
import { withDoubt, type OwnNotes } from './own-notes.ts';
import type { Proof } from './proofs.ts';
import { deviceOf, type TableState } from './state.ts';

const PROOFS_KEPT = 8;

/** A host could seal junk that no reader would parse. Then the doubt stands without its proof. */
function fitsRecord(proof: Proof): boolean {
  const text = JSON.stringify(proof);
  return (
    text.length < 4 * LIMITS.messageBytes &&
    !exceeds(text, { nesting: LIMITS.nesting, containers: 4000, values: 20_000 }) &&
    canonical(JSON.parse(text)) === canonical(proof)
  );
}

export function withProof(notes: OwnNotes, state: TableState, { proof, reason }: Caught): OwnNotes {
  const device = deviceOf(state, proof.key);
  if (device < 0) return notes;
  const isWanted = notes.proofs.length < PROOFS_KEPT && notes.proofs.every(({ key }) => key !== proof.key);
  const proofs = isWanted && fitsRecord(proof) ? [...notes.proofs, proof] : notes.proofs;
  return withDoubt({ ...notes, proofs }, 'accused', gameAtStake(state), [device], { reason });
}
