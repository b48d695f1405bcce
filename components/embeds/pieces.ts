// The attributes that describe Nokosu Dice pieces.
import { COLOURS, type Piece } from '../../src/games/nokosu/piece.ts';
import { plain } from './attributes.ts';

const KINDS = new Map<string, Piece['kind']>([
  ['die', 'die'],
  ['dice', 'die'],
  ['card', 'card'],
]);

/** Colour and value in either order; any separator between pieces, or none. A die may show any card's value. */
export function readPieces(value: string): Piece[] | undefined {
  const pieces: Partial<Piece>[] = [];
  for (const group of plain(value).split(/[,;|/>]/)) {
    let piece: Partial<Piece> | undefined;
    for (const word of group.match(/\p{L}+|\d+/gu) ?? []) {
      if (word === 'and') continue;
      const colour = COLOURS.find((name) => name === word);
      const part = colour
        ? { colour }
        : KINDS.has(word)
          ? { kind: KINDS.get(word) }
          : /^[0-7]$/.test(word)
            ? { value: Number(word) }
            : undefined;
      if (!part) return undefined;
      if (!piece || Object.keys(part)[0] in piece) pieces.push((piece = {}));
      Object.assign(piece, part);
    }
  }
  const isWhole = ({ colour, value }: Partial<Piece>): boolean => !!colour && value !== undefined;
  return pieces.every(isWhole) ? pieces.map((piece) => ({ kind: 'card', ...piece }) as Piece) : undefined;
}

export function readTrump(value: string): Piece | undefined {
  const [piece, ...more] = readPieces(value) ?? [];
  return piece && !more.length && piece.value >= 1 && piece.value <= 6 ? { ...piece, kind: 'die' } : undefined;
}
