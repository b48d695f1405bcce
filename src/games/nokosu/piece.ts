// Nokosu Dice's pieces, and how many of each a table uses.
import { range } from '../../util/lists.ts';

export const COLOURS = ['red', 'blue', 'yellow', 'green', 'purple'] as const;
export type Colour = (typeof COLOURS)[number];

export interface Piece {
  kind: 'card' | 'die';
  colour: Colour | 'black';
  value: number;
}

/** The colour and value of the trump die. */
export type Trump = Pick<Piece, 'colour' | 'value'>;

export const BLACK_DIE: Piece = { kind: 'die', colour: 'black', value: 0 };
export const BLACK_DICE = 2;
export const PICKS = 3;

export interface Setup {
  colours: number;
  /** Cards of a colour run from 0 to one below this. */
  values: number;
  cardsEach: number;
  dicePerColour: number;
  ownDice: number;
  centreDice: number;
  tricks: number;
}

export const SETUPS: Record<number, Setup> = {
  3: { colours: 4, values: 7, cardsEach: 9, dicePerColour: 4, ownDice: 1, centreDice: 10, tricks: 12 },
  4: { colours: 5, values: 8, cardsEach: 10, dicePerColour: 5, ownDice: 2, centreDice: 13, tricks: 14 },
  5: { colours: 5, values: 8, cardsEach: 8, dicePerColour: 5, ownDice: 1, centreDice: 16, tricks: 11 },
};

export const isBlack = (piece: Piece): boolean => piece.colour === 'black';

export const samePiece = (a: Piece, b: Piece): boolean =>
  a.kind === b.kind && a.colour === b.colour && a.value === b.value;

/** The pieces, less one that equals `piece`. */
export function without(pieces: readonly Piece[], piece: Piece): Piece[] {
  const index = pieces.findIndex((other) => samePiece(other, piece));
  return pieces.filter((_, at) => at !== index);
}

const DECKS: Piece[][] = [];

/** Every card; its index here is its number in the encrypted deck. */
export function deck(players: number): readonly Piece[] {
  const { colours, values } = SETUPS[players];
  return (DECKS[players] ??= COLOURS.slice(0, colours).flatMap((colour) =>
    range(values).map((value): Piece => ({ kind: 'card', colour, value })),
  ));
}

export function bag(players: number): Colour[] {
  const { colours, dicePerColour } = SETUPS[players];
  return COLOURS.slice(0, colours).flatMap((colour) => range(dicePerColour).map(() => colour));
}
