// Looking at and deleting stored tables, without opening one.
import type { IDBPDatabase } from 'idb';
import type { Notes, Summary } from '../log/table-store.ts';
import { batchesOf, faultOf, withDatabase, type Row } from './database.ts';
import { keepStopgap } from './stopgap.ts';
import { begin } from './transactions.ts';

const rowsOf = async (db: IDBPDatabase) => (await begin(db, 'readonly')).objectStore('tables');

export type SavedTable = { id: string } & (
  { invite: string; summary: Summary; updated: number } | { fault: 'corrupt' | 'newer' }
);

/** A table's notes, without taking it over. */
export const storedNotes = (id: string): Promise<Partial<Notes>> =>
  withDatabase(async (db) => {
    const row = (await (await rowsOf(db)).get(id)) as Row;
    return faultOf(row) ? {} : row;
  });

/** Newest first. A table that cannot be read is listed as such. */
export const savedTables = (): Promise<SavedTable[]> =>
  withDatabase(async (db) => {
    const read = async (id: string): Promise<SavedTable[]> => {
      const row = (await (await rowsOf(db)).get(id).catch(() => null)) as Row;
      const fault = faultOf(row);
      if (fault) return [{ id, fault }];
      return row.invite && row.summary ? [{ id, invite: row.invite, summary: row.summary, updated: row.updated }] : [];
    };
    const tables = (await Promise.all((await (await rowsOf(db)).getAllKeys()).map((id) => read(id as string)))).flat();
    const time = (table: SavedTable): number => ('updated' in table ? table.updated : 0);
    return tables.sort((a, b) => time(b) - time(a));
  });

export const deleteTable = (id: string): Promise<void> =>
  withDatabase(async (db) => {
    const transaction = await begin(db, 'readwrite');
    await Promise.all([
      transaction.objectStore('tables').delete(id),
      transaction.objectStore('batches').delete(batchesOf(id)),
      transaction.done,
    ]);
    keepStopgap(id);
  });
