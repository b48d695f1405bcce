// All of a device's secrets at one table: its keyring, and its keys to the deck, from the same seed.
import { createCards, type Cards } from './cards.ts';
import { randomText } from './digest.ts';
import type { Group } from './group.ts';
import { createKeyring, type Keyring } from './keyring.ts';
import { nobleGroup } from './noble-group.ts';
import { ed25519Scheme, type Scheme } from './signature.ts';

export interface Vault extends Keyring, Cards {}

export interface Suite {
  scheme: Scheme;
  group: Group;
}

/** A vault on the calling thread. A page's is in two workers. */
export function createVault(
  { scheme, group }: Suite = { scheme: ed25519Scheme, group: nobleGroup },
  random: (bytes: number) => string = randomText,
): Vault {
  const keyring = createKeyring(scheme, random);
  let seed: string;
  return {
    ...keyring,
    ...createCards({ group, random }, () => seed),
    open: (table, stored = random(32)) => keyring.open(table, (seed = stored)),
  };
}
