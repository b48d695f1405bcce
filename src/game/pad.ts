// What a pad for real dice knows of a game. Pure.

/** Where an entry goes. Without a seat, it fills the whole row. */
export interface Cell {
  row: number;
  seat?: number;
}

/** One game on a pad. The entries are in the order in which they were first made. */
export interface PadGame<Entry extends Cell = Cell> {
  names: string[];
  variant: string;
  /** 0 is the full game. */
  rounds: number;
  entries: Entry[];
}

export interface PadResult {
  scores: number[];
  /** Absent until every entry is made. */
  places?: number[];
  /** Who plays or deals next. */
  turn?: number;
}

export const sameCell = (a: Cell, b: Cell): boolean => a.row === b.row && a.seat === b.seat;

export const entryAt = <Entry extends Cell>(entries: readonly Entry[], cell: Cell): Entry | undefined =>
  entries.find((entry) => sameCell(entry, cell));

/** A correction keeps its place in the order. Without an entry, the cell is cleared. */
export function withEntry<Entry extends Cell>(entries: readonly Entry[], cell: Cell, entry?: Entry): Entry[] {
  if (!entry) return entries.filter((old) => !sameCell(old, cell));
  return entryAt(entries, cell) ? entries.map((old) => (sameCell(old, cell) ? entry : old)) : [...entries, entry];
}

/** A whole number of 0 or more, also in the wide digits of East Asian keyboards. */
export function readCount(typed: string): number | undefined {
  const text = typed.normalize('NFKC').trim();
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}
