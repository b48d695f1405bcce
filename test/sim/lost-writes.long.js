// A device whose storage is full plays on. After a reload its stored log is old, and an altered device knows it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rollDice } from '../../src/fair/dice.ts';
import { ROLL, assertNoSecondSeal, atHostsRoll, badge, drawLinkOut, idle, withHonestHost } from './storage-faults.js';
import { SimTable } from './table.js';

function fillStorage({ store }) {
  store.isFull = true;
  return () => (store.isFull = false);
}

for (const isFull of [false, true]) {
  const how = isFull ? 'storage is full' : 'storage works';

  test(`a roll is not chosen under Fair dice across a reload (${how})`, async () => {
    const { table, honest, cheater } = await atHostsRoll(1);
    const mend = isFull ? fillStorage(honest) : () => {};

    const { rollCount, table: id } = cheater.view.state;
    const known = await drawLinkOut(table, cheater);
    table.kill(honest, true);
    mend();
    await table.world.run(500);

    // While the page reloads, the host looks for a chain of its own that gives five of a kind.
    let chain, wanted, first;
    do {
      chain = await cheater.vault.commitChain();
      first = await cheater.vault.link(chain.salt, 0);
      wanted = rollDice(id, rollCount, [first, known], [6, 6, 6, 6, 6]);
    } while (new Set(wanted).size > 1);
    const chosen = await cheater.fork();
    assert.ok(await chosen.add({ type: 'commit', ...chain }));
    assert.ok(await chosen.add({ type: 'move', seat: 0, move: ROLL, link: first }));
    cheater.incoming.clear();
    await chosen.adopt();
    table.boot(honest);
    await table.until(() => honest.view.state?.rollCount > rollCount);
    await table.world.run(5000);
    assert.deepEqual(honest.view.state.rolls.find(({ number }) => number === rollCount).values, wanted);
    idle(table, false);
    assert.ok(await table.finish());
    assert.notEqual(badge(honest), 'fair', `the host chose ${wanted}`);
  });

  test(`shown rolls are not taken back under Fair dice across a reload (${how})`, async () => {
    const { table, honest, cheater } = await atHostsRoll(2);
    const mend = isFull ? fillStorage(honest) : () => {};
    const early = await cheater.fork();
    const { rollCount } = early.state;
    idle(table, false);
    await table.until(() => honest.view.state.rollCount > rollCount + 10);
    idle(table, true);
    await table.world.run(2000);
    const shown = honest.view.state.rollCount;
    table.kill(honest, true);
    mend();
    await table.world.run(500);
    assert.ok(await early.commit());
    await early.adopt();
    table.boot(honest);
    await table.world.run(15_000);
    const isBack = honest.view.state.rollCount < shown;
    assert.ok(
      !isBack || badge(honest) !== 'fair',
      `${shown - honest.view.state.rollCount} shown rolls are gone under Fair dice`,
    );
  });

  test(`an honest host is not led to prove a foul against itself (${how})`, async () => {
    const { table, honest, guest } = await withHonestHost();
    const mend = isFull ? fillStorage(honest) : () => {};
    await assertNoSecondSeal(table, honest, guest, { rolls: 5, whileDown: mend });
  });
}

for (const [count, index] of [
  [1, 0],
  [2, 0],
  [2, 1],
  [4, 0],
  [4, 2],
])
  test(`an honest table of ${count} ends unmarked after device ${index} has lost its writes`, async () => {
    const table = new SimTable(4, count);
    const device = table.devices[index];
    await table.start('consulto', {}, count, 6000);
    await table.until(() => device.view.state.rollCount > 2);
    const mend = fillStorage(device);
    await table.until(() => device.view.state.rollCount > 8);
    const { write } = device.store;
    // The page goes while its link is out.
    device.store.write = (change) => {
      if (change.notes?.own?.served) {
        device.store.write = write;
        table.kill(device, true);
      }
      return write(change);
    };
    await table.until(() => device.store.write === write);
    mend();
    table.boot(device);
    assert.ok(await table.finish());
    const expected = (each) => (count === 1 ? 'local' : each === device ? 'partial' : 'fair');
    assert.deepEqual(table.devices.map(badge), table.devices.map(expected));
  });

for (const [how, delay, isFull, faults] of [
  ['still full, and says so before the log is restored', 0, true, ['full']],
  ['still full, and says so after the log is restored', 100, true, ['full']],
  ['no longer full', 0, false, ['corrupt']],
])
  test(`a reload names one cause where storage is ${how}`, async () => {
    const { table, honest } = await withHonestHost();
    const { store } = honest;
    fillStorage(honest);
    const { rollCount } = honest.view.state;
    idle(table, false);
    await table.until(() => honest.view.state.rollCount > rollCount + 2);
    table.kill(honest, true);
    const { write } = store;
    const wait = () => new Promise((resolve) => table.world.at(table.world.now + delay, resolve));
    if (delay) store.write = (change) => wait().then(() => write(change));
    store.isFull = isFull;
    table.boot(honest);
    await table.world.run(2000);
    assert.deepEqual(
      honest.view.notices.flatMap(({ fault }) => fault ?? []),
      faults,
    );
  });
