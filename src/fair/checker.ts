// The costly checks that need no secret. The page runs them in the fairness worker; Node calls them directly.
import { audit, type Audit, type Transcript } from './deck.ts';
import { ristretto, type Group } from './group.ts';
import { ed25519Scheme, type Claim, type Scheme } from './signature.ts';

export interface Suite {
  scheme: Scheme;
  group: Group;
}

export const standardSuite: Suite = { scheme: ed25519Scheme, group: ristretto };

export interface Checker {
  /** The index of the first false claim, or -1. */
  firstForged(claims: Claim[]): Promise<number>;
  arePoints(points: string[]): Promise<boolean>;
  audit(transcript: Transcript): Promise<Audit>;
}

const CLAIMS_AT_ONCE = 64;

export const createChecker = ({ scheme, group }: Suite = standardSuite): Checker => ({
  async firstForged(claims) {
    for (let start = 0; start < claims.length; start += CLAIMS_AT_ONCE) {
      const results = await Promise.all(claims.slice(start, start + CLAIMS_AT_ONCE).map(scheme.verify));
      if (results.includes(false)) return start + results.indexOf(false);
    }
    return -1;
  },
  arePoints: async (points) => points.every(group.isPoint),
  audit: async (transcript) => audit(group, transcript),
});
