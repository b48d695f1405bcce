// A device's keys to the encrypted deck, which derive from its seed, and the checks of other devices' deals.
import type { Checker } from './checker.ts';
import { audit, cardPoints, decryptOthers, holderAt, lockOf, shuffle, type DeckSpec } from './deck.ts';
import { randomText } from './digest.ts';
import type { Group } from './group.ts';
import { mac } from './keyring.ts';

export interface Dealer extends Pick<Checker, 'arePoints' | 'audit'> {
  lockDeck(spec: DeckSpec, device: number): Promise<{ salt: string; lock: string }>;
  /** Starts from the plain cards where no points are given. */
  shuffle(spec: DeckSpec, salt: string, points?: string[]): Promise<string[]>;
  unseal(spec: DeckSpec, salt: string, points: string[], device: number): Promise<string[]>;
  /** By position: the card, -1 for a point that is no card, or null where another device holds it. */
  peek(spec: DeckSpec, salt: string, points: string[], device: number): Promise<(number | null)[]>;
  deckKey(salt: string): Promise<string>;
}

export function createDealer(group: Group, seed: () => string, random: (bytes: number) => string = randomText): Dealer {
  const deckKey = (salt: string): string => mac(seed(), `deck ${salt}`);
  return {
    async lockDeck(spec, device) {
      const salt = random(32);
      return { salt, lock: lockOf(spec, device, deckKey(salt)) };
    },
    shuffle: async (spec, salt, points = cardPoints(group, spec)) => shuffle(group, points, deckKey(salt)),
    unseal: async (spec, salt, points, device) => decryptOthers(group, spec, points, device, deckKey(salt)),
    async peek(spec, salt, points, device) {
      const cards = cardPoints(group, spec);
      const isOwn = (position: number): boolean => holderAt(spec, position) === device;
      const own = group.decrypt(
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
