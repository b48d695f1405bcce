// An audit's arithmetic on libsodium, which is several times faster than noble and far too large for a page.
import { numberToBytesLE } from '@noble/curves/utils.js';
import { toBytes, toText } from './digest.ts';
import { productOf, ristretto, type Group } from './group.ts';

/** Fails where WebAssembly may not run. */
export async function loadSodiumGroup(): Promise<Group> {
  const { default: sodium } = await import('libsodium-wrappers-sumo');
  await sodium.ready;
  return {
    ...ristretto,
    isPoint: (point) =>
      sodium.crypto_core_ristretto255_is_valid_point(toBytes(point)) && !sodium.is_zero(toBytes(point)),
    layers: (point, keySets) =>
      keySets.map((keys) =>
        toText(sodium.crypto_scalarmult_ristretto255(numberToBytesLE(productOf(keys), 32), toBytes(point))),
      ),
  };
}
