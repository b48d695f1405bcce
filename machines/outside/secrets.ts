// What a seat alone knows. Its secret dice are a hash of a hand of cards, so they have all the deck's proofs.
import { rollDice } from '../../src/fair/dice.ts';
import type { AnyDefinition, Secrets } from '../../src/game/definition.ts';
import type { Outline } from '../../src/game/game.ts';
import type { Course } from './course.ts';

/** Whoever knows all other hands still faces 14!/4!, or 3.6 billion, orders of this one. */
export const DICE_HAND = 10;
const SPARE_CARDS = 4;
/** Of one seat's dice. Each then comes from well over a hundred of those orders. */
export const MOST_OUTCOMES = 20_000_000;

export const NO_SECRETS: Secrets = { dice: [], cards: [], dealt: [] };

export const deckOf = ({ deck, secretDice }: AnyDefinition): Outline['deck'] =>
  secretDice ? { cards: (players) => Math.max(24, DICE_HAND * players + SPARE_CARDS) } : deck;

/** The places in a seat's hand of the cards that it has not shown. */
export const hiddenPlaces = ({ deal }: Course, seat: number): number[] =>
  deal?.hands[seat].flatMap((card, index) => (card === undefined ? index : [])) ?? [];

/** Whether `hand` has all that the seat has been dealt. */
export const isWhole = ({ deal }: Course, seat: number, hand: readonly (number | undefined)[] = []): boolean =>
  !deal || deal.hands[seat].every((_, index) => hand[index] !== undefined);

export function secretsOf(course: Course, seat: number, hand: readonly (number | undefined)[] = []): Secrets {
  const { deal } = course;
  if (!deal) return NO_SECRETS;
  const dealt = deal.hands[seat].map((card, index) => card ?? hand[index]);
  const known = (cards: typeof dealt): number[] => cards.filter((card) => card !== undefined);
  if (!deal.sides)
    return { dice: [], cards: known(hiddenPlaces(course, seat).map((index) => dealt[index])), dealt: known(dealt) };
  const dice = dealt.includes(undefined) ? [] : rollDice('secret', 0, dealt.map(String), deal.sides[seat]);
  return { ...NO_SECRETS, dice };
}
