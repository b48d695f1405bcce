// All of a device's secrets at one table: its keyring, and its keys to the sealed deck, from the same seed.
import type { Checker } from './checker.ts';
import { audit, cardPoints, holderAt, lockOf, shuffle, unsealOthers, type DeckSpec } from './deck.ts';
import { randomText } from './digest.ts';
import { ristretto, type Group } from './group.ts';
import { createKeyring, mac, type Keyring } from './keyring.ts';
import { ed25519Scheme, type Scheme } from './signature.ts';

export interface Vault extends Keyring, Checker {
  lockDeck(spec: DeckSpec, device: number): Promise<{ salt: string; lock: string }>;
  /** Starts from the plain cards where no points are given. */
  shuffle(spec: DeckSpec, salt: string, points?: string[]): Promise<string[]>;
  unseal(spec: DeckSpec, salt: string, points: string[], device: number): Promise<string[]>;
  /** By position: the card, -1 for a point that is no card, or null where another device holds it. */
  peek(spec: DeckSpec, salt: string, points: string[], device: number): Promise<(number | null)[]>;
  deckKey(salt: string): Promise<string>;
}

export interface Suite {
  scheme: Scheme;
  group: Group;
}

export function createVault(
  { scheme, group }: Suite = { scheme: ed25519Scheme, group: ristretto },
  random: (bytes: number) => string = randomText,
): Vault {
  const keyring = createKeyring(scheme, random);
  let seed: string;
  const deckKey = (salt: string): string => mac(seed, `deck ${salt}`);

  return {
    ...keyring,
    open: (table, stored = random(32)) => keyring.open(table, (seed = stored)),
    async lockDeck(spec, device) {
      const salt = random(32);
      return { salt, lock: lockOf(spec, device, deckKey(salt)) };
    },
    shuffle: async (spec, salt, points = cardPoints(group, spec)) => shuffle(group, points, deckKey(salt)),
    unseal: async (spec, salt, points, device) => unsealOthers(group, spec, points, device, deckKey(salt)),
    async peek(spec, salt, points, device) {
      const cards = cardPoints(group, spec);
      const isOwn = (position: number): boolean => holderAt(spec, position) === device;
      const own = group.unseal(
        points.filter((_, position) => isOwn(position)),
        deckKey(salt),
      );
      return points.map((_, position) => (isOwn(position) ? cards.indexOf(own.shift()!) : null));
    },
    deckKey: async (salt) => deckKey(salt),
    arePoints: async (points) => points.every(group.isPoint),
    audit: async (transcript) => audit(group, transcript),
  };
}
