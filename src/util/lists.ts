export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const replaceAt = <T>(items: readonly T[], index: number, item: T): T[] =>
  items.map((old, at) => (at === index ? item : old));

export const removeAt = <T>(items: readonly T[], index: number): T[] => items.filter((_, at) => at !== index);

/** The first item with the highest rating. */
export function maxBy<T>(items: readonly T[], rate: (item: T) => number): T {
  const ratings = items.map(rate);
  return items[ratings.indexOf(Math.max(...ratings))];
}

/** 1 for the highest value; equal values share a place. */
export const places = (values: readonly number[]): number[] =>
  values.map((value) => 1 + values.filter((other) => other > value).length);
