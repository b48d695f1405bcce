// Format 1's deck: every device added a layer and shuffled, then peeled its layer off the others' cards. It is checked
// once all keys are published.
import { range } from '../../util/lists.ts';
import { digest } from '../digest.ts';
import type { Group } from '../group.ts';
import { layerOf, underLayers } from './layers.ts';

export interface DeckSpec {
  table: string;
  number: number;
  cards: number;
  cardsEach: number;
  /** The device that holds each seat's hand. */
  holders: number[];
}

/** A finished deal. Every list but `holders` runs in the order of `dealers`. */
export interface Transcript extends DeckSpec {
  locks: string[];
  keys: string[];
  shuffles: string[][];
  unseals: string[][];
}

/** Either each seat's cards, by position, or the first step that was false. */
export type Audit = { hands: number[][] } | { step: 'key' | 'shuffle' | 'unseal'; turn: number };

/** The devices that take part, in the order in which they act. */
export const dealers = (spec: DeckSpec): number[] => [...new Set(spec.holders)];

export const holderAt = (spec: DeckSpec, position: number): number =>
  spec.holders[Math.floor(position / spec.cardsEach)];

export const dealtCount = (spec: DeckSpec): number => spec.holders.length * spec.cardsEach;

export const lockOf = (spec: DeckSpec, device: number, key: string): string =>
  digest('lock', spec.table, spec.number, device, key);

export const cardPoints = (group: Group, spec: DeckSpec): string[] =>
  range(spec.cards).map((card) => group.point(digest('card', spec.table, spec.number, card)));

export function audit(group: Group, transcript: Transcript): Audit {
  const { keys, locks, shuffles, unseals, holders, cardsEach } = transcript;
  const devices = dealers(transcript);
  const falseKey = devices.findIndex((device, turn) => lockOf(transcript, device, keys[turn]) !== locks[turn]);
  if (falseKey >= 0) return { step: 'key', turn: falseKey };

  // Sorting the encrypted points was the shuffle, so the keys alone decide it.
  const allLayers = keys.map(layerOf);
  const cards = cardPoints(group, transcript);
  const encrypted = cards.map((card) => keys.map((_, turn) => underLayers(group, card, allLayers.slice(0, turn + 1))));
  const falseShuffle = shuffles.findIndex(
    (points, turn) =>
      encrypted
        .map((layers) => layers[turn])
        .sort()
        .join() !== points.join(),
  );
  if (falseShuffle >= 0) return { step: 'shuffle', turn: falseShuffle };

  const order = shuffles[shuffles.length - 1].map((point) =>
    encrypted.findIndex((layers) => layers[layers.length - 1] === point),
  );
  const peeled = range(dealtCount(transcript)).map((position) => {
    const stillOn = (turn: number): bigint[] =>
      allLayers.filter((_, other) => other > turn || devices[other] === holderAt(transcript, position));
    return unseals.map((_, turn) => underLayers(group, cards[order[position]], stillOn(turn)));
  });
  const falseUnseal = unseals.findIndex((points, turn) =>
    points.some((point, position) => point !== peeled[position][turn]),
  );
  if (falseUnseal >= 0) return { step: 'unseal', turn: falseUnseal };
  return { hands: holders.map((_, seat) => order.slice(seat * cardsEach, (seat + 1) * cardsEach)) };
}
