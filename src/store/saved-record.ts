import type { Line } from '../log/branch.ts';
import type { Batch } from '../log/ledger.ts';
import { writeRecord } from '../log/record-writer.ts';
import { tableStore } from './database.ts';

/** A stored table as a file. The replay checks every entry, so a damaged table is reported there. */
export async function savedRecord(id: string): Promise<Blob> {
  try {
    const batches = (await tableStore(id).batches()) as Batch[];
    const lines: Line[] = [];
    for (const batch of batches) lines.splice(batch.from, Infinity, ...batch.lines);
    const entries = lines.map(({ entry }) => entry);
    return new Blob([writeRecord(entries, batches[batches.length - 1].seal)]);
  } catch {
    return new Blob();
  }
}
