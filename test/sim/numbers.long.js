// All device numbers are used up, so a newcomer gets an old one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createVault } from '../../src/fair/vault.ts';
import { signRequest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { readRecord } from '../../src/log/record-reader.ts';
import { deviceOf, seatOf } from '../../src/log/state.ts';
import { range } from '../../src/util/lists.ts';
import { Cheater, Forgery } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

const FOULS = {
  async 'seals a bad entry'(cheater, padded) {
    const fork = new Forgery(cheater, padded.branch);
    await fork.add({ type: 'nothing' });
    await send(cheater, fork);
  },
  async 'seals two histories'(cheater) {
    const fork = await cheater.fork();
    await fork.add({ type: 'door', locked: false });
    await fork.publish(cheater.table.honest, 3000);
  },
};

async function send(cheater, fork) {
  const { from, entries, seal } = await fork.sealed();
  await cheater.send({ t: 'entries', from, entries, seal });
}

/** The host fills its lobby's numbers with keys that come and go, and fouls. The guests elect another and unseat it. */
async function afterFoul(foul) {
  const table = new SimTable(1, 3);
  const [host, ...guests] = table.devices;
  const cheater = new Cheater(table, host);
  table.boot(host, { name: 'Pip', settings: table.settingsFor('consulto'), online: true });
  for (const guest of guests) table.boot(guest);
  await table.world.run(12_000);
  const fork = await cheater.fork();
  while (fork.state.devices.length < LIMITS.devices) {
    const vault = createVault(table.suite, table.bytes);
    const { key } = await vault.open(fork.state.table);
    const push = async (body) =>
      assert.ok(await fork.push(await signRequest(vault, { ...body, at: fork.state.length }, fork.state.head)));
    await push({ type: 'join', key, name: 'X' });
    await push({ type: 'remove', by: deviceOf(fork.state, key), seat: 3 });
  }
  cheater.incoming.add((message) => ['status', 'pull'].includes(message.t) && message);
  await send(cheater, fork);
  await table.until(() => guests.every(({ view }) => view.state.devices.length === LIMITS.devices));
  await foul(cheater, fork);
  await table.until(() => guests.every(({ view }) => view.own.doubts.length));
  table.kill(host, true);
  await table.until(() => guests.some(({ view }) => view.role === 'hosting'));
  await table.world.run(3000);
  const heir = guests.find(({ view }) => view.role === 'hosting');
  heir.session.ask({ type: 'remove', seat: seatOf(heir.view.state, 0) });
  await table.world.run(3000);
  return { table, host, heir, other: guests.find((guest) => guest !== heir) };
}

async function newcomer(table) {
  const device = table.addDevice();
  table.boot(device);
  await table.until(() => device.view.me >= 0);
  await table.world.run(1000);
  return device;
}

for (const [name, foul] of Object.entries(FOULS)) {
  test(`a host that ${name} and goes is still named when a newcomer needs a number`, async () => {
    const { table, host, heir, other } = await afterFoul(foul);
    await newcomer(table);
    for (const { view, session } of [heir, other]) {
      const { marks } = fairnessOf(view.state, view.me, view.own);
      const named = marks.map(({ against }) => against.map((device) => view.state.devices[device].key));
      assert.deepEqual(named, [[host.key], [host.key]]);
      const { state, foul: found } = await readRecord(await session.record(), table.tools);
      assert.equal(state.devices[found.device].key, host.key);
    }
  });

  test(`a record still names a host that ${name}, once a liar's notes have had its number passed on`, async () => {
    const { table, host, heir, other } = await afterFoul(foul);
    const liar = new Cheater(table, await newcomer(table));
    for (const id of range(LIMITS.devices / LIMITS.seats)) {
      const fork = await liar.fork();
      const against = range(LIMITS.seats).map((index) => id * LIMITS.seats + index);
      await fork.add({ type: 'note', id, kind: 'accused', game: 0, against });
      liar.send({ t: 'request', entry: fork.entries.at(-1) }, [heir]);
      await table.world.run(1000);
    }
    assert.equal((await newcomer(table)).view.me, 0);
    assert.deepEqual(other.view.state.marks[0].against, []);
    const { state, foul: found } = await readRecord(await other.session.record(), table.tools);
    assert.equal(state.devices[found.device]?.key, host.key);
  });
}
