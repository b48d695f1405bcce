// Small messages that each make work, as fast as the limit allows. `npm run bench -- flood` shows what they cost.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bytesOf } from '../../src/log/pages.ts';
import { range } from '../../src/util/lists.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

const SECONDS = 5;

/** A game with a log of two pages, and altered watchers. */
async function watched(count) {
  const table = Object.assign(new SimTable(4, 3), { hasty: false });
  await table.start('consulto', {}, 3, 6000);
  await table.until(() => table.views[0].state.length > 200);
  for (const each of table.devices) each.idle = true;
  const watchers = range(count).map(() => new Cheater(table, table.addWatcher()));
  await table.until(() => watchers.every(({ view }) => view.state));
  await table.world.run(6000);
  return { table, host: table.devices[0], watchers };
}

function flood(senders, to, messageOf) {
  for (const sender of senders)
    for (const beat of range(SECONDS * 200)) sender.after(beat * 5, () => sender.send(messageOf(beat), [to]));
}

const pull = () => ({ t: 'pull', probes: [] });

for (const who of ['all watchers together', 'a player'])
  test(`${who} can draw pages at 500 kB a second, and no faster`, async () => {
    const { table, host, watchers } = await watched(4);
    let bytes = 0;
    host.rewrite = (message) => (message.t === 'page' ? void (bytes += bytesOf(message)) : message);
    flood(who === 'a player' ? [new Cheater(table, table.devices[1])] : watchers, host, pull);
    await table.world.run(SECONDS * 1000);
    assert.ok(bytes > 500_000 * SECONDS && bytes < 500_000 * (SECONDS + 1.5), `${bytes} bytes`);
  });

test('a newcomer gets the log from a host that all other watchers call for it', async () => {
  const { table, host, watchers } = await watched(15);
  for (const guest of table.devices.slice(1, 3)) guest.rewrite = (message) => message.t !== 'page' && message;
  for (const watcher of watchers) watcher.incoming.add((message) => message.t !== 'page' && message);
  for (const start of range(3)) watchers[0].after(start * SECONDS * 1000, () => flood(watchers, host, pull));
  await table.world.run(2000);
  const newcomer = table.addWatcher();
  await table.until(() => newcomer.view.state?.head === host.view.state.head, 10_000);
});

for (const [what, messageOf] of Object.entries({
  statuses: (promise) => ({ t: 'status', term: 0, length: 0, head: 'A'.repeat(43), promise, duty: 'none', misses: [] }),
  selections: (step) => ({ t: 'gesture', step, marked: [] }),
}))
  test(`few of a watcher's ${what} make the host look at its table again`, async () => {
    const { table, host, watchers } = await watched(1);
    const views = new Set();
    flood(watchers, host, messageOf);
    await table.world.run(SECONDS * 1000, () => void views.add(host.view));
    assert.ok(views.size < 130, `${views.size} views`);
  });
