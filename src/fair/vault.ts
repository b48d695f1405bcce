// A device's secrets at one table. All derive from one seed and a public salt, so a restart needs only the seed.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { createChecker, standardSuite, type Checker, type Suite } from './checker.ts';
import { cardPoints, holderAt, lockOf, shuffle, unsealOthers, type DeckSpec } from './deck.ts';
import { makeChain } from './dice.ts';
import { randomText, toBytes, toText, utf8 } from './digest.ts';
import type { Signer } from './signature.ts';

export interface Vault extends Checker {
  /** Call first. Makes a seed if none is given, and returns it for storing. */
  open(table: string, seed?: string): Promise<{ seed: string; key: string }>;
  sign(message: string): Promise<string>;
  /** Proves knowledge of the invite's secret, for one connection. */
  prove(secret: string, message: string): Promise<string>;
  commitChain(): Promise<{ salt: string; tip: string }>;
  /** The link that follows `used` spent ones. */
  link(salt: string, used: number): Promise<string>;
  lockDeck(spec: DeckSpec, device: number): Promise<{ salt: string; lock: string }>;
  /** Starts from the plain cards where no points are given. */
  shuffle(spec: DeckSpec, salt: string, points?: string[]): Promise<string[]>;
  unseal(spec: DeckSpec, salt: string, points: string[], device: number): Promise<string[]>;
  /** By position: the card, -1 for a point that is no card, or null where another device holds it. */
  peek(spec: DeckSpec, salt: string, points: string[], device: number): Promise<(number | null)[]>;
  deckKey(salt: string): Promise<string>;
}

const mac = (secret: string, message: string): string => toText(hmac(sha256, toBytes(secret), utf8(message)));

export function createVault(suite: Suite = standardSuite, random: (bytes: number) => string = randomText): Vault {
  const { group, scheme } = suite;
  let table: string, seed: string, signer: Signer;
  let chain = { salt: '', links: [] as string[] };

  const deckKey = (salt: string): string => mac(seed, `deck ${salt}`);
  const links = (salt: string): string[] => {
    if (chain.salt !== salt) chain = { salt, links: makeChain(table, signer.key, mac(seed, `chain ${salt}`)) };
    return chain.links;
  };

  return {
    ...createChecker(suite),
    async open(id, stored = random(32)) {
      [table, seed] = [id, stored];
      signer = await scheme.signer(mac(seed, 'sign'));
      return { seed, key: signer.key };
    },
    sign: (message) => signer.sign(message),
    prove: async (secret, message) => mac(secret, message),
    async commitChain() {
      const salt = random(32);
      return { salt, tip: links(salt)[0] };
    },
    link: async (salt, used) => links(salt)[used + 1],
    async lockDeck(spec, device) {
      const salt = random(32);
      return { salt, lock: lockOf(spec, device, deckKey(salt)) };
    },
    shuffle: async (spec, salt, points = cardPoints(group, spec)) => shuffle(group, points, deckKey(salt)),
    unseal: async (spec, salt, points, device) => unsealOthers(group, spec, points, device, deckKey(salt)),
    async peek(spec, salt, points, device) {
      const cards = cardPoints(group, spec);
      const isOwn = (position: number): boolean => holderAt(spec, position) === device;
      const own = group.unseal(points.filter((_, position) => isOwn(position)), deckKey(salt));
      return points.map((_, position) => (isOwn(position) ? cards.indexOf(own.shift()!) : null));
    },
    deckKey: async (salt) => deckKey(salt),
  };
}
