// Trumps, following suit and winning a trick.
import { COLOURS, isBlack, type Colour, type Piece, type Trump } from './piece.ts';

export type Suit = Piece['colour'] | 'trump';

/** A die's slot on the board: 0 the trump die's twins, 1 its value, 2 its colour, 3 the rest. */
export const slot = (piece: Piece, trump: Trump): number =>
  (piece.value === trump.value ? 0 : 2) + (piece.colour === trump.colour ? 0 : 1);

export const suit = (piece: Piece, trump: Trump): Suit => (slot(piece, trump) < 3 ? 'trump' : piece.colour);

/** Orders the pieces that can win: trumps rank 10 and up, others by their value. */
export const rank = (piece: Piece, trump: Trump): number => [30, 20, 10 + piece.value, piece.value][slot(piece, trump)];

/** Leaves out the die that will be the bid: the black one, or else the last. */
export function playable(hand: readonly Piece[]): Piece[] {
  const diceToSpare = hand.filter((piece) => piece.kind === 'die').length > 1;
  return hand.filter((piece) => piece.kind === 'card' || (diceToSpare && !isBlack(piece)));
}

export function legalPlays(hand: readonly Piece[], trick: readonly Piece[], trump: Trump): Piece[] {
  const pieces = playable(hand);
  const following = trick.length ? pieces.filter((piece) => suit(piece, trump) === suit(trick[0], trump)) : [];
  return following.length ? following : pieces;
}

export function trickWinner(trick: readonly Piece[], trump: Trump): number {
  const led = suit(trick[0], trump);
  const ranks = trick.map((piece) => ([led, 'trump'].includes(suit(piece, trump)) ? rank(piece, trump) : -1));
  return ranks.lastIndexOf(Math.max(...ranks));
}

/** Trumps first, then each colour, from high to low. */
export function sortPieces<T extends Piece>(pieces: readonly T[], trump?: Trump): T[] {
  const order = (piece: Piece): number => {
    const colour = COLOURS.indexOf(piece.colour as Colour);
    if (isBlack(piece)) return 1000;
    return trump && suit(piece, trump) === 'trump' ? colour - rank(piece, trump) * 10 : colour * 10 - piece.value;
  };
  return [...pieces].sort((a, b) => order(a) - order(b));
}
