// The encrypted deck: every device adds a layer and shuffles, then peels its layer off the others' cards.
import { range } from '../util/lists.ts';
import { digest } from './digest.ts';
import type { Group } from './group.ts';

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

/** Sorting the encrypted points is the shuffle, so the key alone decides it. */
export const shuffle = (group: Group, points: readonly string[], key: string): string[] =>
  group.encrypt(points, key).sort();

/** Takes this device's layer off every dealt card but its own. */
export function decryptOthers(
  group: Group,
  spec: DeckSpec,
  points: readonly string[],
  device: number,
  key: string,
): string[] {
  const dealt = points.slice(0, dealtCount(spec));
  const isOwn = (position: number): boolean => holderAt(spec, position) === device;
  const others = group.decrypt(
    dealt.filter((_, position) => !isOwn(position)),
    key,
  );
  return dealt.map((point, position) => (isOwn(position) ? point : others.shift()!));
}

export function audit(group: Group, transcript: Transcript): Audit {
  const { keys, locks, shuffles, unseals, holders, cardsEach } = transcript;
  const devices = dealers(transcript);
  const falseKey = devices.findIndex((device, turn) => lockOf(transcript, device, keys[turn]) !== locks[turn]);
  if (falseKey >= 0) return { step: 'key', turn: falseKey };

  // Every honest point is a multiple of one card's point, which lets `layers` share its work.
  const cards = cardPoints(group, transcript);
  const encrypted = cards.map((card) =>
    group.layers(
      card,
      keys.map((_, turn) => keys.slice(0, turn + 1)),
    ),
  );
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
    const stillOn = (turn: number): string[] =>
      keys.filter((_, other) => other > turn || devices[other] === holderAt(transcript, position));
    return group.layers(
      cards[order[position]],
      unseals.map((_, turn) => stillOn(turn)),
    );
  });
  const falseUnseal = unseals.findIndex((points, turn) =>
    points.some((point, position) => point !== peeled[position][turn]),
  );
  if (falseUnseal >= 0) return { step: 'unseal', turn: falseUnseal };
  return { hands: holders.map((_, seat) => order.slice(seat * cardsEach, (seat + 1) * cardsEach)) };
}
