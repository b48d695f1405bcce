// Checking a deck's steps, which needs no secret.
import {
  cardPoints,
  contextOf,
  disputePairs,
  remainder,
  sharePairs,
  showPairs,
  shuffleStatement,
} from './deck-statements.ts';
import type { Deck, Step } from './deck.ts';
import { add, isScalar, scalarOf, type Group } from './group.ts';
import { checkLog } from './log-proof.ts';
import { checkShuffleProof, pointsOfShuffle } from './shuffle.ts';
import { fitsCommitment, openPart } from './split.ts';

export type StepFault = 'point' | 'unproved' | 'shuffle' | 'split' | 'share' | 'challenge' | 'unheld';

const FAULTS: Record<Step['type'], StepFault> = {
  'deck-key': 'unproved',
  shuffle: 'shuffle',
  split: 'split',
  share: 'share',
  part: 'split',
  dispute: 'challenge',
  show: 'unheld',
};

function pointsOf(step: Step): string[] {
  if (step.type === 'deck-key') return [step.point];
  if (step.type === 'shuffle') return pointsOfShuffle(step, step.proof);
  if (step.type === 'split') return step.commitments;
  if (step.type === 'dispute') return [step.shared];
  return step.type === 'share' ? step.shares : [];
}

function isTrue(group: Group, deck: Deck, step: Step): boolean {
  const { dealer } = step;
  const context = contextOf(deck, step);
  switch (step.type) {
    case 'deck-key':
      return checkLog(group, context, [[group.generator, step.point]], step.proof);
    case 'shuffle':
      return checkShuffleProof(group, { ...shuffleStatement(group, deck, dealer), after: step }, step.proof);
    case 'split':
      return (
        step.sealed.every((scalar) => isScalar(group, scalar)) &&
        add(group, step.commitments) === deck.keys[dealer].point
      );
    case 'share':
      return checkLog(group, context, sharePairs(group, deck, dealer, step.shares), step.proof);
    case 'part':
      return isScalar(group, step.part) && fitsCommitment(group, deck, step.of, dealer, scalarOf(step.part));
    case 'dispute':
      return (
        checkLog(group, context, disputePairs(group, deck, dealer, step.of, step.shared), step.proof) &&
        openPart(group, deck, step.of, dealer, step.shared) === undefined
      );
    case 'show':
      return checkLog(group, context, showPairs(group, deck, dealer, step.cards), step.proof);
  }
}

/** `deck` is as it stood before the step, which the log has found to be due, and of the right length. */
export function checkStep(group: Group, deck: Deck, step: Step): StepFault | undefined {
  if (!pointsOf(step).every(group.isPoint)) return 'point';
  return isTrue(group, deck, step) ? undefined : FAULTS[step.type];
}

/** The cards for which every dealer has given its share. */
export function turnUp(group: Group, deck: Deck, positions: number[]): number[] {
  const cards = cardPoints(group, deck.cards);
  return positions.map((position) => cards.indexOf(remainder(group, deck, position, deck.dealers)));
}
