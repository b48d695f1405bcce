// Stand-ins with the algebra of the real cryptography and none of its cost or strength. The simulation tests
// the table machines; the other tests use the real thing.
import { hash as digest } from 'node:crypto';

const hash = (algorithm, text) => digest(algorithm, text, 'base64url');
const PRIME = 2n ** 61n - 1n;
const toNumber = (text) => Buffer.from(text, 'base64url').readBigUInt64BE() % PRIME || 1n;

function toPoint(number) {
  const bytes = Buffer.alloc(32);
  bytes.writeBigUInt64BE(number % PRIME);
  return bytes.toString('base64url');
}

function inverse(number) {
  let result = 1n;
  for (let power = PRIME - 2n, base = number; power; power >>= 1n, base = (base * base) % PRIME)
    if (power & 1n) result = (result * base) % PRIME;
  return result;
}

const times = (points, factor) => points.map((point) => toPoint(toNumber(point) * factor));

export const toySuite = {
  scheme: {
    async signer(secret) {
      const key = hash('sha256', secret);
      return { key, sign: async (message) => hash('sha512', key + message) };
    },
    verify: async ([key, message, signature]) => signature === hash('sha512', key + message),
  },
  group: {
    point: (label) => toPoint(toNumber(label)),
    isPoint: () => true,
    encrypt: (points, key) => times(points, toNumber(key)),
    decrypt: (points, key) => times(points, inverse(toNumber(key))),
    layers: (point, keySets) =>
      keySets.map((keys) => toPoint(keys.reduce((product, key) => product * toNumber(key), toNumber(point)))),
  },
};
