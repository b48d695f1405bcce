// Attribute values as people and their editors type them. Each reader gives nothing for a value that it cannot read.
import { isCutShort } from './curly-quotes.ts';

/** Lower case, with curly quotes and odd spaces made plain. An editor's quotes may end up inside the value. */
export const plain = (value: string): string =>
  value
    .normalize('NFKC')
    .toLowerCase()
    .replace(/["'“”„‘’‚«»′\u200b]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

export const unquoted = (value: string): string => value.replace(/^[\s"'“”„‘’]+|[\s"'“”„‘’]+$/g, '');

export const letters = (value: string): string => plain(value).replace(/[^\p{L}\d]/gu, '');

export const isBlank = (value: string | null | undefined): value is '' | null | undefined => !value || !plain(value);

const DIE_GLYPHS = '⚀⚁⚂⚃⚄⚅';

/** Any separator, or none. */
export function readFaces(value: string): number[] | undefined {
  const text = plain(value)
    .replace(/[⚀-⚅]/g, (glyph) => String(DIE_GLYPHS.indexOf(glyph) + 1))
    .replace(/\b(and|und|en)\b/g, '')
    .replace(/[^\p{L}\d]/gu, '');
  return /^[1-6]*$/.test(text) && !isCutShort(value) ? [...text].map(Number) : undefined;
}

/** A bare attribute is on, as in HTML, but a writer who spells out "false" means it. */
export const readFlag = (value: string | null | undefined): boolean =>
  typeof value === 'string' && !['false', 'no', 'off', '0'].includes(plain(value));

export function readCount(value: string, max: number): number | undefined {
  return /^\d+$/.test(plain(value)) && Number(plain(value)) <= max ? Number(plain(value)) : undefined;
}

/** Ignores case, spaces and hyphens. */
export const readWord = <T extends string>(value: string, words: readonly T[]): T | undefined =>
  words.find((word) => letters(word) === letters(value));
