// An outside game's own texts, and the plain ones that stand in for those it lacks.
import { msg, str } from '@lit/localize';
import type { Happening } from '../../machines/outside/course.ts';
import type { AnyDefinition, TableEvent, TypedMove } from '../../src/game/definition.ts';
import type { Face, Words } from '../../src/game/looks.ts';
import { COLOUR_NAMES } from '../kit/colours.ts';
import { isolate, spoken } from '../kit/language.ts';
import { attempt } from './slips.ts';

/** In the reader's language, or else in English or the game's first. */
export function ownText({ texts = {} }: AnyDefinition, key: string, values: object = {}): string | undefined {
  const words = [texts[spoken()], texts.en, ...Object.values(texts)].find((each) => each && Object.hasOwn(each, key));
  return words && fill(String(words[key]), values);
}

const fill = (text: string, values: object): string =>
  text.replace(/\{(\w+)\}/g, (place, name: string) => `${(values as Record<string, unknown>)[name] ?? place}`);

/** `turnTotal` and `TURN_TOTAL` both become "Turn total". */
export function readable(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_.-]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

export const faceOf = (definition: AnyDefinition, card: number): Face | undefined =>
  attempt(definition, 'face', () => definition.face?.(card));

export function wordsOf(definition: AnyDefinition, names: string[]): Words {
  return {
    text: (key, values = {}) => ownText(definition, key, values) ?? fill(key, values),
    name: (seat) => isolate(names[seat] ?? ''),
    colour: (colour) => COLOUR_NAMES[colour](),
    cardName(card) {
      const face = faceOf(definition, card);
      return face ? `${COLOUR_NAMES[face.colour]()} ${face.value}` : msg(str`card ${card}`);
    },
  };
}

/** A move's fields, as words. */
function valuesOf(move: TypedMove, words: Words): Record<string, string> {
  const fields = Object.entries(move).filter(([name]) => name !== 'type' && name !== 'seat');
  const show = (name: string, value: unknown): string =>
    name === 'card' && typeof value === 'number'
      ? words.cardName(value)
      : typeof value === 'object'
        ? JSON.stringify(value)
            .replace(/["[\]{}]/g, '')
            .replaceAll(',', ', ')
        : String(value);
  return Object.fromEntries(fields.map(([name, value]) => [name, show(name, value)]));
}

export function labelOf(definition: AnyDefinition, move: TypedMove, words: Words): string {
  const values = valuesOf(move, words);
  return (
    attempt(definition, 'label', () => definition.label?.(move, words)) ||
    (ownText(definition, move.type, values) ?? [readable(move.type), ...Object.values(values)].join(' ').trim())
  );
}

function plainly(event: TableEvent, { name, cardName }: Words): string {
  switch (event.type) {
    case 'DICE':
      return msg(str`Rolled: ${event.values.join(', ')}.`);
    case 'ROLLED':
      return msg('Everyone rolls in secret.');
    case 'DEALT':
      return msg('The cards are dealt.');
    case 'DRAWN':
      return event.count > 1
        ? msg(str`${name(event.seat)} draws ${event.count} cards.`)
        : msg(str`${name(event.seat)} draws a card.`);
    case 'TURNED':
      return msg(str`Turned up: ${event.cards.map(cardName).join(', ')}.`);
    case 'SHOWN':
      return msg(str`${name(event.seat)} shows: ${[...event.dice, ...event.cards.map(cardName)].join(', ') || '–'}.`);
    case 'AUDITED':
      return msg('The round has been checked.');
    case 'REDEAL':
      return msg('This round begins again.');
  }
}

export function sentenceOf(definition: AnyDefinition, { event, seat, after }: Happening, words: Words): string {
  return (
    attempt(definition, 'tell', () => definition.tell?.(event, after, words)) ||
    (seat === undefined
      ? plainly(event as TableEvent, words)
      : (ownText(definition, `told.${event.type}`, { ...valuesOf(event, words), name: words.name(seat) }) ??
        `${words.name(seat)}: ${labelOf(definition, event, words).replace(/[^.!?]$/, '$&.')}`))
  );
}
