// Saved tables in IndexedDB: one row of notes for each, and its log in batches.
import { openDB, type IDBPDatabase } from 'idb';
import * as v from 'valibot';
import { randomText } from '../fair/digest.ts';
import { Bytes32, Term } from '../log/entry.ts';
import { StorageError, vitalNotes, type Change, type Notes, type TableStore } from '../log/table-store.ts';
import { Queue } from '../util/queue.ts';
import { keepStopgap, stopgapOf } from './stopgap.ts';
import { begin } from './transactions.ts';

export const STORE_VERSION = 2;
const STORES = ['tables', 'batches'];
const OPEN_TIMEOUT = 3000;
const RETRY = 5000;
/** The home page shows minutes, so a move need not rewrite its table's row. */
const TIME_STEP = 30_000;

const RowSchema = v.object({
  seed: v.optional(Bytes32),
  invite: v.optional(v.string()),
  online: v.optional(v.boolean()),
  promise: v.optional(Term),
  closedTerms: v.optional(v.array(Term)),
  sealedTerms: v.optional(v.array(Term)),
  own: v.optional(
    v.object({
      chains: v.array(v.tuple([v.string(), v.number()])),
      served: v.optional(v.object({ request: v.string(), entry: v.object({ at: v.number() }) })),
      reviewed: v.number(),
      forgotten: v.number(),
      doubts: v.array(v.object({ id: v.number(), against: v.array(v.number()) })),
      proofs: v.array(v.object({ key: v.string() })),
    }),
  ),
  pending: v.optional(
    v.object({ entry: v.object({ type: v.string(), at: v.number() }), seen: v.string(), game: v.string() }),
  ),
  summary: v.optional(
    v.object({ game: v.string(), names: v.array(v.string()), phase: v.picklist(['lobby', 'playing', 'over']) }),
  ),
  updated: v.number(),
});

export type Row = Partial<Notes> & { version: number; owner: string; updated: number };

let opening: Promise<IDBPDatabase> | undefined;

function database(): Promise<IDBPDatabase> {
  const forget = (): void => void (opening = undefined);
  return (opening ??= new Promise<IDBPDatabase>((resolve, reject) => {
    // Some browsers never answer in private windows.
    const timer = setTimeout(reject, OPEN_TIMEOUT);
    openDB('dicelink', 1, {
      upgrade: (db) => STORES.forEach((name) => db.createObjectStore(name)),
      blocking: (_old, _new, event) => {
        (event.target as IDBDatabase).close();
        forget();
      },
      terminated: forget,
    })
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  }).catch(() => {
    forget();
    throw new StorageError('missing');
  }));
}

export const batchesOf = (id: string, from = 0): IDBKeyRange => IDBKeyRange.bound([id, from], [id, Infinity]);

export const faultOf = (row: Row): 'newer' | 'corrupt' | undefined =>
  row?.version > STORE_VERSION ? 'newer' : v.is(RowSchema, row) ? undefined : 'corrupt';

const isFull = (error: unknown): boolean => (error as Error | null)?.name === 'QuotaExceededError';

/** iOS drops a hidden tab's connection without a word, so a task that fails gets a second try on a new one. */
export async function withDatabase<T>(task: (db: IDBPDatabase) => Promise<T>, tries = 2): Promise<T> {
  const opened = database();
  const db = await opened;
  try {
    return await task(db);
  } catch (error) {
    if (error instanceof StorageError) throw error;
    if (isFull(error)) throw new StorageError('full');
    if (opening === opened) opening = undefined;
    db.close();
    if (tries > 1) return withDatabase(task, tries - 1);
    throw new StorageError('missing');
  }
}

const notesOf = (changes: Change[]): Partial<Notes> => Object.assign({}, ...changes.map(({ notes }) => notes));

export function tableStore(id: string): TableStore {
  const stamp = { version: STORE_VERSION, owner: randomText(12) };
  /** The owner of the row as this tab knows it. Where storage was too full for the claim, the first write makes that. */
  let owner: string | undefined = stamp.owner;
  /** Where the last stored batch starts, once this tab has written one. */
  let lastFrom = Infinity;
  const queue = new Queue();
  /** The changes that storage has yet to take, oldest first. */
  const unwritten: Change[] = [];
  /** Why the table is this tab's no more. */
  let lost: StorageError | undefined;
  let isClaimed = false;
  let retry: ReturnType<typeof setTimeout> | undefined;

  async function writeAll(db: IDBPDatabase): Promise<void> {
    const changes = [...unwritten];
    const notes = { ...notesOf(changes), ...stamp };
    const transaction = await begin(db, 'readwrite');
    const [tables, batches] = STORES.map((name) => transaction.objectStore(name));
    const row = (await tables.get(id)) as Row | undefined;
    if (row?.owner !== owner) {
      unwritten.length = 0;
      throw (lost = new StorageError(row ? 'taken' : 'missing'));
    }
    const isNews =
      JSON.stringify({ ...row, ...notes }) !== JSON.stringify(row) || Math.abs(Date.now() - row!.updated) > TIME_STEP;
    // The transaction fails with any of its requests.
    const ask = (request: Promise<unknown>): void => void request.catch(() => {});
    let from = lastFrom;
    // Until this has ended well, the next write must clear the way.
    lastFrom = Infinity;
    // A claim that had to wait brings the whole row, less any damage.
    if (isNews) ask(tables.put({ ...(owner === stamp.owner && row), ...notes, updated: Date.now() }, id));
    for (const { batch } of changes) {
      if (batch && batch.from <= from) ask(batches.delete(batchesOf(id, batch.from)));
      if (batch) ask(batches.put(batch, [id, (from = batch.from)]));
    }
    transaction.commit?.();
    await transaction.done;
    lastFrom = from;
    owner = stamp.owner;
    unwritten.splice(0, changes.length);
  }

  const flush = (): Promise<void> =>
    queue.run(async () => {
      clearTimeout(retry);
      if (lost) throw lost;
      try {
        if (unwritten.length) await withDatabase(writeAll);
        keepStopgap(id);
      } catch (error) {
        if (isClaimed && !lost) keepStopgap(id, { ...vitalNotes(notesOf(unwritten)), owner });
        throw error;
      } finally {
        if (unwritten.length) retry = setTimeout(() => flush().catch(() => {}), RETRY);
      }
    });

  return {
    claim: () =>
      withDatabase(async (db) => {
        const transaction = await begin(db, 'readwrite');
        const tables = transaction.objectStore('tables');
        const [row, stopgap] = [(await tables.get(id)) as Row | undefined, stopgapOf(id)];
        const stored = row && stopgap?.owner === row.owner ? { ...row, ...stopgap } : row;
        const fault = stored === undefined ? undefined : faultOf(stored);
        if (fault === 'newer') throw new StorageError(fault);
        // The seed is the seat, so it is saved from a damaged row if at all possible.
        const notes: Partial<Row> = fault
          ? { seed: v.is(Bytes32, stored?.seed) ? stored.seed : undefined, hasGaps: true }
          : { ...stored };
        try {
          await Promise.all([tables.put({ updated: Date.now(), ...notes, ...stamp }, id), transaction.done]);
        } catch (error) {
          if (!isFull(error)) throw error;
          // localStorage may have been as full, so the lack of a stopgap proves nothing.
          notes.hasGaps = !!row;
          owner = row?.owner;
          unwritten.push({ notes });
        }
        isClaimed = true;
        return notes;
      }),

    batches: () =>
      withDatabase(async (db) => (await begin(db, 'readonly')).objectStore('batches').getAll(batchesOf(id))),

    write: (change) => (lost || unwritten.push(change), flush()),
  };
}
