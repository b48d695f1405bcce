import { UNSAFE } from '../src/log/name.ts';

export class UsageError extends Error {}

/** Other people's text, with nothing in it that a terminal would act on. */
export const printable = (text: string): string =>
  text.replace(new RegExp(UNSAFE, 'gu'), (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
