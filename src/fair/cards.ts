// All that is done with cards in the dealer's worker, for both formats.
import type { Checker } from './checker.ts';
import { createDealer, type Dealer } from './dealer.ts';
import { checkStep, turnUp } from './deck-checks.ts';
import { contextOf } from './deck-statements.ts';
import { owedShares, type Deck, type Step } from './deck.ts';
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

/** All that the proof of a shuffle or of shares is about. Other steps are quick to check. */
function gistOf(deck: Deck, step: Step): string | undefined {
  const { keys, cipher } = deck;
  const common = [contextOf(deck, step), keys, cipher];
  if (step.type === 'shuffle') return JSON.stringify([common, step.alpha, step.beta, step.proof]);
  return step.type === 'share'
    ? JSON.stringify([common, owedShares(deck, step.dealer), step.shares, step.proof])
    : undefined;
}

export function createCards(prover: Prover, seed: () => string): Cards {
  const [checker, dealer] = [createCardChecker(prover.group), createDealer(prover, seed)];
  /** A device's own step comes back in the log, and needs no check. */
  let made: string | undefined;
  return {
    ...checker,
    ...dealer,
    ...createOldDealer(prover.group, seed),
    async makeStep(deck, me, task) {
      const step = await dealer.makeStep(deck, me, task);
      made = step && gistOf(deck, step);
      return step;
    },
    checkStep: async (deck, step) => (made && made === gistOf(deck, step) ? undefined : checker.checkStep(deck, step)),
  };
}
