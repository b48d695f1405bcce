// Goodbyes and crowds that would keep a seated, honest device from its table.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createVault } from '../../src/fair/vault.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { deviceOf, weight } from '../../src/log/state.ts';
import { Mesh } from '../../src/net/mesh.ts';
import { Cheater } from '../../testing/cheater.ts';
import { keepStale } from './stale-guest.js';
import { SimTable } from './table.js';

/** A watcher that keeps calling one player, proves the invite, and says goodbye. */
async function doorman(table, target, why, hear = () => {}) {
  const node = { device: {} };
  const clock = table.world.clock(node);
  const vault = createVault(table.suite, table.bytes);
  const { key } = await vault.open(target.view.state.table);
  const nothing = () => {};
  const events = Object.fromEntries(
    ['offended', 'dismissed', 'signOfLife', 'message', 'admitted', 'changed'].map((name) => [name, nothing]),
  );
  const mesh = new Mesh(
    table.world.network(node),
    { secret: table.invite.secret, run: table.bytes(32), vault },
    clock,
    { ...events, message: hear, screen: () => why },
  );
  mesh.identify(key);
  mesh.open();
  const call = () => (mesh.reach([], false), mesh.reach([target.key], true), clock.setTimeout(call, 250));
  call();
  return mesh;
}

/** The simulation restores a log in no time, and a browser does not. */
function restoreSlowly(table, delay) {
  table.alter = (services) => {
    let isFirst = !!delay;
    services.breathe = () =>
      isFirst ? ((isFirst = false), new Promise((go) => services.clock.setTimeout(go, delay))) : undefined;
  };
}

for (const [who, index] of [
  ['guest', 1],
  ['host', 0],
])
  for (const restoring of [217, 650])
    test(`a seated ${who} that reloads keeps its table: log restored in ${restoring} ms, a watcher says goodbye`, async () => {
      const table = Object.assign(new SimTable(1, 3), { thinking: 1500 });
      table.world.delay = 20;
      await table.start('consulto', {}, 3, 6000);
      await table.until(() => table.views[0].state.rollCount > 3);
      const victim = table.devices[index];
      await doorman(table, victim, 'crowded');
      await table.world.run(3000);
      assert.equal(victim.view.ending, undefined, 'an open table ignores the goodbye');

      restoreSlowly(table, restoring);
      const endings = [];
      for (let tries = 0; tries < 8; tries++) {
        table.kill(victim, true);
        await table.world.run(300 + 31 * tries);
        table.boot(victim);
        await table.world.run(6000);
        endings.push(victim.session.view.ending?.why ?? 'in');
      }
      assert.deepEqual(
        endings.filter((each) => each !== 'in'),
        [],
      );
    });

for (const crowd of [LIMITS.watchers - 1, LIMITS.watchers])
  test(`a host with ${crowd} watchers of its own cannot keep one player from the others`, async (t) => {
    const table = new SimTable(1, 3);
    table.world.delay = 20;
    const [host, stale, late] = table.devices;
    const cheater = new Cheater(table, host);
    table.boot(host, { name: 'Pip', settings: table.settingsFor('consulto', { timer: 15 }), online: true });
    table.boot(stale);
    await table.until(() => stale.view.state?.seats.length === 2);
    await table.world.run(6000);

    // Its watchers sit on the honest player's line alone, and never learn more than that player knows.
    cheater.incoming.add((message) => !['relay', 'relayed'].includes(message.t) && message);
    for (let left = crowd; left--;) {
      const watcher = table.addDevice({ watches: true });
      table.world.cuts.push([watcher, host], [watcher, late]);
      new Cheater(table, watcher).outgoing.add((message) => message.t !== 'relay' && message);
      table.boot(watcher);
    }
    await table.until(() => stale.view.watchers.length === crowd);

    cheater.incoming.add((message, from) => from !== stale && message);
    keepStale(cheater, stale, t);
    table.boot(late);
    await table.until(() => late.view.me >= 0);
    await table.world.run(10_000);
    host.session.ask({ type: 'start' });
    await table.world.run(120_000);
    const { state } = late.view;
    const number = deviceOf(state, stale.key);
    assert.ok(weight(state, number) && !state.devices[number].away, 'an honest device is replaced');
  });

for (const isCalled of [false, true])
  test(`a seated guest whose stored log is gone gets back in, ${isCalled ? 'a watcher says goodbye' : 'no watcher'}`, async () => {
    const table = Object.assign(new SimTable(1, 3), { thinking: 1500 });
    await table.start('consulto', {}, 3, 6000);
    const victim = table.devices[1];
    if (isCalled) await doorman(table, victim, 'locked');
    await table.world.run(3000);
    table.kill(victim, true);
    victim.store.rows = [];
    await table.world.run(300);
    table.boot(victim);
    await table.world.run(10_000);
    assert.equal(victim.session.view.ending, undefined);
    assert.ok(victim.session.view.state.play);
  });

for (const restoring of [0, 650])
  test(`a stranger hears nothing at a locked table when a player reloads in ${restoring} ms`, async () => {
    const table = Object.assign(new SimTable(1, 3), { thinking: 1500 });
    table.world.delay = 20;
    await table.start('consulto', {}, 3, 6000);
    const [host, guest] = table.devices;
    host.session.ask({ type: 'door', locked: true });
    await table.until(() => guest.view.state.locked);
    const pages = [];
    const mesh = await doorman(table, guest, undefined, (_, message) => message.t === 'page' && pages.push(message));
    const pull = async () => (mesh.broadcast({ t: 'pull', probes: [] }), table.world.run(1000));
    for (let left = 6; left--;) await pull();
    assert.equal(pages.length, 0);
    restoreSlowly(table, restoring);
    table.kill(guest, true);
    await table.world.run(300);
    table.boot(guest);
    for (let left = 10; left--;) await pull();
    assert.equal(pages.length, 0, 'the stranger was sent the log');
  });
