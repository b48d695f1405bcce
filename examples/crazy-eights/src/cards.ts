// Five colours, each from 1 to 9. The table knows a card only by its number.
import type { Colour } from 'dicelink/game';

export const COLOURS = ['red', 'blue', 'yellow', 'green', 'purple'] as const satisfies Colour[];
const VALUES = 9;
export const DECK = COLOURS.length * VALUES;

export const face = (card: number): { colour: Colour; value: number } => ({
  colour: COLOURS[Math.floor(card / VALUES)],
  value: (card % VALUES) + 1,
});

export const isEight = (card: number): boolean => face(card).value === 8;

/** What a card costs whoever is left with it. */
export const points = (card: number): number => (isEight(card) ? 20 : face(card).value);
