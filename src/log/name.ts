// Players' names: any script and any emoji, but nothing that hides or reorders the text around it.
import { LIMITS } from './limits.ts';

/** Control characters, line separators, and the bidirectional embeddings, overrides and isolates. */
export const UNSAFE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/u;
/** What the log accepts. Browsers count characters differently, so it goes by UTF-16 units. */
export const NAME_UNITS = 400;

const INVISIBLE = /^[\p{Z}\p{Default_Ignorable_Code_Point}\p{M}\u2800]*$/u;
let segmenter: Intl.Segmenter | undefined;

function characters(text: string): string[] {
  if (!Intl.Segmenter || /^[ -~]*$/.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

export const tidyText = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(new RegExp(UNSAFE, 'gu'), '')
    .replace(/^[ \u200b]+|[ \u200b]+$/g, '')
    .normalize();

export function readName(typed: string): { name: string } | { problem: 'empty' | 'long' } {
  const name = tidyText(typed);
  if (INVISIBLE.test(name)) return { problem: 'empty' };
  return name.length > NAME_UNITS || characters(name).length > LIMITS.nameCharacters ? { problem: 'long' } : { name };
}

/** Names as shown: cut to length, and numbered where two would look the same. */
export function displayNames(names: readonly string[]): string[] {
  const looks = (name: string): string =>
    name
      .normalize('NFKC')
      .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
      .toLowerCase();
  const taken = new Set<string>();
  return names.map((full) => {
    const name = INVISIBLE.test(full) ? '?' : characters(full).slice(0, LIMITS.nameCharacters).join('');
    let shown = name;
    for (let number = 2; taken.has(looks(shown)); number++) shown = `${name} (${number})`;
    taken.add(looks(shown));
    return shown;
  });
}
