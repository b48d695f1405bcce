// How far the reader of a record can trust one of its games.
import { FORMAT_VERSION } from './entry.ts';
import { isSerious, type Fairness } from './fairness.ts';
import type { Mark } from './marks.ts';
import type { Tally } from './tally.ts';

/** No mark but hints, no bot's move for a person, and every person's device had a part in every roll and deal, and signed the end. */
export const isClean = ({ format, finished, rolls, seats }: Tally, marks: Mark[]): boolean =>
  !marks.some(isSerious) &&
  seats.every(
    ({ device, witnessed, botMoves, unshuffled, signed }) =>
      device === null || (witnessed === rolls && !botMoves && !unshuffled && (signed || !finished || format < 2)),
  );

export function levelOfRecord(tally: Tally, marks: Mark[]): Fairness['level'] {
  if (marks.some(isSerious)) return 'marked';
  if (tally.local) return 'local';
  return isClean(tally, marks) && tally.format === FORMAT_VERSION ? 'fair' : 'partial';
}
