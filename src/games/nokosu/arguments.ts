// Checks for pieces that come from a caller of the package.
import { checkInteger, checkObject, checkOneOf } from '../../util/arguments.ts';
import { COLOURS, type Colour, type Piece } from './piece.ts';

export function checkPiece(name: string, piece: Piece): void {
  checkObject(name, piece);
  checkOneOf(`${name}.kind`, piece.kind, ['card', 'die']);
  checkOneOf(`${name}.colour`, piece.colour, piece.kind === 'die' ? [...COLOURS, 'black'] : COLOURS);
  const [min, max] = piece.kind === 'card' ? [0, 7] : piece.colour === 'black' ? [0, 0] : [1, 6];
  checkInteger(`${name}.value`, piece.value, min, max);
}

export function checkPlayed(name: string, piece: Piece): void {
  checkPiece(name, piece);
  checkOneOf(`${name}.colour`, piece.colour, COLOURS);
}

export function checkTrump(trump: { colour: Colour | 'black'; value: number }): void {
  checkObject('trump', trump);
  checkPlayed('trump', { ...trump, kind: 'die' });
}
