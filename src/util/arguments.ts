// Checks for values that come from a caller of the package. Each error names the argument.
import { BOXES, canHold, type Box } from '../games/consulto/box.ts';
import { COLOURS, type Colour, type Piece } from '../games/nokosu/piece.ts';
import { EXTRA, type Sheet } from '../games/consulto/sheet.ts';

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

export const checkDice = (dice: readonly number[]): void =>
  checkList('dice', dice, 5, 5, (name, face) => checkInteger(name, face, 1, 6));

export function checkSheet(sheet: Sheet): void {
  checkObject('sheet', sheet);
  for (const [box, points] of Object.entries(sheet)) {
    checkOneOf('each box of sheet', box, [...BOXES, 'extra']);
    if (points === undefined) continue;
    checkInteger(`sheet.${box}`, points, 0, 12 * EXTRA);
    if (box === 'extra' ? points % EXTRA : !canHold(box as Box, points))
      throw new RangeError(`sheet.${box} cannot be ${points}: no roll scores that`);
  }
}

export function checkPiece(name: string, piece: Piece): void {
  checkObject(name, piece);
  checkOneOf(`${name}.kind`, piece.kind, ['card', 'die']);
  checkOneOf(`${name}.colour`, piece.colour, piece.kind === 'die' ? [...COLOURS, 'black'] : COLOURS);
  const [min, max] = piece.kind === 'card' ? [0, 7] : piece.colour === 'black' ? [0, 0] : [1, 6];
  checkInteger(`${name}.value`, piece.value, min, max);
}

export function checkPlayed(name: string, piece: Piece): void {
  checkPiece(name, piece);
  checkOneOf(`${name}.colour`, piece.colour, COLOURS);
}

export function checkTrump(trump: { colour: Colour | 'black'; value: number }): void {
  checkObject('trump', trump);
  checkPlayed('trump', { ...trump, kind: 'die' });
}
