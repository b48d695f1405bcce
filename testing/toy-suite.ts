// Stand-ins with the algebra of the real cryptography and none of its cost or strength. The simulation tests
// the table machines; the other tests use the real thing.
import { hash as digest } from 'node:crypto';
import type { Term } from '../src/fair/group.ts';
import type { Suite } from '../src/fair/vault.ts';

const hash = (algorithm: string, text: string): string => digest(algorithm, text, 'base64url');
const ORDER = 2n ** 61n - 1n;
const toNumber = (text: string): bigint => Buffer.from(text, 'base64url').readBigUInt64LE();

function toPoint(number: bigint): string {
  const bytes = Buffer.alloc(32);
  bytes.writeBigUInt64LE(((number % ORDER) + ORDER) % ORDER);
  return bytes.toString('base64url');
}

const sum = (terms: readonly Term[]): string =>
  toPoint(terms.reduce((total, [scalar, point]) => total + scalar * toNumber(point), 0n));

function hashToScalars(purpose: string, text: string, count: number): bigint[] {
  const seed = hash('sha256', `${purpose} ${text}`);
  return Array.from({ length: count }, (_, index) => toNumber(hash('sha256', seed + index)) % ORDER);
}

export const toySuite: Suite = {
  scheme: {
    async signer(secret) {
      const key = hash('sha256', secret);
      return { key, sign: async (message) => hash('sha512', key + message) };
    },
    verify: async ([key, message, signature]) => signature === hash('sha512', key + message),
  },
  // Numbers under addition.
  group: {
    order: ORDER,
    generator: toPoint(1n),
    point: (label) => toPoint(hashToScalars('point', label, 1)[0]),
    isPoint: (point) => toNumber(point) > 0n && toPoint(toNumber(point)) === point,
    hashToScalars,
    sum,
    publicSum: sum,
  },
};
