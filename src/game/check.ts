// Whether a definition can be played at all. Each error names the field.
import type { AnyStateNode } from 'xstate';
import { checkInteger, checkList, checkObject, checkOneOf } from '../util/arguments.ts';
import { range } from '../util/lists.ts';
import type { AnyDefinition } from './definition.ts';
import { COLOURS } from './looks.ts';

export const MOST = { seats: 8, seatsWithSecretDice: 6, cards: 64, options: 12, values: 32 } as const;

const REQUIRED = ['need', 'legalMoves', 'scores'] as const;
const OPTIONAL = [
  ...['places', 'shows', 'mayUndo', 'bot', 'roundsScored', 'isInterlude', 'followsSummary', 'dealsAgain', 'checkHands'],
  ...['face', 'label', 'tell', 'describe', 'board'],
];
const FIELDS: string[] = [
  ...['id', 'version', 'title', 'seats', 'variants', 'options', 'deck', 'secretDice', 'machine', 'moves'],
  ...['texts', 'styles', ...REQUIRED, ...OPTIONAL],
];

function expect(isRight: unknown, name: string, what: string): void {
  if (!isRight) throw new TypeError(`${name} must be ${what}`);
}

const checkWord = (name: string, word: unknown): void =>
  expect(
    typeof word === 'string' && /^[a-z][a-z\d-]{0,23}$/.test(word) && !(word in {}),
    name,
    'up to 24 small letters, digits and hyphens, such as "liars-dice"',
  );

const checkValue = (name: string, value: unknown): void =>
  expect(
    typeof value === 'boolean' || Number.isFinite(value) || (typeof value === 'string' && value.length <= 24),
    name,
    'a number, a boolean or a text of up to 24 characters',
  );

function checkOutline({ id, version, title, seats, variants, options = {}, deck, secretDice }: AnyDefinition): void {
  checkWord('id', id);
  checkInteger('version', version, 1, 9999);
  expect(typeof title === 'string' && title.trim(), 'title', 'a text');
  checkList('seats', seats, 2, 2, (name, count) =>
    checkInteger(name, count, name === 'seats[0]' ? 1 : seats[0], secretDice ? MOST.seatsWithSecretDice : MOST.seats),
  );
  if (variants) checkList('variants', variants, 1, MOST.values, checkWord);
  checkObject('options', options);
  checkList('options', Object.entries(options), 0, MOST.options, (_, [name, values]) =>
    checkList(`options.${name}`, values, 1, MOST.values, checkValue),
  );
  if (!deck) return;
  expect(!secretDice, 'deck', 'absent from a game with secretDice');
  expect(typeof deck.cards === 'function', 'deck.cards', 'a function, such as () => 52');
  for (const players of range(seats[1] + 1).slice(seats[0]))
    checkInteger(`deck.cards(${players})`, deck.cards(players), 2, MOST.cards);
}

function checkFaces({ deck, seats, face }: AnyDefinition): void {
  for (const card of range(face && deck ? deck.cards(seats[1]) : 0)) {
    const { colour, value } = face!(card) ?? {};
    checkOneOf(`face(${card}).colour`, colour, COLOURS);
    expect(/^.{1,2}$/u.test(`${value}`), `face(${card}).value`, 'one or two characters');
  }
}

/** Every device has to reach the same state from the same events. */
function checkStates({ id, after, invoke, states }: AnyStateNode): void {
  if (after.length || invoke.length)
    throw new TypeError(`machine must neither wait nor invoke anything, as its state "${id}" does`);
  Object.values<AnyStateNode>(states).forEach(checkStates);
}

export function checkDefinition(definition: AnyDefinition): void {
  checkObject('a game', definition);
  const { machine, moves, texts = {}, styles = '' } = definition;
  const fields = definition as unknown as Record<string, unknown>;
  for (const name of Object.keys(fields)) {
    const meant = FIELDS.find((field) => field.toLowerCase() === name.toLowerCase());
    if (meant && meant !== name) throw new TypeError(`a game has no field "${name}"; it is spelt "${meant}"`);
  }
  checkOutline(definition);
  expect(machine?.root && machine.transition, 'machine', 'a machine of XState 5');
  checkStates(machine.root);
  expect(typeof moves?.['~standard']?.validate === 'function', 'moves', 'a Standard Schema, as Valibot and Zod make');
  for (const name of [...REQUIRED, ...OPTIONAL.filter((each) => fields[each] !== undefined)])
    expect(typeof fields[name] === 'function', name, 'a function');
  checkFaces(definition);
  expect(typeof styles === 'string', 'styles', 'a text');
  checkObject('texts', texts);
  for (const [language, words] of Object.entries(texts)) checkObject(`texts.${language}`, words);
}
