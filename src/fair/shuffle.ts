// Shuffling ElGamal ciphertexts, with Terelius and Wikström's proof. This follows the algorithms of Haenni, Locher,
// Koenig and Dubuis (2017) as the Belenios specification gives them, and keeps their names: GenShuffle,
// GenShuffleProof and CheckShuffleProof. The group is written additively, and lists start at 0.
import { range } from '../util/lists.ts';
import {
  add,
  isScalar,
  randomScalar,
  reduce,
  scalarOf,
  scalarText,
  type Group,
  type Prover,
  type Term,
} from './group.ts';

/** The ciphertext at a position is `alpha = r·g` and `beta = card + r·key`. */
export interface Ciphertexts {
  alpha: string[];
  beta: string[];
}

export interface ShuffleProof {
  /** t₁, t₂, t₃, t₄₁ and t₄₂. */
  t: string[];
  tHat: string[];
  /** s₁ to s₄. */
  s: string[];
  sHat: string[];
  sPrime: string[];
  c: string[];
  cHat: string[];
}

export interface ShuffleStatement {
  /** The specification's fingerprint φ: the table, the deck and the device. */
  context: string;
  key: string;
  before: Ciphertexts;
  after: Ciphertexts;
}

/** `after[i]` is `before[psi[i]]`, encrypted again with `rPrime[psi[i]]`. */
export interface ShuffleSecrets {
  psi: number[];
  rPrime: bigint[];
}

const randomScalars = (prover: Prover, count: number): bigint[] => range(count).map(() => randomScalar(prover));

const termsOf = (scalars: readonly bigint[], points: readonly string[]): Term[] =>
  scalars.map((scalar, index) => [scalar, points[index]]);

const dot = (left: readonly bigint[], right: readonly bigint[]): bigint =>
  left.reduce((total, scalar, index) => total + scalar * right[index], 0n);

const generatorsOf = (group: Group, count: number): [h: string, hs: string[]] => [
  group.point('ggen|-1'),
  range(count).map((index) => group.point(`ggen|${index}`)),
];

const serialise = (points: readonly string[]): string => points.map((point) => `${point},`).join('');

const serialiseCiphertexts = ({ alpha, beta }: Ciphertexts): string =>
  serialise(alpha.flatMap((point, index) => [point, beta[index]]));

const strC = ({ before, after }: ShuffleStatement, c: string[]): string =>
  serialiseCiphertexts(before) + serialiseCiphertexts(after) + serialise(c);

const challengesOf = (group: Group, statement: ShuffleStatement, c: string[]): bigint[] =>
  group.hashToScalars(
    'get_nizkp_challenges',
    `shuffle-challenges|${statement.context}|${strC(statement, c)}`,
    c.length,
  );

function challengeOf(
  group: Group,
  statement: ShuffleStatement,
  { t, tHat, c, cHat }: Pick<ShuffleProof, 't' | 'tHat' | 'c' | 'cHat'>,
): bigint {
  const strT = serialise(t) + serialise(tHat);
  const strY = strC(statement, c) + serialise(cHat) + statement.key;
  return group.hashToScalars('get_nizkp_challenge', `shuffle-challenge|${statement.context}|${strT}${strY}`, 1)[0];
}

function genPermutation(prover: Prover, count: number): number[] {
  const left = range(count);
  return range(count).map((i) => {
    const k = i + Number(randomScalar(prover) % BigInt(count - i));
    const j = left[k];
    left[k] = left[i];
    return j;
  });
}

export function genShuffle(prover: Prover, before: Ciphertexts, key: string): ShuffleSecrets & { after: Ciphertexts } {
  const { group } = prover;
  const psi = genPermutation(prover, before.alpha.length);
  const rPrime = randomScalars(prover, psi.length);
  const reEncrypt = (points: string[], base: string): string[] =>
    psi.map((j) => group.sum(termsOf([1n, rPrime[j]], [points[j], base])));
  return { psi, rPrime, after: { alpha: reEncrypt(before.alpha, group.generator), beta: reEncrypt(before.beta, key) } };
}

function genPermutationCommitment(prover: Prover, psi: number[], hs: string[]): [c: string[], r: bigint[]] {
  const { group } = prover;
  const r = randomScalars(prover, psi.length);
  const c: string[] = [];
  for (const [i, j] of psi.entries()) c[j] = group.sum(termsOf([r[j], 1n], [group.generator, hs[i]]));
  return [c, r];
}

function genCommitmentChain(prover: Prover, start: string, u: bigint[]): [c: string[], r: bigint[]] {
  const { group } = prover;
  const r = randomScalars(prover, u.length);
  let last = start;
  return [u.map((_, i) => (last = group.sum(termsOf([r[i], u[i]], [group.generator, last])))), r];
}

