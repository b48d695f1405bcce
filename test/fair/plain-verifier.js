// A second verifier, written from the Belenios specification and RFC 9380 over libsodium's bytes. It shares no code
// with src/fair, keeps the specification's multiplicative notation and its lists from 1, and is not tuned.
import sodium from 'libsodium-wrappers-sumo';

await sodium.ready;

export const Q = 2n ** 252n + 27742317777372353535851937790883648493n;
export const mod = (number) => ((number % Q) + Q) % Q;

const VARIANT = sodium.base64_variants.URLSAFE_NO_PADDING;
const bytes = (text) => sodium.from_base64(text, VARIANT);
const text = (raw) => sodium.to_base64(raw, VARIANT);
const join = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));
const bigEndian = (raw) => BigInt(`0x${sodium.to_hex(raw)}`);

export const toNumber = (scalar) => bigEndian(bytes(scalar).reverse());
export const toScalar = (number) => text(sodium.from_hex(mod(number).toString(16).padStart(64, '0')).reverse());

function expandMessageXmd(hash, blockSize, message, tag, length) {
  const tagPrime = join(sodium.from_string(tag), [tag.length]);
  const first = hash(
    join(new Uint8Array(blockSize), sodium.from_string(message), [length >> 8, length & 255, 0], tagPrime),
  );
  const blocks = [hash(join(first, [1], tagPrime))];
  while (blocks.length * first.length < length) {
    const mixed = first.map((byte, index) => byte ^ blocks.at(-1)[index]);
    blocks.push(hash(join(mixed, [blocks.length + 1], tagPrime)));
  }
  return join(...blocks).slice(0, length);
}

function hashToField(tag, message, count) {
  const uniform = expandMessageXmd(sodium.crypto_hash_sha256, 64, message, `dicelink-${tag}`, 48 * count);
  return Array.from({ length: count }, (_, index) => mod(bigEndian(uniform.slice(48 * index, 48 * index + 48))));
}

const ONE = text(new Uint8Array(32));
export const g = text(sodium.crypto_scalarmult_ristretto255_base(bytes(toScalar(1n))));

export const power = (base, exponent) =>
  base === ONE || !mod(exponent)
    ? ONE
    : text(sodium.crypto_scalarmult_ristretto255(bytes(toScalar(exponent)), bytes(base)));
export const product = (factors) =>
  factors.reduce((left, right) => text(sodium.crypto_core_ristretto255_add(bytes(left), bytes(right))), ONE);
export const powers = (bases, exponents) => product(bases.map((base, index) => power(base, exponents[index])));

export const getGenerator = (index) =>
  text(
    sodium.crypto_core_ristretto255_from_hash(
      expandMessageXmd(sodium.crypto_hash_sha512, 128, `ggen|${index}`, 'dicelink-card', 64),
    ),
  );

const isElement = (point) => point !== ONE && sodium.crypto_core_ristretto255_is_valid_point(bytes(point));
const listed = (points) => points.reduce((all, point) => `${all}${point},`, '');
const listedPairs = ({ alpha, beta }) => alpha.reduce((all, point, index) => `${all}${point},${beta[index]},`, '');
const strC = ({ before, after }, c) => listedPairs(before) + listedPairs(after) + listed(c);

export const challenges = (statement, c) =>
  hashToField('get_nizkp_challenges', `shuffle-challenges|${statement.context}|${strC(statement, c)}`, c.length);

export function challenge(statement, { t, tHat, c, cHat }) {
  const [strT, strY] = [listed(t) + listed(tHat), strC(statement, c) + listed(cHat) + statement.key];
  return hashToField('get_nizkp_challenge', `shuffle-challenge|${statement.context}|${strT}${strY}`, 1)[0];
}

/** CheckShuffleProof, giving the names of the equations that fail. */
export function faultsOfShuffle(statement, proof) {
  const { before: e, after: ePrime, key: pk } = statement;
  const N = e.alpha.length;
  const lists = [ePrime.alpha, ePrime.beta, proof.tHat, proof.c, proof.cHat];
  const isSound =
    [...lists, proof.sHat, proof.sPrime].every((list) => list.length === N) &&
    `${proof.t.length} ${proof.s.length}` === '5 4' &&
    [...lists, proof.t].flat().every(isElement) &&
    [proof.s, proof.sHat, proof.sPrime].flat().every((scalar) => toNumber(scalar) < Q);
  if (!isSound) return ['form'];

  const [t1, t2, t3, t41, t42] = proof.t;
  const [s1, s2, s3, s4] = proof.s.map(toNumber);
  const [sHat, sPrime] = [proof.sHat.map(toNumber), proof.sPrime.map(toNumber)];
  const [h, hs] = [getGenerator(-1), proof.c.map((_, index) => getGenerator(index))];
  const us = challenges(statement, proof.c);
  const c = challenge(statement, proof);
  const cBar = product([product(proof.c), power(product(hs), -1n)]);
  const u = us.reduce((left, right) => mod(left * right));
  const chain = [h, ...proof.cHat];
  const cHat = product([chain[N], power(h, -u)]);
  const cTilde = powers(proof.c, us);
  const [alphaPrime, betaPrime] = [powers(e.alpha, us), powers(e.beta, us)];
  const holds = {
    t1: t1 === product([power(cBar, -c), power(g, s1)]),
    t2: t2 === product([power(cHat, -c), power(g, s2)]),
    t3: t3 === product([power(cTilde, -c), power(g, s3), powers(hs, sPrime)]),
    t41: t41 === product([power(betaPrime, -c), power(pk, -s4), powers(ePrime.beta, sPrime)]),
    t42: t42 === product([power(alphaPrime, -c), power(g, -s4), powers(ePrime.alpha, sPrime)]),
  };
  for (let i = 1; i <= N; i++)
    holds[`tHat${i}`] =
      proof.tHat[i - 1] === product([power(chain[i], -c), power(g, sHat[i - 1]), power(chain[i - 1], sPrime[i - 1])]);
  return Object.keys(holds).filter((name) => !holds[name]);
}

/** Schnorr's and Chaum and Pedersen's check, with the challenge in place of the commitments. */
export function holdsLog(context, pairs, proof) {
  const [c, s] = proof.map(toNumber);
  const commitments = pairs.map(([base, image]) => product([power(base, s), power(image, -c)]));
  return s < Q && c === hashToField('log_proof', [context, pairs.flat().join(), commitments.join()].join('|'), 1)[0];
}
