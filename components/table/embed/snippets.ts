// A figure as HTML to paste into a post.
import type { Figure } from '../../kit/board.ts';

/** Every chunk is built into the folder of `dicelink.js`. */
const FOLDER = import.meta.url.replace(/[^/]*$/, '');

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const escape = (text: string): string => text.replace(/[&<>"]/g, (character) => ENTITIES[character]);

export const attributesOf = ({ attributes }: Figure): [string, string][] =>
  Object.entries(attributes).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));

/** With commas left as they are, so that its author can read it. */
export const frameUrl = (figure: Figure): string =>
  `${FOLDER}frame.html#${new URLSearchParams([['element', figure.element], ...attributesOf(figure)])}`.replace(
    /%2C/g,
    ',',
  );

/** What cannot be told in words gets a link to itself. */
const fallback = (figure: Figure, link?: string): string =>
  link ? `<a href="${escape(link)}">${escape(figure.text)}</a>` : escape(figure.text);

/** Markdown passes an element on untouched only if its tags have lines of their own, with no empty line between. */
export function elementSnippet(figure: Figure, link?: string): string {
  const tag = `dicelink-${figure.element}`;
  const attributes = attributesOf(figure).map(([name, value]) => ` ${name}="${escape(value)}"`);
  return [
    `<script src="${escape(FOLDER)}dicelink.js" data-dicelink-folder="${escape(FOLDER)}"></script>`,
    `<${tag}${attributes.join('')}>`,
    fallback(figure, link),
    `</${tag}>`,
  ].join('\n');
}

export function frameSnippet(figure: Figure, height: number, link?: string): string {
  const allow = figure.element === 'table' ? ' allow="clipboard-write; web-share; screen-wake-lock; camera"' : '';
  return [
    '<figure>',
    `<iframe src="${escape(frameUrl(figure))}" title="${escape(figure.label)}" width="100%" height="${height}" frameborder="0" loading="lazy"${allow}></iframe>`,
    `<figcaption>${fallback(figure, link)}</figcaption>`,
    '</figure>',
  ].join('\n');
}
