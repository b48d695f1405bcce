// The attributes that describe Nokosu Dice pieces.
import { COLOURS, type Piece } from '../../src/games/nokosu/piece.ts';
import { plain } from './attributes.ts';

const MAX_LENGTH = 1000;
/** In English, German and Dutch. */
const COLOUR_WORDS = ['red rot rood', 'blue blau blauw', 'yellow gelb geel', 'green grün groen', 'purple lila paars'];

const WORDS = new Map<string, Partial<Piece>>(
  (
    [
      ...COLOURS.map((colour, index) => [COLOUR_WORDS[index], { colour }]),
      ['black schwarz zwart', { colour: 'black' }],
      ['die dice würfel steen', { kind: 'die' }],
      ['card karte kaart', { kind: 'card' }],
      ...[...'01234567'].map((digit) => [digit, { value: Number(digit) }]),
    ] as [string, Partial<Piece>][]
  ).flatMap(([words, part]) => words.split(' ').map((word) => [word, part])),
);

/**
 * Colour and value in either order; any separator between pieces, or none. A die may show any card's value, and a
 * black one needs none.
 */
export function readPieces(value: string, kind: Piece['kind'] = 'card'): Piece[] | undefined {
  if (value.length > MAX_LENGTH) return undefined;
  const parts: Partial<Piece>[] = [];
  for (const group of plain(value).split(/[,;|/>]/)) {
    let piece: Partial<Piece> | undefined;
    for (const word of group.match(/\p{L}+|\d+/gu) ?? []) {
      if (['and', 'und', 'en'].includes(word)) continue;
      const part = WORDS.get(word);
      if (!part) return undefined;
      const isTaken = piece && (Object.keys(part)[0] in piece || (piece.colour === 'black' && part.value));
      if (!piece || isTaken) parts.push((piece = {}));
      Object.assign(piece, part);
    }
  }
  const pieces = parts.map((piece) => ({
    ...(piece.colour === 'black' ? { kind: 'die', value: 0 } : { kind }),
    ...piece,
  }));
  const isWhole = ({ kind, colour, value }: (typeof pieces)[number]): boolean =>
    colour === 'black' ? kind === 'die' && !value : !!colour && value !== undefined;
  return pieces.every(isWhole) ? (pieces as Piece[]) : undefined;
}

/** Dice as they can be rolled. */
export function readDice(value: string): Piece[] | undefined {
  const dice = readPieces(value, 'die');
  const isDie = ({ kind, colour, value }: Piece): boolean =>
    kind === 'die' && (colour === 'black' || (value >= 1 && value <= 6));
  return dice?.every(isDie) ? dice : undefined;
}

export function readTrump(value: string): Piece | undefined {
  const [piece, ...more] = readPieces(value) ?? [];
  return piece && !more.length && piece.value >= 1 && piece.value <= 6 ? { ...piece, kind: 'die' } : undefined;
}

/** The pieces of a trick. A black die is never played. */
export function readPlays(value: string, most: number): Piece[] | undefined {
  const plays = readPieces(value);
  return plays && plays.length <= most && plays.every(({ colour }) => colour !== 'black') ? plays : undefined;
}

/** No more than a player ever holds. */
export function readHand(value: string): Piece[] | undefined {
  const hand = readPieces(value);
  const count = (kind: Piece['kind']): number => hand!.filter((piece) => piece.kind === kind).length;
  return hand && count('card') <= 10 && count('die') <= 5 ? hand : undefined;
}
