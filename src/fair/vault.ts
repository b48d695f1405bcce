// All of a device's secrets at one table: its keyring, and its keys to the deck, from the same seed.
import { createDealer, type Dealer } from './dealer.ts';
import { randomText } from './digest.ts';
import { ristretto, type Group } from './group.ts';
import { createKeyring, type Keyring } from './keyring.ts';
import { ed25519Scheme, type Scheme } from './signature.ts';

export interface Vault extends Keyring, Dealer {}

export interface Suite {
  scheme: Scheme;
  group: Group;
}

/** A vault on the calling thread. A page's is in two workers. */
export function createVault(
  { scheme, group }: Suite = { scheme: ed25519Scheme, group: ristretto },
  random: (bytes: number) => string = randomText,
): Vault {
  const keyring = createKeyring(scheme, random);
  let seed: string;
  return {
    ...keyring,
    ...createDealer(group, () => seed, random),
    open: (table, stored = random(32)) => keyring.open(table, (seed = stored)),
  };
}
