import { expect } from '@playwright/test';

/** Runs in the page. */
async function put({ id, row, batches }) {
  const db = await new Promise(
    (resolve) => (indexedDB.open('dicelink').onsuccess = ({ target }) => resolve(target.result)),
  );
  const transaction = db.transaction(['tables', 'batches'], 'readwrite');
  transaction.objectStore('tables').put(JSON.parse(row), id);
  for (const batch of JSON.parse(batches)) transaction.objectStore('batches').put(batch, [id, batch.from]);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  db.close();
}

/** Puts a table into the storage of a page that shows the home screen. */
export async function putTable(page, id, row, batches) {
  // The app makes the database when it first looks for saved tables.
  await expect.poll(() => page.evaluate(() => indexedDB.databases())).toHaveLength(1);
  await page.evaluate(put, { id, row: JSON.stringify(row), batches: JSON.stringify(batches) });
}
