// The attributes that describe a Consulto position.
import type { TemplateResult } from 'lit';
import { BOXES, canHold, type Box } from '../../src/games/consulto/box.ts';
import { EXTRA, RULE_SETS, type RuleSet, type Sheet } from '../../src/games/consulto/sheet.ts';
import { isBlank, letters, plain, readFaces, readWord } from './attributes.ts';
import { wrong } from './wrong.ts';

const ALIASES: Record<string, Box | 'extra'> = {
  extra: 'extra',
  aces: 'ones',
  consulto: 'fiveOfAKind',
  yahtzee: 'fiveOfAKind',
  kniffel: 'fiveOfAKind',
  '3ofakind': 'threeOfAKind',
  '4ofakind': 'fourOfAKind',
  '5ofakind': 'fiveOfAKind',
};

export function readSheet(value: string): Sheet | undefined {
  const sheet: Partial<Record<Box | 'extra', number>> = {};
  let rest = plain(value).slice(0, 1000);
  for (
    let match;
    (match = /^[\s,;|/{]*((?:[345][ -]?)?[a-z][a-z _-]*?)(?: ?[=:] ?| )?(\d+)/.exec(rest));
    rest = rest.slice(match[0].length)
  ) {
    const box =
      readWord(match[1], BOXES) ?? (Object.hasOwn(ALIASES, letters(match[1])) ? ALIASES[letters(match[1])] : undefined);
    const points = Number(match[2]);
    if (!box || box in sheet || (box === 'extra' ? points % EXTRA : !canHold(box, points))) return undefined;
    sheet[box] = points;
  }
  return letters(rest) ? undefined : sheet;
}

interface Attributes {
  dice?: string | null;
  sheet?: string | null;
  rules?: string | null;
}

export function readPosition(
  given: Attributes,
  needsDice: boolean,
): { dice?: number[]; sheet: Sheet; rules: RuleSet } | { error: TemplateResult } {
  const dice = isBlank(given.dice) ? undefined : (readFaces(given.dice) ?? []);
  const sheet = readSheet(given.sheet ?? '');
  const rules = isBlank(given.rules) ? RULE_SETS[0] : readWord(given.rules, RULE_SETS);
  if (dice ? dice.length !== 5 : needsDice) return { error: wrong('dice', '3 3 5 2 6') };
  if (!sheet) return { error: wrong('sheet', 'ones=3, chance=22') };
  return rules ? { dice, sheet, rules } : { error: wrong('rules', 'forced-joker') };
}