export function genShuffleProof(
  prover: Prover,
  statement: ShuffleStatement,
  { psi, rPrime }: ShuffleSecrets,
): ShuffleProof {
  const { group } = prover;
  const [g, count] = [group.generator, psi.length];
  const { key, after } = statement;
  const [h, hs] = generatorsOf(group, count);
  const [c, r] = genPermutationCommitment(prover, psi, hs);
  const u = challengesOf(group, statement, c);
  const uPrime = psi.map((j) => u[j]);
  const [cHat, rHat] = genCommitmentChain(prover, h, uPrime);

  const [omega, omegaHat, omegaPrime] = [4, count, count].map((length) => randomScalars(prover, length));
  const t = [
    group.sum([[omega[0], g]]),
    group.sum([[omega[1], g]]),
    group.sum([[omega[2], g], ...termsOf(omegaPrime, hs)]),
    group.sum([[-omega[3], key], ...termsOf(omegaPrime, after.beta)]),
    group.sum([[-omega[3], g], ...termsOf(omegaPrime, after.alpha)]),
  ];
  const tHat = range(count).map((i) => group.sum(termsOf([omegaHat[i], omegaPrime[i]], [g, cHat[i - 1] ?? h])));
  const challenge = challengeOf(group, statement, { t, tHat, c, cHat });

  const v = range(count).map(() => 1n);
  for (let i = count - 2; i >= 0; i--) v[i] = reduce(group, uPrime[i + 1] * v[i + 1]);
  const rBar = r.reduce((total, scalar) => total + scalar);
  const respond = (nonces: bigint[], secrets: bigint[]): string[] =>
    nonces.map((nonce, i) => scalarText(group, nonce + challenge * secrets[i]));
  const s = respond(omega, [rBar, dot(rHat, v), dot(r, u), dot(rPrime, u)]);
  return { t, tHat, s, sHat: respond(omegaHat, rHat), sPrime: respond(omegaPrime, uPrime), c, cHat };
}

export const pointsOfShuffle = ({ alpha, beta }: Ciphertexts, { t, tHat, c, cHat }: ShuffleProof): string[] =>
  [alpha, beta, t, tHat, c, cHat].flat();

function isWellFormed(group: Group, { before, after }: ShuffleStatement, proof: ShuffleProof): boolean {
  const { t, tHat, s, sHat, sPrime, c, cHat } = proof;
  return (
    t.length === 5 &&
    s.length === 4 &&
    [after.alpha, after.beta, tHat, sHat, sPrime, c, cHat].every(({ length }) => length === before.alpha.length) &&
    [s, sHat, sPrime].flat().every((scalar) => isScalar(group, scalar)) &&
    pointsOfShuffle(after, proof).every(group.isPoint)
  );
}

export function checkShuffleProof(group: Group, statement: ShuffleStatement, proof: ShuffleProof): boolean {
  if (!isWellFormed(group, statement, proof)) return false;
  const { key, before, after } = statement;
  const { t, tHat, c, cHat } = proof;
  const [s, sHat, sPrime] = [proof.s, proof.sHat, proof.sPrime].map((scalars) => scalars.map(scalarOf));
  const [g, count] = [group.generator, c.length];
  const [h, hs] = generatorsOf(group, count);
  const u = challengesOf(group, statement, c);
  const challenge = challengeOf(group, statement, proof);

  const cBar = add(group, c, hs);
  const uProduct = u.reduce((product, scalar) => reduce(group, product * scalar));
  const cHatEnd = group.publicSum(termsOf([1n, -uProduct], [cHat[count - 1], h]));
  const [cTilde, alphaPrime, betaPrime] = [c, before.alpha, before.beta].map((points) =>
    group.publicSum(termsOf(u, points)),
  );
  const gives = (commitment: string, image: string, ...terms: Term[]): boolean =>
    commitment === group.publicSum([[-challenge, image], ...terms]);
  return (
    gives(t[0], cBar, [s[0], g]) &&
    gives(t[1], cHatEnd, [s[1], g]) &&
    gives(t[2], cTilde, [s[2], g], ...termsOf(sPrime, hs)) &&
    gives(t[3], betaPrime, [-s[3], key], ...termsOf(sPrime, after.beta)) &&
    gives(t[4], alphaPrime, [-s[3], g], ...termsOf(sPrime, after.alpha)) &&
    range(count).every((i) => gives(tHat[i], cHat[i], [sHat[i], g], [sPrime[i], cHat[i - 1] ?? h]))
  );
}
