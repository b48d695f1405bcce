// While IndexedDB refuses a table's writes, its few vital notes wait in localStorage, which has a quota of its own.
import type { Notes } from '../log/table-store.ts';

/** `owner` is that of the row which they belong to. */
type Stopgap = Partial<Notes> & { owner?: string };

const keyOf = (table: string): string => `dicelink.stopgap.${table}`;

/** Without notes, it removes them. */
export function keepStopgap(table: string, notes?: Stopgap): void {
  try {
    if (notes) localStorage.setItem(keyOf(table), JSON.stringify(notes));
    else localStorage.removeItem(keyOf(table));
  } catch {
    // The player has been told that nothing will be kept.
  }
}

export function stopgapOf(table: string): Stopgap | undefined {
  try {
    return JSON.parse(localStorage.getItem(keyOf(table))!) as Stopgap;
  } catch {
    return undefined;
  }
}
