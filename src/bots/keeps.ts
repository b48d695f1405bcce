// The 462 ways to hold up to five dice, as a lattice: each is one die more or less than its neighbours.
// That lets a turn share its work between keeps, at about 1,300 operations a pass instead of 4,400.
import { range } from '../rules/lists.ts';

function multisets(size: number, lowest = 1): number[][] {
  return size ? range(7 - lowest).flatMap((step) => multisets(size - 1, lowest + step).map((rest) => [lowest + step, ...rest])) : [[]];
}

/** Ascending faces. Smaller keeps come first, so the whole rolls are last. */
export const KEEPS = range(6).flatMap((size) => multisets(size));
export const FIRST_ROLL = KEEPS.findIndex((keep) => keep.length === 5);

const code = (faces: readonly number[]): number => faces.reduce((total, face) => total + 6 ** (face - 1), 0);
const INDEX = new Int16Array(6 ** 6);
KEEPS.forEach((keep, index) => (INDEX[code(keep)] = index));

export const keepIndex = (faces: readonly number[]): number => INDEX[code(faces)];

/** Six for each partial keep: the keep with one more die. */
const MORE = Int32Array.from(KEEPS.slice(0, FIRST_ROLL).flatMap((keep) => range(6).map((face) => keepIndex([...keep, face + 1]))));
const fewer = KEEPS.map((keep) => [...new Set(keep.map((_, gone) => keepIndex(keep.filter((_, at) => at !== gone))))]);
const FEWER = Int32Array.from(fewer.flat());
const FEWER_END = Int32Array.from(fewer, (_, index) => fewer.slice(0, index + 1).reduce((count, list) => count + list.length, 0));

const within: number[][] = [];
for (const [index, smaller] of fewer.entries()) within.push([...new Set([index, ...smaller.flatMap((other) => within[other])])]);

/** Every keep that these dice allow, all five included. */
export const keepsWithin = (faces: readonly number[]): number[] => within[keepIndex(faces)];

/** Given the value of each whole roll, fills in what each partial keep is worth on average. */
export function averageKeeps(values: Float64Array): void {
  // Through a local, the compiler checks the array once rather than on every access.
  const more = MORE;
  for (let keep = FIRST_ROLL - 1, at = keep * 6; keep >= 0; keep--, at -= 6) {
    values[keep] = (values[more[at]] + values[more[at + 1]] + values[more[at + 2]] + values[more[at + 3]] + values[more[at + 4]] + values[more[at + 5]]) * (1 / 6);
  }
}

/** Replaces each value by that of the best keep within it. The maximum has no branch, which could not be predicted. */
export function chooseKeeps(values: Float64Array): void {
  const smaller = FEWER;
  const ends = FEWER_END;
  for (let keep = 1, at = 0; keep < values.length; keep++) {
    let best = values[keep];
    for (const end = ends[keep]; at < end; at++) {
      const value = values[smaller[at]];
      best = (best + value + Math.abs(best - value)) * 0.5;
    }
    values[keep] = best;
  }
}
