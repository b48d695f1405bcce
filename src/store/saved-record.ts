import type { Keyring } from '../fair/keyring.ts';
import type { Line } from '../log/branch.ts';
import type { Batch } from '../log/ledger.ts';
import { NO_NOTES } from '../log/table-store.ts';
import { writeRecord } from '../log/record-writer.ts';
import { tableStore } from './database.ts';
import { storedNotes } from './saved-tables.ts';

/** A stored table as a file. The replay checks every entry, so a damaged table is reported there. */
export async function savedRecord(id: string, keyring: Keyring): Promise<Blob> {
  try {
    const [batches, { seed, summary, own = NO_NOTES }] = await Promise.all([
      tableStore(id).batches() as Promise<Batch[]>,
      storedNotes(id),
    ]);
    const lines: Line[] = [];
    for (const batch of batches) lines.splice(batch.from, Infinity, ...batch.lines);
    const entries = lines.map(({ entry }) => entry);
    if (own.doubts.length) await keyring.open(id, seed);
    const saver = { ...own, keyring, device: summary?.device ?? -1 };
    return new Blob([await writeRecord(entries, batches[batches.length - 1].seal, saver)]);
  } catch {
    return new Blob();
  }
}
