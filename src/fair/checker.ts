// The costly checks that need no secret. The page runs them in the fairness worker; Node calls them directly.
import type { StepFault } from './deck-checks.ts';
import type { Deck, Step } from './deck.ts';
import type { Claim, Scheme } from './signature.ts';
import type { Audit, Transcript } from './v1/deck.ts';

export interface Checker {
  /** The index of the first false claim, or -1. */
  firstForged(claims: Claim[]): Promise<number>;
  checkStep(deck: Deck, step: Step): Promise<StepFault | undefined>;
  /** The cards at these positions, for which every dealer has given its share. */
  turnUp(deck: Deck, positions: number[]): Promise<number[]>;
  arePoints(points: string[]): Promise<boolean>;
  audit(transcript: Transcript): Promise<Audit>;
}

const CLAIMS_AT_ONCE = 64;

export async function firstForged(scheme: Scheme, claims: Claim[]): Promise<number> {
  for (let start = 0; start < claims.length; start += CLAIMS_AT_ONCE) {
    const results = await Promise.all(claims.slice(start, start + CLAIMS_AT_ONCE).map(scheme.verify));
    if (results.includes(false)) return start + results.indexOf(false);
  }
  return -1;
}
