// A group of prime order, reduced to what the deck needs, and its scalars. Both travel as 32 bytes of text.
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import { toBytes, toText } from './digest.ts';

export type Term = readonly [scalar: bigint, point: string];

/** Written additively. Scalars may be negative or above the order, and a term may be the identity. */
export interface Group {
  order: bigint;
  generator: string;
  /** A point whose relation to any other is unknown. */
  point(label: string): string;
  /** False for the identity, and for any bytes but a point's one encoding. */
  isPoint(point: string): boolean;
  hashToScalars(purpose: string, text: string, count: number): bigint[];
  sum(terms: readonly Term[]): string;
  /** The same, but its time may depend on the scalars. */
  publicSum(terms: readonly Term[]): string;
}

/** What it takes to make a proof. */
export interface Prover {
  group: Group;
  /** So many random bytes, as text. */
  random(bytes: number): string;
}

export const IDENTITY = toText(new Uint8Array(32));

export const reduce = ({ order }: Pick<Group, 'order'>, scalar: bigint): bigint => ((scalar % order) + order) % order;

export const scalarText = (group: Pick<Group, 'order'>, scalar: bigint): string =>
  toText(numberToBytesLE(reduce(group, scalar), 32));

export const scalarOf = (text: string): bigint => bytesToNumberLE(toBytes(text));

export const isScalar = ({ order }: Group, text: string): boolean => scalarOf(text) < order;

/** Twice the order's length, so that reducing it leaves no bias that matters. */
export const randomScalar = ({ group, random }: Prover): bigint => reduce(group, scalarOf(random(64)));

export const times = (group: Group, scalar: bigint, point = group.generator): string => group.sum([[scalar, point]]);

export const add = (group: Group, points: readonly string[], less: readonly string[] = []): string =>
  group.publicSum([...points.map((point): Term => [1n, point]), ...less.map((point): Term => [-1n, point])]);
