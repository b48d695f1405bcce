// Whoever has the invite can work out the players' ids at the broker, and take each as its page reloads.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toBytes } from '../../src/fair/digest.ts';
import { deviceIds, doorIds, privateId, sideDoorIds } from '../../src/net/invite.ts';
import { Mesh } from '../../src/net/mesh.ts';
import { Cheater } from '../../testing/cheater.ts';
import { hearEachOther } from './mid-game.js';
import { idle } from './storage-faults.js';
import { SimTable } from './table.js';

async function started(seed, count, prepare) {
  const table = new SimTable(seed, count);
  prepare?.(table);
  await table.start('consulto', {}, count, 4000);
  idle(table, true);
  await table.world.run(5000);
  return table;
}

/** It takes the private ids that it was told, too. */
async function displace(table, squatter, victims) {
  const { world, invite } = table;
  const ids = [
    ...victims.flatMap(({ key }) => deviceIds(invite.secret, key)),
    ...victims.map(({ store }) => privateId(store.notes.seed, squatter.key)),
    ...doorIds(invite.secret),
    ...sideDoorIds(invite.secret),
  ];
  for (const id of ids) world.network(squatter.node)([id], { broker() {}, connection() {} });
  for (const victim of victims) {
    table.kill(victim, true);
    await world.run(2500);
    table.boot(victim);
    await world.run(20_000);
  }
}

for (const count of [2, 3, 5])
  test(`${count} players whose ids a watcher has taken finish their game unmarked`, async () => {
    const table = await started(1, count);
    const players = [...table.devices];
    const watcher = new Cheater(table, table.addWatcher()).device;
    await table.until(() => watcher.view.state);
    await displace(table, watcher, players);
    assert.ok(hearEachOther(players), table.describe());
    for (const player of players) player.idle = false;
    assert.ok(await table.finish(), table.describe());
    for (const { view } of players) assert.deepEqual([...view.state.marks, ...view.own.doubts], []);
  });

for (const seed of [1, 2, 3])
  for (const [when, absence] of [
    ['later', undefined],
    ['as one returns from a reload', 300],
    ['as one returns after a minute', 60_000],
  ])
    test(`a host that has taken its guests' ids cannot remove them ${when} (${seed})`, async () => {
      const table = await started(seed, 3);
      const [host, ...guests] = table.devices;
      const cheater = new Cheater(table, host);
      cheater.incoming.add((message) => message.t !== 'relay' && message);
      await displace(table, host, guests);
      const numbers = guests.map(({ view }) => view.me);
      if (absence) {
        table.kill(guests[0], true);
        await table.world.run(absence);
        table.boot(guests[0]);
        assert.ok(await table.world.run(4200, () => guests[0].view.state && hearEachOther(guests)));
      }
      const log = await cheater.fork();
      for (const device of numbers) assert.ok(await log.add({ type: 'rule', ruling: 'remove', device, force: true }));
      await log.publish(undefined, 60_000);
      await table.world.run(30_000);
      for (const { view } of guests) {
        assert.ok(!view.ending && !view.state.devices[view.me].removed, table.describe());
        assert.ok(numbers.includes(view.state.host));
      }
    });

test('a seat takes the private ids that it was told to its new device', async () => {
  const table = await started(1, 3);
  const { privateIds } = table.devices[1].store.notes;
  assert.equal(Object.values(privateIds).filter(Boolean).length, 2);
  const others = [table.devices[0], table.devices[2]];
  for (const other of others) table.kill(other, true);
  const { next } = await table.moveSeat(table.devices[1]);
  await table.until(() => next.view.state);
  assert.deepEqual(JSON.stringify(next.store.notes.privateIds), JSON.stringify(privateIds));
});

test('a carrier reads no private id', async () => {
  const carried = [];
  const table = await started(1, 3, ({ world, devices }) => {
    world.cuts = [[devices[0], devices[2]]];
    devices[1].overhear = (message) => (message.frame?.data && carried.push(message.frame.data), message);
  });
  const text = carried.map((data) => Buffer.from(toBytes(data)).toString('latin1')).join();
  assert.ok(hearEachOther(table.devices));
  assert.match(text, /"status"/);
  assert.doesNotMatch(text, /privateId/);
});

test('a device never calls twice from the same id of last resort, which those whom it calls have seen', () => {
  const stations = [];
  const network = (ids, events) => (stations.push({ ids, events }), {});
  const mesh = new Mesh(network, { secret: 'secret', run: 'run' }, {}, { changed() {} });
  mesh.identify('key', 'seed');
  mesh.open();
  const [{ ids, events }] = stations;
  const used = ids.at(-1);
  events.broker(true, ids.length - 1);
  assert.deepEqual(ids.slice(0, -1), deviceIds('secret', 'key'));
  assert.notEqual(ids.at(-1), used);
});
