// A device's part in a round that was dealt in format 1: reading its hands, and publishing its key afterwards.
import type { Group } from '../group.ts';
import { mac } from '../keyring.ts';
import { cardPoints, holderAt, type DeckSpec } from './deck.ts';
import { withoutLayer } from './layers.ts';

export interface OldDealer {
  /** By position: the card, -1 for a point that is no card, or null where another device holds it. */
  peekOld(spec: DeckSpec, salt: string, points: string[], device: number): Promise<(number | null)[]>;
  oldKey(salt: string): Promise<string>;
}

export function createOldDealer(group: Group, seed: () => string): OldDealer {
  const keyOf = (salt: string): string => mac(seed(), `deck ${salt}`);
  return {
    async peekOld(spec, salt, points, device) {
      const cards = cardPoints(group, spec);
      return points.map((point, position) =>
        holderAt(spec, position) === device ? cards.indexOf(withoutLayer(group, point, keyOf(salt))) : null,
      );
    },
    oldKey: async (salt) => keyOf(salt),
  };
}
