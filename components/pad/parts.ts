// Each game's folder has a `pad.ts`, which loads when its pad is opened.
import * as v from 'valibot';
import { GAMES } from '../../machines/games/registry.ts';
import { PadStore, type SavedPad } from '../../src/store/pads.ts';
import type { PadPart } from './part.ts';

export interface LoadedPad {
  part: PadPart;
  store: PadStore;
}

const PARTS = import.meta.glob<PadPart>('../games/*/pad.ts', { import: 'pad' });
/** The stores outlive the element, so that a pad that cannot be saved can still be closed and opened. */
const stores = new Map<string, PadStore>();

export async function loadPad(game: string): Promise<LoadedPad> {
  const part = await PARTS[`../games/${game}/pad.ts`]();
  const { seats, variants } = GAMES[game];
  const fitsGame = (pad: SavedPad): boolean =>
    pad.names.length >= seats[0] &&
    pad.names.length <= seats[1] &&
    variants.includes(pad.variant) &&
    v.is(v.array(part.entrySchema(pad)), pad.entries);
  if (!stores.has(game)) stores.set(game, new PadStore(game, fitsGame));
  return { part, store: stores.get(game)! };
}
