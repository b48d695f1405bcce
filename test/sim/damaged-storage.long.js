// A device reloads and finds its storage damaged or unreadable, and an altered device knows it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { StorageError } from '../../src/log/table-store.ts';
import { Cheater } from '../../testing/cheater.ts';
import { assertOneHistory, badge, idle, keptBy } from './storage-faults.js';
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
    const table = new SimTable(3, 2);
    const [honest, guest] = table.devices;
    new Cheater(table, guest);
    await table.start('consulto', {}, 2, 6000);
    await table.until(() => honest.view.state.rollCount > 2);
    idle(table, true);
    await table.world.run(3000);
    const early = [...guest.store.rows];
    idle(table, false);
    await table.until(() => honest.view.state.rollCount > 5);
    idle(table, true);
    await table.world.run(3000);
    const kept = keptBy(guest);
    for (const device of table.devices) table.kill(device, true);
    FAULTS[fault](honest);
    guest.store.rows = early;
    for (const device of table.devices) table.boot(device);
    await table.world.run(15_000);
    await assertOneHistory(table, honest, kept);
  });

// `claim` in src/store/database.ts gives the seed alone for a row that fails its schema.
for (const isDamaged of [false, true])
  test(`a served roll is not called off under Fair dice (notes ${isDamaged ? 'damaged' : 'intact'})`, async () => {
    const table = new SimTable(1, 2);
    const [host, honest] = table.devices;
    const cheater = new Cheater(table, host);
    await table.start('consulto', {}, 2, 6000);
    const state = () => host.view.state;
    await table.until(
      () => state().rolls.length > 2 && state().play.matches({ roll: 'ready' }) && due(state()).seat === 0,
    );
    idle(table, true);
    await table.world.run(3000);
    const bait = await cheater.fork();
    const own = bait.state.devices[bait.me].chain;
    const link = await cheater.vault.link(own.salt, own.used);
    cheater.incoming.add((m) => !['roll', 'link'].includes(m.t) && m);
    cheater.received = [];
    cheater.send({
      t: 'roll',
      entry: await bait.sign({ type: 'move', seat: 0, move: { type: 'ROLL', keep: [] }, link }),
    });
    await table.until(() => cheater.received.some(({ t }) => t === 'link'), 3000);
    table.kill(honest, true);
    if (isDamaged) honest.store.notes = { seed: honest.store.notes.seed, hasGaps: true };
    await table.world.run(500);
    table.boot(honest);
    await table.world.run(6000);
    const next = await cheater.fork();
    // The host has seen the dice, and asks for others.
    assert.ok(await next.commit());
    assert.ok(await next.add(await next.move(() => ({ type: 'ROLL', keep: [] }))));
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
    const early = [...guest.store.rows];
    table.boot(first);
    idle(table, false);
    await table.until(() => honest.view.state.rollCount > 8);
    idle(table, true);
    await table.world.run(3000);
    const kept = keptBy(guest);
    for (const device of table.devices) table.kill(device, true);
    if (isDamaged)
      honest.store.rows[honest.store.rows.findLastIndex(({ from }) => from < row)] = {
        junk: true,
        from: row - 1,
        lines: [],
      };
    guest.store.rows = early;
    for (const device of [honest, guest]) table.boot(device);
    await table.world.run(30_000);
    await assertOneHistory(table, honest, kept);
  });
