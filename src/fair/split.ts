// A dealer's secret, split so that it takes all the others to put it together. Each part has a public commitment, and
// is sealed with a hash of the Diffie–Hellman point of the two dealers' keys. A recipient shows a false part to all by
// publishing that point, which the other dealer knew anyway. This is the sharing and dispute of ETHDKG (Schindler,
// Judmayer, Stifter and Weippl, 2019), with a sum in place of a polynomial.
import { contextOf } from './deck-statements.ts';
import { otherDealers, type Deck, type Split } from './deck.ts';
import { randomScalar, reduce, scalarOf, scalarText, times, type Group, type Prover } from './group.ts';

const padOf = (group: Group, deck: Deck, from: number, to: number, shared: string): bigint =>
  group.hashToScalars('pad', `${contextOf(deck, { type: 'split', dealer: from })}|${deck.names[to]}|${shared}`, 1)[0];

export const sharedPoint = (group: Group, deck: Deck, secret: bigint, other: number): string =>
  times(group, secret, deck.keys[other].point);

export function splitSecret(prover: Prover, deck: Deck, dealer: number, secret: bigint): Split {
  const { group } = prover;
  const recipients = otherDealers(deck, dealer);
  const parts = recipients.slice(1).map(() => randomScalar(prover));
  parts.push(parts.reduce((rest, part) => rest - part, secret));
  const seal = (to: number, index: number): string =>
    scalarText(group, parts[index] + padOf(group, deck, dealer, to, sharedPoint(group, deck, secret, to)));
  return { commitments: parts.map((part) => times(group, part)), sealed: recipients.map(seal) };
}

export const fitsCommitment = (group: Group, deck: Deck, from: number, to: number, part: bigint): boolean =>
  times(group, part) === deck.splits[from].commitments[otherDealers(deck, from).indexOf(to)];

/** Nothing if the part is false. */
export function openPart(group: Group, deck: Deck, from: number, to: number, shared: string): bigint | undefined {
  const sealed = deck.splits[from].sealed[otherDealers(deck, from).indexOf(to)];
  const part = reduce(group, scalarOf(sealed) - padOf(group, deck, from, to, shared));
  return fitsCommitment(group, deck, from, to, part) ? part : undefined;
}
