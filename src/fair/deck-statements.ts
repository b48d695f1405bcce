// What each of a deck's proofs says. Whoever makes one and whoever checks it both take the statement from here.
import { range } from '../util/lists.ts';
import { otherDealers, owedShares, type Deck, type Showing, type Step } from './deck.ts';
import { digest } from './digest.ts';
import { IDENTITY, add, type Group } from './group.ts';
import type { Pair } from './log-proof.ts';
import type { Ciphertexts, ShuffleStatement } from './shuffle.ts';

/** Every challenge hashes this, so that no proof holds for another step, table, deck or device. */
export const contextOf = ({ table, number, names }: Deck, { type, dealer }: Pick<Step, 'type' | 'dealer'>): string =>
  digest('deck', type, table, number, names[dealer]);

export const cardPoints = (group: Group, cards: number): string[] =>
  range(cards).map((card) => group.point(`card|${card}`));

export const keyPair = (group: Group, deck: Deck, dealer: number): Pair => [group.generator, deck.keys[dealer].point];

export function shuffleStatement(group: Group, deck: Deck, dealer: number): Omit<ShuffleStatement, 'after'> {
  const keys = deck.dealers.map((each) => deck.keys[each].point);
  const plain = (): Ciphertexts => ({
    alpha: range(deck.cards).map(() => IDENTITY),
    beta: cardPoints(group, deck.cards),
  });
  return {
    context: contextOf(deck, { type: 'shuffle', dealer }),
    key: add(group, keys),
    before: deck.cipher ?? plain(),
  };
}

export const sharePairs = (group: Group, deck: Deck, dealer: number, shares: string[]): Pair[] => [
  keyPair(group, deck, dealer),
  ...owedShares(deck, dealer).map((position, index): Pair => [deck.cipher!.alpha[position], shares[index]]),
];

/** A ciphertext less these dealers' shares, and less `more`. */
export const remainder = (group: Group, deck: Deck, position: number, dealers: number[], ...more: string[]): string =>
  add(group, [deck.cipher!.beta[position]], [...dealers.map((dealer) => deck.shares[dealer][position]), ...more]);

/** The holder's share of a card follows from the card that it claims, so the proof alone is sent. */
export function showPairs(group: Group, deck: Deck, dealer: number, cards: Showing[]): Pair[] {
  const points = cardPoints(group, deck.cards);
  const pairOf = ({ position, card }: Showing): Pair => [
    deck.cipher!.alpha[position],
    remainder(group, deck, position, otherDealers(deck, dealer), points[card]),
  ];
  return [keyPair(group, deck, dealer), ...cards.map(pairOf)];
}

export const disputePairs = (group: Group, deck: Deck, dealer: number, of: number, shared: string): Pair[] => [
  keyPair(group, deck, dealer),
  [deck.keys[of].point, shared],
];
