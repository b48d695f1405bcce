// A device reloads and finds its storage damaged or unreadable, and an altered device knows it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { StorageError } from '../../src/log/table-store.ts';
import { Cheater } from '../../testing/cheater.ts';
import { ROLL, assertNoSecondSeal, atHostsRoll, badge, drawLinkOut, idle, withHonestHost } from './storage-faults.js';
import { SimTable } from './table.js';

const FAULTS = {
  'no fault'() {},
  'first batch damaged': ({ store }) => (store.rows[0] = { junk: true }),
  'last batch damaged': ({ store }) => (store.rows[store.rows.length - 1] = { junk: true }),
  'one failed read of the log'({ store }) {
    const { batches } = store;
    store.batches = async () => {
      store.batches = batches;
      throw new StorageError('missing');
    };
  },
};

for (const fault of ['no fault', 'first batch damaged', 'one failed read of the log'])
  test(`a game is not begun again under Fair dice (${fault})`, async () => {
    const table = new SimTable(2, 2);
    const [host, honest] = table.devices;
    const cheater = new Cheater(table, host);
    await table.start('consulto', {}, 2, 6000);
    await table.until(() => honest.view.state.rollCount > 12);
    idle(table, true);
    await table.world.run(2000);
    const shown = honest.view.state.rollCount;
    const early = await cheater.fork(cheater.lines.findIndex(({ entry }) => entry.type === 'start'));
    table.kill(honest, true);
    FAULTS[fault](honest);
    await table.world.run(500);
    assert.ok(await early.commit());
    await early.adopt();
    table.boot(honest);
    await table.world.run(15_000);
    const isBack = honest.view.state.rollCount < shown;
    // By now the honest device has committed afresh in the lobby.
    if (isBack) host.session.ask({ type: 'start' });
    await table.until(() => honest.view.state.play);
    idle(table, false);
    if (isBack) assert.ok(await table.finish());
    assert.ok(!isBack || badge(honest) !== 'fair', `${shown} shown rolls are gone under Fair dice`);
  });

for (const fault of Object.keys(FAULTS))
  test(`no record proves a foul of an honest host (${fault})`, async () => {
    const { table, honest, guest } = await withHonestHost();
    await assertNoSecondSeal(table, honest, guest, { rolls: 5, whileDown: () => FAULTS[fault](honest) });
  });

// `claim` in src/store/database.ts gives the seed alone for a row that fails its schema.
for (const isDamaged of [false, true])
  test(`a served roll is not called off under Fair dice (notes ${isDamaged ? 'damaged' : 'intact'})`, async () => {
    const { table, honest, cheater } = await atHostsRoll(1);
    await drawLinkOut(table, cheater);
    table.kill(honest, true);
    if (isDamaged) honest.store.notes = { seed: honest.store.notes.seed, hasGaps: true };
    await table.world.run(500);
    table.boot(honest);
    await table.world.run(6000);
    const next = await cheater.fork();
    // The host has seen the dice, and asks for others.
    assert.ok(await next.commit());
    assert.ok(await next.add(await next.move(() => ROLL)));
    cheater.incoming.clear();
    await next.adopt();
    await table.world.run(5000);
    idle(table, false);
    assert.ok(await table.finish());
    assert.notEqual(badge(honest), 'fair');
  });

for (const isDamaged of [false, true])
  test(`no record proves a foul of an elected honest host (a batch before its election ${isDamaged ? 'damaged' : 'intact'})`, async () => {
    const table = new SimTable(3, 3);
    const [first] = table.devices;
    await table.start('consulto', {}, 3, 6000);
    await table.until(() => first.view.state.rollCount > 2);
    idle(table, true);
    await table.world.run(3000);
    const row = first.view.state.length;
    table.kill(first, true);
    await table.until(() => table.devices.slice(1).some(({ view }) => view.role === 'hosting'));
    const honest = table.devices.slice(1).find(({ view }) => view.role === 'hosting');
    const guest = table.devices.slice(1).find((each) => each !== honest);
    new Cheater(table, guest);
    await table.world.run(8000);
    table.boot(first);
    const whileDown = () => {
      const { rows } = honest.store;
      if (isDamaged) rows[rows.findLastIndex(({ from }) => from < row)] = { junk: true, from: row - 1, lines: [] };
    };
    await assertNoSecondSeal(table, honest, guest, { rolls: 8, whileDown, wait: 30_000 });
  });
