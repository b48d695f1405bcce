// Checks for values that come from a caller of the package. Each error names the argument.

const show = (value: unknown): string =>
  typeof value === 'string' ? `"${value}"` : typeof value === 'object' && value ? 'an object' : String(value);

export function checkInteger(name: string, value: unknown, min: number, max: number): void {
  if (typeof value !== 'number') throw new TypeError(`${name} must be a number, not ${show(value)}`);
  if (!Number.isInteger(value) || value < min || value > max)
    throw new RangeError(`${name} must be a whole number from ${min} to ${max}, not ${value}`);
}

export function checkOneOf(name: string, value: unknown, choices: readonly string[]): void {
  if (typeof value !== 'string') throw new TypeError(`${name} must be a string, not ${show(value)}`);
  if (!choices.includes(value))
    throw new RangeError(`${name} must be one of ${choices.join(', ')}, not ${show(value)}`);
}

export function checkObject(name: string, value: unknown): void {
  if (typeof value !== 'object' || !value || Array.isArray(value))
    throw new TypeError(`${name} must be an object, not ${Array.isArray(value) ? 'an array' : show(value)}`);
}

export function checkList<T>(
  name: string,
  list: readonly T[],
  min: number,
  max: number,
  checkItem: (name: string, item: T) => void,
): void {
  if (!Array.isArray(list)) throw new TypeError(`${name} must be an array, not ${show(list)}`);
  if (list.length < min || list.length > max)
    throw new RangeError(`${name} must hold ${min === max ? min : `${min} to ${max}`} items, not ${list.length}`);
  for (const [index, item] of list.entries()) checkItem(`${name}[${index}]`, item);
}
