import * as v from 'valibot';

export const integer = (min: number, max: number): v.GenericSchema<number> =>
  v.custom<number>((value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max);

export const text = (pattern: RegExp): v.GenericSchema<string> =>
  v.custom<string>((value) => typeof value === 'string' && pattern.test(value));

export const list = <T>(item: v.GenericSchema<T>, max: number): v.GenericSchema<T[]> =>
  v.pipe(v.array(item), v.maxLength(max));
