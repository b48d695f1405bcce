// WebKit keeps a page that has been left in its cache, with the locks of its open transactions, and every other page
// then waits for good. So a page gives those up as it goes, and begins no more until it is back.
import type { IDBPDatabase, IDBPTransaction } from 'idb';

const open = new Set<Pick<IDBTransaction, 'abort'>>();
let away: Promise<unknown> | undefined;

function leave(): void {
  away = new Promise((resolve) => addEventListener('pageshow', resolve, { once: true }));
  for (const transaction of open) {
    try {
      transaction.abort();
    } catch {
      // It is already being committed.
    }
  }
}

export async function begin<Mode extends IDBTransactionMode>(
  db: IDBPDatabase,
  mode: Mode,
): Promise<IDBPTransaction<unknown, string[], Mode>> {
  addEventListener('pagehide', leave);
  await away;
  const transaction = db.transaction([...db.objectStoreNames], mode, { durability: 'relaxed' });
  const forget = (): void => void open.delete(transaction);
  open.add(transaction);
  transaction.done.then(forget, forget);
  return transaction;
}
