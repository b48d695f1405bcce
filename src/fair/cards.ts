// All that is done with cards in the dealer's worker, for both formats.
import type { Checker } from './checker.ts';
import { createDealer, type Dealer } from './dealer.ts';
import { checkStep, turnUp } from './deck-checks.ts';
import type { Group, Prover } from './group.ts';
import { createOldDealer, type OldDealer } from './v1/dealer.ts';
import { audit } from './v1/deck.ts';

export type CardChecker = Omit<Checker, 'firstForged'>;
export type Cards = CardChecker & Dealer & OldDealer;

export const createCardChecker = (group: Group): CardChecker => ({
  checkStep: async (deck, step) => checkStep(group, deck, step),
  turnUp: async (deck, positions) => turnUp(group, deck, positions),
  arePoints: async (points) => points.every(group.isPoint),
  audit: async (transcript) => audit(group, transcript),
});

export const createCards = (prover: Prover, seed: () => string): Cards => ({
  ...createCardChecker(prover.group),
  ...createDealer(prover, seed),
  ...createOldDealer(prover.group, seed),
});
