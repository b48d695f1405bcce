import type { Line } from '../src/log/branch.ts';
import type { Batch } from '../src/log/ledger.ts';
import type { Notes, TableStore } from '../src/log/table-store.ts';

export interface MemoryStore extends TableStore {
  notes: Partial<Notes>;
  rows: Batch[];
}

/** Storage that outlives a simulated reload, and nothing more. */
export function memoryStore(): MemoryStore {
  const store: MemoryStore = {
    notes: {},
    rows: [],
    claim: async () => ({ ...store.notes }),
    batches: async () => [...store.rows],
    async write({ notes, batch }) {
      Object.assign(store.notes, notes);
      if (!batch) return;
      while ((store.rows.at(-1)?.from ?? -1) >= batch.from) store.rows.pop();
      store.rows.push(batch);
    },
  };
  return store;
}

export function linesOf({ rows }: MemoryStore): Line[] {
  const lines: Line[] = [];
  for (const batch of rows) lines.splice(batch.from, Infinity, ...batch.lines);
  return lines;
}
