// ristretto255, reduced to what the encrypted deck needs. Points and keys are 32 bytes, as text.
import { ristretto255, ristretto255_hasher } from '@noble/curves/ed25519.js';
import { toBytes, toText, utf8 } from './digest.ts';

export interface Group {
  /** A point whose relation to any other is unknown. */
  point(label: string): string;
  isPoint(point: string): boolean;
  /** Multiplies by the scalar that a key stands for. */
  encrypt(points: readonly string[], key: string): string[];
  /** Undoes `encrypt`. */
  decrypt(points: readonly string[], key: string): string[];
  /** `point` under each of several sets of keys. Not constant-time: for published keys only. */
  layers(point: string, keySets: readonly (readonly string[])[]): string[];
}

const { Point } = ristretto255;
const decode = (point: string): InstanceType<typeof Point> => Point.fromBytes(toBytes(point));
const scalar = (key: string): bigint => ristretto255_hasher.hashToScalar(toBytes(key), { DST: 'dicelink-key' });
const multiply = (points: readonly string[], factor: bigint): string[] =>
  points.map((point) => toText(decode(point).multiply(factor).toBytes()));

/** Keeps about one deal's results, since an audit asks for each several times. */
function remembered<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    if (!results.has(text) && results.size >= 64) results.delete(results.keys().next().value!);
    if (!results.has(text)) results.set(text, compute(text));
    return results.get(text)!;
  };
}

const prepared = remembered((point) => decode(point).precompute(3, false));
const publishedScalar = remembered(scalar);

/** The one scalar that stands for several published keys. */
export const productOf = (keys: readonly string[]): bigint =>
  keys.reduce((product, key) => Point.Fn.mul(product, publishedScalar(key)), 1n);

export const ristretto: Group = {
  point: (label) => toText(ristretto255_hasher.hashToCurve(utf8(label), { DST: 'dicelink-card' }).toBytes()),
  isPoint(point) {
    try {
      return !decode(point).is0();
    } catch {
      return false;
    }
  },
  encrypt: (points, key) => multiply(points, scalar(key)),
  decrypt: (points, key) => multiply(points, Point.Fn.inv(scalar(key))),
  layers: (point, keySets) => keySets.map((keys) => toText(prepared(point).multiplyUnsafe(productOf(keys)).toBytes())),
};
