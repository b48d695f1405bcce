// The rare luck that gets a moment of its own.
import { UPPER_BOXES, score, type Box } from './box.ts';
import type { ConsultoContext } from './context.ts';
import { BONUS_AT, upperTotal } from './sheet.ts';

export type Moment = 'fiveOfAKind' | 'largeStraight' | 'bonus';

const FEATS = ['fiveOfAKind', 'largeStraight'] as const;

/** Of the last roll or box. */
export function momentOf({ story, sheets, rules }: ConsultoContext): Moment | undefined {
  const last = story.at(-1);
  if (last?.kind === 'roll') {
    const counts = (feat: Box): boolean =>
      sheets[last.seat][feat] === undefined || (feat === FEATS[0] && rules !== 'consulto');
    return FEATS.find((feat) => score(last.dice, feat) > 0 && counts(feat));
  }
  if (last?.kind !== 'score' || !last.points) return undefined;
  const upper = upperTotal(sheets[last.seat]);
  const isUpper = (UPPER_BOXES as readonly Box[]).includes(last.box);
  return isUpper && upper >= BONUS_AT && upper - last.points < BONUS_AT
    ? 'bonus'
    : FEATS.find((feat) => feat === last.box);
}
