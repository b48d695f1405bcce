import { expect } from 'chai';
import sodium from 'libsodium-wrappers-sumo';
import { digest, toBytes, toText } from '../../src/fair/digest.ts';
import { IDENTITY, add, randomScalar, scalarOf, scalarText, times } from '../../src/fair/group.ts';
import { checkLog, proveLog } from '../../src/fair/log-proof.ts';
import { nobleGroup } from '../../src/fair/noble-group.ts';
import { checkShuffleProof, genShuffle, genShuffleProof } from '../../src/fair/shuffle.ts';
import { sodiumGroup } from '../../src/fair/sodium-group.ts';
import { range } from '../../src/util/lists.ts';
import { seeded } from '../../src/util/random.ts';
import * as plain from './plain-verifier.js';

const quick = await sodiumGroup(sodium);
const GROUPS = [quick, nobleGroup];
const chance = seeded(14);
const random = (length) => toText(Uint8Array.from(range(length), () => chance() * 256));
const prover = { group: quick, random };
const scalars = (count) => range(count).map(() => randomScalar(prover));
const key = times(quick, randomScalar(prover));

const plainCards = (count) => ({
  alpha: range(count).map(() => IDENTITY),
  beta: range(count).map((card) => quick.point(`card|${card}`)),
});

function shuffled(before, group = quick) {
  const { after, ...secrets } = genShuffle({ group, random }, before, key);
  const statement = { context: digest('context'), key, before, after };
  return { statement, secrets, proof: genShuffleProof({ group, random }, statement, secrets) };
}

/** What both groups and the plain verifier say. */
const verdicts = (statement, proof) => [
  ...GROUPS.map((group) => checkShuffleProof(group, statement, proof)),
  !plain.faultsOfShuffle(statement, proof).length,
];
const [ACCEPTED, REFUSED] = [true, false].map((verdict) => [verdict, verdict, verdict]);

const withTopBit = (point) => toText(toBytes(point).map((byte, at) => (at === 31 ? byte | 128 : byte)));
const plusOrder = (scalar) => scalarText({ order: 2n ** 256n }, scalarOf(scalar) + quick.order);

describe('libsodium and noble', () => {
  it('accept the same points, and give the same sums', () => {
    for (const index of range(100)) {
      const point = quick.point(`${index}`);
      const texts = [point, withTopBit(point), digest('bytes', index), toText(new Uint8Array(32).fill(index))];
      expect(texts.map(quick.isPoint)).to.eql(texts.map(nobleGroup.isPoint));
      const factors = [0n, 1n, -1n, quick.order, -randomScalar(prover), 2n ** 300n];
      const points = [point, IDENTITY, quick.generator, key];
      const terms = range(index % 4).map(() => [factors[Math.floor(chance() * 6)], points[Math.floor(chance() * 4)]]);
      const sums = GROUPS.flatMap((group) => [group.sum(terms), group.publicSum(terms)]);
      expect(new Set(sums).size).to.equal(1);
    }
    expect([IDENTITY, withTopBit(key), key].map(quick.isPoint)).to.eql([false, false, true]);
  });
});

