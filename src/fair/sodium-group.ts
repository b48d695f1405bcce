// The same group on libsodium, which is several times faster than noble, far larger, and needs WebAssembly.
import type Sodium from 'libsodium-wrappers-sumo';
import { toBytes, toText } from './digest.ts';
import { IDENTITY, scalarText, type Group, type Term } from './group.ts';
import { nobleGroup } from './noble-group.ts';

/** Fails where WebAssembly may not run. */
export async function sodiumGroup(sodium: typeof Sodium): Promise<Group> {
  await sodium.ready;

  function addTerm(total: Uint8Array | undefined, [factor, point]: Term): Uint8Array | undefined {
    if (factor === -1n) return sodium.crypto_core_ristretto255_sub(total ?? toBytes(IDENTITY), toBytes(point));
    // libsodium refuses a product that is the identity.
    if (point === IDENTITY || factor % nobleGroup.order === 0n) return total;
    const scalar = toBytes(scalarText(nobleGroup, factor));
    let multiple: Uint8Array = toBytes(point);
    if (point === nobleGroup.generator) multiple = sodium.crypto_scalarmult_ristretto255_base(scalar);
    else if (factor !== 1n) multiple = sodium.crypto_scalarmult_ristretto255(scalar, multiple);
    return total ? sodium.crypto_core_ristretto255_add(total, multiple) : multiple;
  }

  const sum = (terms: readonly Term[]): string => toText(terms.reduce(addTerm, undefined) ?? toBytes(IDENTITY));
  return {
    ...nobleGroup,
    isPoint: (point) => point !== IDENTITY && sodium.crypto_core_ristretto255_is_valid_point(toBytes(point)),
    sum,
    publicSum: sum,
  };
}
