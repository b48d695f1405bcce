// Whom a device may vote for.
import { LIMITS } from './limits.ts';
import { hostKey, type TableState } from './state.ts';

export interface Voter {
  key: string;
  state?: TableState;
  votedTerm: number;
}

/**
 * A vote is `binding` where it has to be stored first. No election can top the last term in reach, so a vote for it
 * leaves the earlier promise standing, and the host, who could keep it against any successor, gets none.
 */
export function mayVote(
  { key, state, votedTerm }: Voter,
  term: number,
  candidate: string,
  isRepeated: boolean,
): boolean | 'binding' {
  if (!state || term <= state.term || term > state.term + LIMITS.termStep) return false;
  if (term === state.term + LIMITS.termStep) return candidate === key || candidate !== hostKey(state);
  return isRepeated || (term > votedTerm && 'binding');
}
