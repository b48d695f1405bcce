import { heapOf, tappable } from './faults.js';
import { expect, test } from './fixtures.js';
import { finish, playOn, playUntilRoll } from './player.js';

/** Each runs in the page of a peer that the table has admitted, with its channel to the host. */
const ABUSES = [
  ['random bytes', 'made no sense', (send) => send(crypto.getRandomValues(new Uint8Array(1000)))],
  ['null', 'made no sense', (send, bytes) => send(bytes('null'))],
  ['deep nesting', 'made no sense', (send, bytes) => send(bytes('['.repeat(30_000) + ']'.repeat(30_000)))],
  // Chromium neither sends nor takes more than 256 KiB at once.
  ['10 MB', 'too large', (send) => Array.from({ length: 40 }, () => send(new Uint8Array(250_000)))],
  [
    '10,000 messages a second',
    'too many messages',
    (send, bytes) => setInterval(() => Array.from({ length: 500 }, () => send(bytes('{"t":"chat","text":"hi"}'))), 50),
  ],
];

test('peers that send nonsense, too much or too often are dropped; memory stays flat and the others play on', async ({
  lobby,
  person,
}) => {
  const players = await lobby('consulto', 2);
  const [host] = players;
  await host.start();
  await playUntilRoll(players, host);
  const before = await heapOf(host);
  for (const [name, reason, abuse] of ABUSES) {
    const peer = await person({ init: tappable() });
    await peer.page.goto(host.invite);
    await peer.expectRole('following');
    await peer.page.evaluate(
      `void (${abuse})((data) => channels.forEach((channel) => channel.readyState === 'open' && channel.send(data)), (text) => new TextEncoder().encode(text))`,
    );
    await expect(peer.the('error'), name).toContainText(reason);
    await expect(host.the('toasts'), name).toContainText(reason);
    await peer.page.close();
  }
  expect((await heapOf(host)) - before).toBeLessThan(1_000_000);
  await playOn(players);
});

test('the host removes a watcher, and with consent a player, whose seat a bot takes', async ({ lobby, person }) => {
  const [host, stays, goes] = await lobby('consulto', 3);
  await host.start();
  const watcher = await person({ preferences: { name: 'Di' } });
  await watcher.page.goto(host.invite);
  const panel = await host.openPanel('people');
  for (const other of [watcher, goes]) {
    await panel.getByText(`Remove ${other.name}`).click();
    await panel.locator('details[open]').getByTestId('remove').click();
    if (other === goes) await stays.the('remove').click();
    await expect(other.the('error')).toContainText('removed you');
  }
  await host.closePanel();
  expect(await playOn([host, stays])).toHaveLength(3);
});

/** Runs in a page. Its storage is full while `sessionStorage.full` is set. */
function limit() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...values) {
    if (sessionStorage.full) throw new DOMException('Full', 'QuotaExceededError');
    return put.apply(this, values);
  };
}
const setFull = ({ page }, isFull) => page.evaluate((full) => (sessionStorage.full = full), isFull ? 'yes' : '');

test('with storage missing or full, the game plays and says what will not be kept', async ({ lobby, server }) => {
  const refuse = () => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
  };
  const players = await lobby('consulto', 2, (seat) => ({ init: seat ? limit : refuse }));
  const [host, guest] = players;
  await expect(host.the('notice')).toContainText('keeps no data');
  await setFull(guest, true);
  await host.start();
  await expect(guest.the('notice')).toContainText('storage is full');
  await playOn(players);
  expect(await host.save()).toEqual(await guest.save());

  await setFull(guest, false);
  await playOn(players);
  const totals = await guest.totals();
  await host.page.close();
  await guest.page.goto(server.url);
  await guest.the('resume').click();
  await expect(guest.the('total')).toHaveText(totals);
});

test('a guest and a host keep their seats through a reload while storage is still full', async ({ lobby }) => {
  const players = await lobby('consulto', 3, () => ({ init: limit }));
  const [host, guest] = players;
  await host.start();
  for (const player of [guest, host]) {
    await setFull(player, true);
    await playOn(players);
    await player.page.reload();
    await expect(player.the('notice').filter({ hasText: 'storage is full' })).toBeVisible();
    await playOn(players);
    await setFull(player, false);
    await playOn(players);
  }
  for (const { page } of players) await page.reload();
  await playOn(players);
  expect(await host.save()).toEqual(await guest.save());
});

test('a damaged log is made whole by the others, and a worker that dies is restarted', async ({ lobby }) => {
  const players = await lobby('nokosu', 3);
  const [host, guest] = players;
  await host.start(1);
  await guest.expectPhase('draft');
  await expect.poll(async () => (await host.hand()).length).toBe(9);
  const hand = await host.hand();
  await host.page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await result(indexedDB.open('dicelink'))).transaction('batches', 'readwrite').objectStore('batches');
    await result(store.put('junk', (await result(store.getAllKeys())).at(-4)));
  });
  await host.page.reload();
  await expect(host.the('notice')).toContainText('was damaged');
  await expect.poll(() => host.hand()).toEqual(hand);
  const workers = guest.page.workers();
  expect(workers).toHaveLength(2);
  for (const worker of workers) await worker.evaluate(() => void setTimeout(() => self.close()));
  await finish(players);
  expect(guest.page.workers().filter((worker) => workers.includes(worker))).toEqual([]);
});