describe('a proof of a shuffle', () => {
  const deck = shuffled(plainCards(4)).statement.after;

  it('holds for a true one, from either group, for the first shuffler and a later one', () => {
    for (const [before, group] of [
      [plainCards(40), quick],
      [plainCards(1), nobleGroup],
      [deck, nobleGroup],
    ]) {
      const { statement, proof } = shuffled(before, group);
      expect(verdicts(statement, proof)).to.eql(ACCEPTED);
    }
  });

  it('fails once any one element of it, or of its statement, is changed', () => {
    const { statement, proof } = shuffled(deck);
    const whole = { ...statement, proof };
    const lists = [
      ...Object.keys(proof).map((name) => ['proof', name]),
      ...['before', 'after'].flatMap((side) => ['alpha', 'beta'].map((half) => [side, half])),
    ];
    let changes = 0;
    const expectRefused = (change) => {
      const copy = structuredClone(whole);
      change(copy);
      expect(verdicts(copy, copy.proof)).to.eql(REFUSED);
      changes++;
    };
    for (const [part, name] of lists) {
      const isScalar = name.startsWith('s');
      const others = isScalar
        ? [(scalar) => scalarText(quick, scalarOf(scalar) + 1n), plusOrder]
        : [(point) => add(quick, [point, quick.generator]), ...(part === 'before' ? [] : [withTopBit, () => IDENTITY])];
      for (const index of whole[part][name].keys())
        for (const other of others) expectRefused((copy) => (copy[part][name][index] = other(copy[part][name][index])));
      if (part === 'before') continue;
      expectRefused((copy) => copy[part][name].pop());
      expectRefused((copy) => copy[part][name].push(copy[part][name][0]));
    }
    expectRefused((copy) => (copy.context = digest('another')));
    expectRefused((copy) => (copy.key = quick.generator));
    expect(changes).to.equal(127);
  });

  describe('is needed in full: only', () => {
    const { g, mod, power, powers, product, toScalar } = plain;
    const dot = (left, right) => left.reduce((total, each, index) => total + each * right[index], 0n);
    const over = (divisor) =>
      range(Number(divisor))
        .map((k) => BigInt(k) * plain.Q + 1n)
        .find((n) => n % divisor === 0n) / divisor;
    const [half, third] = [over(2n), over(3n)];
    const matrix = (a, b, c, d) => [
      [a, b, 0n, 0n],
      [c, d, 0n, 0n],
      [0n, 0n, 1n, 0n],
      [0n, 0n, 0n, 1n],
    ];
    const NOTHING = { forth: matrix(1n, 0n, 0n, 1n), back: matrix(1n, 0n, 0n, 1n) };
    /** Neither is a permutation. One keeps the product of the challenges, the other the sum of each row. */
    const SCALING = { forth: matrix(2n, 0n, 0n, half), back: matrix(half, 0n, 0n, 2n) };
    const MIXING = { forth: matrix(2n, -1n, -1n, 2n), back: matrix(2n * third, third, third, 2n * third) };

    /** The prover's steps, with any matrix in place of the permutation. */
    function forge({ used = NOTHING, committed = used, spoil = () => {}, chainOf = (uPrime) => uPrime }) {
      const apply = (points) => used.back.map((row) => powers(points, row));
      const statement = { context: digest('context'), key, before: deck };
      statement.after = { alpha: apply(deck.alpha), beta: apply(deck.beta) };
      spoil(statement.after);
      const [h, hs] = [plain.getGenerator(-1), range(4).map(plain.getGenerator)];
      const [r, rHat, omega, omegaHat, omegaPrime] = range(5).map(() => scalars(4));
      const c = range(4).map((j) =>
        product([
          power(g, r[j]),
          powers(
            hs,
            committed.forth.map((row) => row[j]),
          ),
        ]),
      );
      const u = plain.challenges(statement, c);
      const uPrime = used.forth.map((row) => mod(dot(row, u)));
      const links = chainOf(uPrime, u);
      const chain = [h];
      for (const i of range(4)) chain.push(powers([g, chain[i]], [rHat[i], links[i]]));
      const t = [
        power(g, omega[0]),
        power(g, omega[1]),
        powers([g, ...hs], [omega[2], ...omegaPrime]),
        powers([key, ...statement.after.beta], [-omega[3], ...omegaPrime]),
        powers([g, ...statement.after.alpha], [-omega[3], ...omegaPrime]),
      ];
      const tHat = range(4).map((i) => powers([g, chain[i]], [omegaHat[i], omegaPrime[i]]));
      const commitments = { t, tHat, c, cHat: chain.slice(1) };
      const challenge = plain.challenge(statement, commitments);
      const respond = (nonces, secrets) => nonces.map((nonce, i) => toScalar(nonce + challenge * secrets[i]));
      const v = range(4).map((i) => links.slice(i + 1).reduce((all, link) => all * link, 1n));
      const s = respond(omega, [dot(r, [1n, 1n, 1n, 1n]), dot(rHat, v), dot(r, u), 0n]);
      return [statement, { ...commitments, s, sHat: respond(omegaHat, rHat), sPrime: respond(omegaPrime, uPrime) }];
    }

    const inverse = (number) =>
      plain.toNumber(toText(sodium.crypto_core_ristretto255_scalar_invert(toBytes(toScalar(number)))));
    const productOf = (numbers) => numbers.reduce((all, each) => mod(all * each));
    const bentAt = (index) => (uPrime, u) =>
      uPrime.map((each, at) => (at === index ? mod(each * productOf(u) * inverse(productOf(uPrime))) : each));

    const FORGERIES = {
      t1: ['scaled cards', { used: SCALING }],
      t2: ['mixed cards', { used: MIXING }],
      t3: ['scaled cards under a true commitment', { used: SCALING, committed: NOTHING }],
      t41: ['a replaced card', { spoil: ({ beta }) => (beta[2] = product([beta[2], g])) }],
      t42: ['a card that no key opens', { spoil: ({ alpha }) => (alpha[2] = product([alpha[2], g])) }],
      ...Object.fromEntries(
        range(4).map((i) => [`tHat${i + 1}`, ['mixed cards with a bent chain', { used: MIXING, chainOf: bentAt(i) }]]),
      ),
    };
    for (const [equation, [what, how]] of Object.entries(FORGERIES))
      it(`${equation} catches ${what}`, () => {
        expect(plain.faultsOfShuffle(...forge(how))).to.eql([equation]);
        expect(verdicts(...forge(how))).to.eql(REFUSED);
      });

    it('a forgery fails, for the forger’s steps give a true proof of a true shuffle', () => {
      expect(verdicts(...forge({}))).to.eql(ACCEPTED);
    });
  });
});

describe('a proof of one secret', () => {
  const secret = randomScalar(prover);
  const pairs = [quick.generator, ...plainCards(3).beta].map((base) => [base, times(quick, secret, base)]);
  const all = (...claim) => [...GROUPS.map((group) => checkLog(group, ...claim)), plain.holdsLog(...claim)];

  it('holds for one pair and for several', () => {
    for (const some of [pairs.slice(0, 1), pairs])
      for (const group of GROUPS)
        expect(all('a', some, proveLog({ group, random }, 'a', some, secret))).to.eql(ACCEPTED);
  });

  it('fails in another context, and with either scalar changed or written differently', () => {
    const proof = proveLog(prover, 'a', pairs, secret);
    expect(all('b', pairs, proof)).to.eql(REFUSED);
    expect(all('a', pairs.slice(0, -1), proof)).to.eql(REFUSED);
    for (const index of [0, 1])
      for (const other of [scalarText(quick, scalarOf(proof[index]) + 1n), plusOrder(proof[index])])
        expect(all('a', pairs, proof.with(index, other))).to.eql(REFUSED);
  });

  it('fails where any one image is false, though the prover knows the secret of the rest', () => {
    for (const [index, [base, image]] of pairs.entries()) {
      const claimed = pairs.with(index, [base, add(quick, [image, quick.generator])]);
      expect(all('a', claimed, proveLog(prover, 'a', claimed, secret))).to.eql(REFUSED);
    }
  });
});
