// The 462 ways to hold up to five dice, as a lattice: each is one die more or less than its neighbours.
// That lets a turn share its work between keeps, at about 1,300 operations a pass instead of 4,400.
import { range } from '../../util/lists.ts';

function multisets(size: number, lowest = 1): number[][] {
  return size
    ? range(7 - lowest).flatMap((step) => multisets(size - 1, lowest + step).map((rest) => [lowest + step, ...rest]))
    : [[]];
}

/** Ascending faces. Smaller keeps come first, so the whole rolls are last. */
export const KEEPS = range(6).flatMap((size) => multisets(size));
export const FIRST_ROLL = KEEPS.findIndex((keep) => keep.length === 5);

const code = (faces: readonly number[]): number => faces.reduce((total, face) => total + 6 ** (face - 1), 0);
const INDEX = new Int16Array(6 ** 6);
KEEPS.forEach((keep, index) => (INDEX[code(keep)] = index));

export const keepIndex = (faces: readonly number[]): number => INDEX[code(faces)];

/** Six for each partial keep: the keep with one more die. */
const MORE = Int32Array.from(
  KEEPS.slice(0, FIRST_ROLL).flatMap((keep) => range(6).map((face) => keepIndex([...keep, face + 1]))),
);
const fewer = KEEPS.map((keep) => [...new Set(keep.map((_, gone) => keepIndex(keep.filter((_, at) => at !== gone))))]);
const FEWER = Int32Array.from(fewer.flat());
const FEWER_END = Int32Array.from(fewer, (_, index) =>
  fewer.slice(0, index + 1).reduce((count, list) => count + list.length, 0),
);

const within: number[][] = [];
for (const [index, smaller] of fewer.entries())
  within.push([...new Set([index, ...smaller.flatMap((other) => within[other])])]);

/** Every keep that these dice allow, all five included. */
export const keepsWithin = (faces: readonly number[]): number[] => within[keepIndex(faces)];

// The solver's passes work on several sheets at once: `values[keep * lanes + lane]`. Neighbouring sheets nearly always
// agree on the best keep, so the comparisons of the inner loop are easy for a processor to predict.

/** Given the value of each whole roll, fills in what each partial keep is worth on average. */
export function averageKeeps(values: Float64Array): void {
  for (let keep = FIRST_ROLL - 1; keep >= 0; keep--) {
    const at = keep * 6;
    const low = values[MORE[at]] + values[MORE[at + 1]] + values[MORE[at + 2]];
    values[keep] = (low + values[MORE[at + 3]] + values[MORE[at + 4]] + values[MORE[at + 5]]) * (1 / 6);
  }
}

/** `averageKeeps` for several sheets. */
export function averageLanes(values: Float64Array, lanes: number): void {
  for (let keep = FIRST_ROLL - 1; keep >= 0; keep--) {
    const at = keep * 6;
    const a = MORE[at] * lanes,
      b = MORE[at + 1] * lanes,
      c = MORE[at + 2] * lanes,
      d = MORE[at + 3] * lanes,
      e = MORE[at + 4] * lanes,
      f = MORE[at + 5] * lanes;
    for (let lane = 0, own = keep * lanes; lane < lanes; lane++) {
      values[own + lane] =
        (values[a + lane] +
          values[b + lane] +
          values[c + lane] +
          values[d + lane] +
          values[e + lane] +
          values[f + lane]) *
        (1 / 6);
    }
  }
}

/** Raises the values of one keep to at least those that start at `from`. */
export function raise(values: Float64Array, to: number, from: number, lanes: number): void {
  for (const end = to + lanes; to < end; to++, from++) if (values[from] > values[to]) values[to] = values[from];
}

/** Replaces each value by that of the best keep within it. */
export function chooseKeeps(values: Float64Array): void {
  for (let keep = 1, at = 0; keep < KEEPS.length; keep++) {
    let best = values[keep];
    for (const end = FEWER_END[keep]; at < end; at++) if (values[FEWER[at]] > best) best = values[FEWER[at]];
    values[keep] = best;
  }
}

/** `chooseKeeps` for several sheets. */
export function chooseLanes(values: Float64Array, lanes: number): void {
  for (let keep = 1, at = 0; keep < KEEPS.length; keep++) {
    for (const end = FEWER_END[keep]; at < end; at++) raise(values, keep * lanes, FEWER[at] * lanes, lanes);
  }
}

/** Given the chance of each keep, adds to each whole roll the chance that it comes of them. */
export function rollKeeps(chances: Float64Array): void {
  for (let at = 0; at < MORE.length; at++) chances[MORE[at]] += chances[Math.floor(at / 6)] / 6;
}
