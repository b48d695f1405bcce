// Format 1's encryption: a card's point, multiplied by the scalar that each device's key stands for.
import { ristretto255, ristretto255_hasher } from '@noble/curves/ed25519.js';
import { toBytes } from '../digest.ts';
import { times, type Group } from '../group.ts';

const { Fn } = ristretto255.Point;

export const layerOf = (key: string): bigint => ristretto255_hasher.hashToScalar(toBytes(key), { DST: 'dicelink-key' });

/** For published layers only. */
export const underLayers = (group: Group, point: string, layers: readonly bigint[]): string =>
  group.publicSum([[layers.reduce((product, layer) => Fn.mul(product, layer), 1n), point]]);

export const withoutLayer = (group: Group, point: string, key: string): string =>
  times(group, Fn.inv(layerOf(key)), point);
