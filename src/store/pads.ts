// The pads for real dice, one for each game, in localStorage. Without it they last until the page closes.
import * as v from 'valibot';
import { readName } from '../log/name.ts';
import { integer } from '../util/schemas.ts';

const count = integer(0, 1e6);

const PadSchema = v.pipe(
  v.object({
    /** New for each game, so that an entry begun in one game cannot land in the next. */
    id: v.string(),
    names: v.array(
      v.pipe(
        v.string(),
        v.check((name) => 'name' in readName(name)),
      ),
    ),
    variant: v.string(),
    rounds: count,
    /** The wins that take the series, or 0. */
    target: count,
    entries: v.array(v.looseObject({ row: count, seat: v.optional(count) })),
    earlier: v.array(v.object({ scores: v.array(count), places: v.array(count), target: count })),
  }),
  v.check(
    ({ names, rounds, entries, earlier }) =>
      rounds <= names.length &&
      new Set(entries.map(({ row, seat }) => `${row} ${seat}`)).size === entries.length &&
      earlier.every(({ scores, places }) => scores.length === names.length && places.length === names.length),
  ),
);

export type SavedPad = Omit<v.InferOutput<typeof PadSchema>, 'entries'> & { entries: { row: number; seat?: number }[] };

export class PadStore {
  readonly key: string;
  trouble?: 'damaged' | 'unsaved';
  readonly #fitsGame: (pad: SavedPad) => boolean;
  readonly #storage: () => Pick<Storage, 'getItem' | 'setItem'>;
  #pad?: SavedPad;
  /** What the storage held at the last look. */
  #text: string | null = null;

  /** Merely naming `localStorage` can throw, hence the function. */
  constructor(
    game: string,
    fitsGame: (pad: SavedPad) => boolean,
    storage: () => Pick<Storage, 'getItem' | 'setItem'> = () => localStorage,
  ) {
    this.key = `dicelink.pad.v1.${game}`;
    this.#fitsGame = fitsGame;
    this.#storage = storage;
  }

  /** The same object for as long as no tab has changed the pad. */
  read(): SavedPad | undefined {
    let text;
    try {
      text = this.#storage().getItem(this.key);
    } catch {
      this.trouble = 'unsaved';
      return this.#pad;
    }
    if (text === this.#text) return this.#pad;
    this.#text = text;
    const pad = text === null ? undefined : this.#parse(text);
    // A pad in play outlives the loss of its saved copy, and the next entry saves it again.
    this.trouble = pad ? undefined : this.#pad ? 'unsaved' : 'damaged';
    return (this.#pad = pad ?? this.#pad);
  }

  /** False, and nothing is written, if the pad is no longer the one that was `seen`. */
  replace(seen: SavedPad | undefined, pad: SavedPad): boolean {
    if (this.read() !== seen) return false;
    this.#pad = pad;
    try {
      const text = JSON.stringify(pad);
      this.#storage().setItem(this.key, text);
      this.#text = text;
      this.trouble = undefined;
    } catch {
      this.trouble = 'unsaved';
    }
    return true;
  }

  #parse(text: string): SavedPad | undefined {
    try {
      const pad = v.parse(PadSchema, JSON.parse(text));
      return this.#fitsGame(pad) ? pad : undefined;
    } catch {
      return undefined;
    }
  }
}
