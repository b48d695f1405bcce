// A proof that one secret scalar takes each base to its image: Schnorr's for one pair, Chaum and Pedersen's for more.
import { isScalar, randomScalar, scalarOf, scalarText, times, type Group, type Prover } from './group.ts';

export type Pair = readonly [base: string, image: string];
export type LogProof = [challenge: string, response: string];

const challengeOf = (group: Group, context: string, pairs: readonly Pair[], commitments: string[]): bigint =>
  group.hashToScalars('log_proof', `${context}|${pairs.flat()}|${commitments}`, 1)[0];

export function proveLog(prover: Prover, context: string, pairs: readonly Pair[], secret: bigint): LogProof {
  const { group } = prover;
  const nonce = randomScalar(prover);
  const commitments = pairs.map(([base]) => times(group, nonce, base));
  const challenge = challengeOf(group, context, pairs, commitments);
  return [scalarText(group, challenge), scalarText(group, nonce + challenge * secret)];
}

export function checkLog(group: Group, context: string, pairs: readonly Pair[], proof: LogProof): boolean {
  if (!proof.every((scalar) => isScalar(group, scalar))) return false;
  const [challenge, response] = proof.map(scalarOf);
  const commitments = pairs.map(([base, image]) =>
    group.publicSum([
      [response, base],
      [-challenge, image],
    ]),
  );
  return challenge === challengeOf(group, context, pairs, commitments);
}
