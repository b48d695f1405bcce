import type { Line } from '../src/log/branch.ts';
import type { Batch } from '../src/log/ledger.ts';
import { StorageError, vitalNotes, type Change, type Notes, type TableStore } from '../src/log/table-store.ts';

export interface MemoryStore extends TableStore {
  notes: Partial<Notes>;
  rows: Batch[];
  isFull?: boolean;
}

/** Storage that outlives a simulated reload, and nothing more. */
export function memoryStore(): MemoryStore {
  const unwritten: Change[] = [];
  const store: MemoryStore = {
    notes: {},
    rows: [],
    async claim() {
      for (const { notes } of unwritten.splice(0)) Object.assign(store.notes, vitalNotes({ ...store.notes, ...notes }));
      return { ...store.notes };
    },
    batches: async () => [...store.rows],
    async write(change) {
      unwritten.push(change);
      if (store.isFull) throw new StorageError('full');
      for (const { notes, batch } of unwritten.splice(0)) {
        Object.assign(store.notes, notes);
        if (!batch) continue;
        while ((store.rows.at(-1)?.from ?? -1) >= batch.from) store.rows.pop();
        store.rows.push(batch);
      }
    },
  };
  return store;
}

export function linesOf({ rows }: MemoryStore): Line[] {
  const lines: Line[] = [];
  for (const batch of rows) lines.splice(batch.from, Infinity, ...batch.lines);
  return lines;
}
