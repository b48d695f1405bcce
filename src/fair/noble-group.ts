// ristretto255 from noble, which runs wherever JavaScript does.
import { mulAddUnsafe } from '@noble/curves/abstract/curve.js';
import { hash_to_field } from '@noble/curves/abstract/hash-to-curve.js';
import { ristretto255, ristretto255_hasher } from '@noble/curves/ed25519.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { toBytes, toText, utf8 } from './digest.ts';
import { reduce, type Group, type Term } from './group.ts';

const { Point } = ristretto255;
type Point = InstanceType<typeof Point>;

const order = Point.Fn.ORDER;
const generator = toText(Point.BASE.toBytes());

/** About what one shuffle's proof uses, each several times. */
const REMEMBERED = 512;

function remembered<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    if (!results.has(text) && results.size >= REMEMBERED) results.delete(results.keys().next().value!);
    if (!results.has(text)) results.set(text, compute(text));
    return results.get(text)!;
  };
}

const decode = remembered((point) => (point === generator ? Point.BASE : Point.fromBytes(toBytes(point))));

const encodeSum = (points: Point[]): string =>
  toText(points.reduce((total, point) => total.add(point), Point.ZERO).toBytes());

function multiple([factor, text]: Term): Point {
  const [scalar, point] = [reduce({ order }, factor), decode(text)];
  if (factor === 1n || factor === -1n) return factor > 0n ? point : point.negate();
  return scalar && !point.is0() ? point.multiply(scalar) : Point.ZERO;
}

export const nobleGroup: Group = {
  order,
  generator,
  point: remembered((label) =>
    toText(ristretto255_hasher.hashToCurve(utf8(label), { DST: 'dicelink-card' }).toBytes()),
  ),
  isPoint(point) {
    try {
      return !decode(point).is0();
    } catch {
      return false;
    }
  },
  // RFC 9380, section 5.2.
  hashToScalars: (purpose, text, count) =>
    hash_to_field(utf8(text), count, {
      DST: `dicelink-${purpose}`,
      p: order,
      m: 1,
      k: 128,
      expand: 'xmd',
      hash: sha256,
    }).flat(),
  sum: (terms) => encodeSum(terms.map(multiple)),
  publicSum(terms) {
    const isQuick = ([scalar, point]: Term): boolean => point === generator || scalar === 1n || scalar === -1n;
    const rest = terms.filter((term) => !isQuick(term));
    const points = rest.map(([, point]) => decode(point));
    const scalars = rest.map(([scalar]) => reduce({ order }, scalar));
    return encodeSum([...terms.filter(isQuick).map(multiple), mulAddUnsafe(Point, points, scalars)]);
  },
};
