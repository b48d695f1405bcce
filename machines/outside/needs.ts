// Reading what a game needs, and turning that into what the log can do.
import type { Need } from '../../src/game/definition.ts';
import type { TableNeed } from '../../src/game/game.ts';
import { range } from '../../src/util/lists.ts';
import type { Course } from './course.ts';
import { Fault, insist, quote, strictly } from './sandbox.ts';
import { DICE_HAND, MOST_OUTCOMES, deckOf } from './secrets.ts';

/** A die is one byte of a hash. */
const MOST_SIDES = 256;
const MOST_DICE = 100;
const KINDS = 'move, dice, secret-dice, deal, draw, turn-up, show, audit and over';

/** The table's own moves. A roll needs a device to call it, and secrets their owner to show them. */
export const [CALL_ROLL, SHOW] = [{ type: '$roll' }, { type: '$show' }];

const isCount = (value: unknown, min: number, max: number): boolean =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= max;

const deckSize = ({ definition, players }: Course): number => deckOf(definition)!.cards(players);

export const cardsLeft = (course: Course): number => deckSize(course) - course.deal!.drawn;

function checkSides(sides: number[], least: number): void {
  insist(
    Array.isArray(sides) && isCount(sides.length, least, MOST_DICE),
    `it asks for the dice ${quote(sides)}, where a list of ${least} to ${MOST_DICE} numbers of sides belongs`,
  );
  for (const count of sides)
    insist(isCount(count, 1, MOST_SIDES), `it asks for a die of ${quote(count)} sides; a die has 1 to ${MOST_SIDES}`);
}

function checkSecretDice({ definition, players }: Course, sides: number[][]): void {
  insist(definition.secretDice, 'it asks for secret dice, but its definition lacks `secretDice: true`');
  insist(Array.isArray(sides) && sides.length === players, 'its secret dice need one list of sides for each seat');
  for (const own of sides) {
    checkSides(own, 0);
    insist(
      own.reduce((outcomes, count) => outcomes * count, 1) <= MOST_OUTCOMES,
      `it asks for the secret dice ${quote(own)}, which can fall in more than 20 million ways`,
    );
  }
}

function checkNeed(course: Course, wanted: Need): void {
  const { definition, players, deal } = course;
  const checkSeat = (seat: number): void =>
    insist(isCount(seat, 0, players - 1), `it asks for seat ${quote(seat)}; the seats are 0 to ${players - 1}`);
  const checkPile = (count = 1): void => {
    insist(deal && !deal.sides, 'it asks for a card before it has asked for a deal');
    const left = cardsLeft(course);
    insist(isCount(count, 1, left), `it asks for ${quote(count)} cards from a pile of ${left}`);
  };
  switch (wanted?.kind) {
    case 'move':
      return checkSeat(wanted.seat);
    case 'dice':
      return checkSides(wanted.sides, 1);
    case 'secret-dice':
      return checkSecretDice(course, wanted.sides);
    case 'deal':
      insist(definition.deck, 'it asks for a deal, but its definition has no `deck`');
      return insist(
        isCount(wanted.cardsEach, 0, deckSize(course) / players),
        `it asks for ${quote(wanted.cardsEach)} cards each for ${players} seats, from a deck of ${deckSize(course)}`,
      );
    case 'draw':
      checkSeat(wanted.seat);
      return checkPile(wanted.count);
    case 'turn-up':
      return checkPile(wanted.count);
    case 'show':
      insist(deal, 'it asks a seat to show its secrets before it has any');
      return checkSeat(wanted.seat);
    case 'audit':
      return insist(deal, 'it asks for an audit before it has asked for a deal');
    case 'over':
      return;
    default:
      throw new Fault(
        `need() gives ${quote(wanted)} in the state ${quote(course.game!.value)}. The kinds are ${KINDS}`,
      );
  }
}

export function wantedBy(course: Course): Need {
  const wanted = strictly('need()', () => course.definition.need(course.game!));
  checkNeed(course, wanted);
  return wanted;
}

/** `isCalled`: the last move was one that can call a roll. */
export function tableNeed({ deal, mover }: Course, wanted: Need, isCalled: boolean): TableNeed {
  const fromPile = (count = 1, seat?: number): TableNeed => ({
    kind: 'draw',
    draws: range(count).map((index) => ({ position: deal!.drawn + index, seat })),
  });
  if (deal && ['deal', 'secret-dice', 'over'].includes(wanted.kind)) return { kind: 'audit' };
  switch (wanted.kind) {
    case 'dice':
      return isCalled ? wanted : { kind: 'move', seat: mover, automatic: CALL_ROLL };
    case 'secret-dice':
      return { kind: 'deal', cardsEach: DICE_HAND };
    case 'draw':
      return fromPile(wanted.count, wanted.seat);
    case 'turn-up':
      return fromPile(wanted.count);
    case 'show':
      return { kind: 'move', seat: wanted.seat, automatic: SHOW };
    default:
      return wanted;
  }
}
