// A device notes that it was shut out only if it heard the table meanwhile. A watcher is not the table.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { badge, idle } from './storage-faults.js';
import { SimTable } from './table.js';

for (const claims of [false, true])
  test(`a player who hears only a watcher ${claims ? 'that claims a seat ' : ''}blames nobody for being away`, async () => {
    const table = Object.assign(new SimTable(3, 3), { thinking: 1500 });
    const [host, guest, cutOff] = table.devices;
    await table.start('consulto', {}, 4, 3000);
    const watcher = table.addWatcher();
    await table.until(() => watcher.view.state);
    if (claims) watcher.session.ask({ type: 'claim', key: watcher.key, name: 'Di', seat: 3 });
    idle(table, true);
    await table.world.run(9000);
    assert.equal(watcher.view.me >= 0, claims);
    table.world.cuts.push([cutOff, host], [cutOff, guest]);
    await table.world.run(8000);
    idle(table, false);
    await table.world.run(12_000);
    assert.deepEqual([badge(cutOff), cutOff.view.own.doubts], ['partial', []]);
  });
