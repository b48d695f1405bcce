// Consulto's boxes, and what five dice score in each.
import { sum } from '../../util/lists.ts';

export const UPPER_BOXES = ['ones', 'twos', 'threes', 'fours', 'fives', 'sixes'] as const;
export const LOWER_BOXES = [
  'threeOfAKind',
  'fourOfAKind',
  'fullHouse',
  'smallStraight',
  'largeStraight',
  'fiveOfAKind',
  'chance',
] as const;
export const BOXES = [...UPPER_BOXES, ...LOWER_BOXES] as const;
export type Box = (typeof BOXES)[number];

/** Five faces, each 1 to 6. */
export type Dice = readonly number[];

export const FIXED_POINTS: Partial<Record<Box, number>> = {
  fullHouse: 25,
  smallStraight: 30,
  largeStraight: 40,
  fiveOfAKind: 50,
};

export const isFiveAlike = (dice: Dice): boolean => dice.every((face) => face === dice[0]);

export function faceCounts(dice: Dice): number[] {
  const counts = [0, 0, 0, 0, 0, 0];
  for (const face of dice) counts[face - 1]++;
  return counts;
}

function longestRun(counts: number[]): number {
  let run = 0;
  return Math.max(...counts.map((count) => (run = count ? run + 1 : 0)));
}

const FITS: Record<(typeof LOWER_BOXES)[number], (counts: number[]) => boolean> = {
  threeOfAKind: (counts) => Math.max(...counts) >= 3,
  fourOfAKind: (counts) => Math.max(...counts) >= 4,
  fullHouse: (counts) => counts.includes(3) && counts.includes(2),
  smallStraight: (counts) => longestRun(counts) >= 4,
  largeStraight: (counts) => longestRun(counts) === 5,
  fiveOfAKind: (counts) => counts.includes(5),
  chance: () => true,
};

export function score(dice: Dice, box: Box): number {
  const counts = faceCounts(dice);
  const index = BOXES.indexOf(box);
  if (index < UPPER_BOXES.length) return counts[index] * (index + 1);
  return FITS[box as keyof typeof FITS](counts) ? (FIXED_POINTS[box] ?? sum(dice)) : 0;
}

/** Whether any roll could put these points in the box. */
export function canHold(box: Box, points: number): boolean {
  const face = BOXES.indexOf(box) + 1;
  if (!Number.isInteger(points) || points < 0) return false;
  if (face <= UPPER_BOXES.length) return points % face === 0 && points <= face * 5;
  const fixed = FIXED_POINTS[box];
  return points === 0 || (fixed ? points === fixed : points >= 5 && points <= 30);
}
