// One altered device with many keys: as watchers, or as throwaway players.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createVault } from '../../src/fair/vault.ts';
import { sealDigest, signRequest, voteDigest } from '../../src/log/entry.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { deviceOf } from '../../src/log/state.ts';
import { range } from '../../src/util/lists.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

async function midGame(altered) {
  const table = Object.assign(new SimTable(3, 3), { thinking: 600 });
  const cheater = new Cheater(table, table.devices[altered]);
  await table.start('consulto', {}, undefined, 9000);
  await table.until(() => table.views.every(({ state }) => state.rollCount > 3));
  for (const each of table.devices) each.idle = true;
  await table.world.run(1500);
  return { table, cheater };
}

const drops = ({ honest }) => honest.flatMap(({ view }) => view.notices.filter(({ kind }) => kind === 'dropped-peer'));

test("votes under the honest devices' numbers, in a fork where other keys have those, are not taken for theirs", async () => {
  const { table, cheater } = await midGame(0);
  const fork = await cheater.fork(cheater.lines.findIndex(({ entry }) => entry.type === 'start'));
  const push = async (vault, body) =>
    assert.ok(await fork.push(await signRequest(vault, { ...body, at: fork.state.length }, fork.state.head)), 'setup');
  const join = async () => {
    const vault = createVault(table.suite, table.bytes);
    const { key } = await vault.open(fork.state.table);
    await push(vault, { type: 'join', key, name: 'X' });
    return { vault, key, by: deviceOf(fork.state, key) };
  };
  const clear = () => fork.add({ type: 'remove', seat: 1 });
  await clear();
  await clear();
  while (fork.state.devices.length < LIMITS.devices) await join().then(clear);
  const [first, second, heir] = [await join(), await join(), await join()];
  assert.deepEqual([first.by, second.by], [1, 2], 'setup');
  for (const { vault, by } of [first, second])
    await push(vault, { type: 'commit', by, ...(await vault.commitChain()) });
  const vote = async ({ by, vault }) => ({ by, sig: await vault.sign(voteDigest(1, heir.key, fork.state)) });
  const [votes, seal] = [[await vote(first), await vote(second)], await cheater.vault.sign(sealDigest(fork.state))];
  await push(heir.vault, { type: 'host', version: 2, term: 1, votes, without: [], seal, by: heir.by });
  const sealed = { ...(await fork.sealed()), seal: await heir.vault.sign(sealDigest(fork.state)) };
  fork.sealed = async () => sealed;
  await fork.publish(undefined, 10_000);
  await table.world.run(30_000);
  assert.ok(table.honest.every(({ view }) => view.me > 0 && view.state.play));
});

/** Has the host log and send out entries that are within the cheater's ration. */
async function chores(cheater, count, pause) {
  const fork = await cheater.fork();
  for (const _ of range(count)) {
    await fork.add({ type: 'commit', salt: cheater.table.bytes(32), tip: cheater.table.bytes(32) });
    cheater.send({ t: 'request', entry: fork.entries.at(-1) }, [cheater.table.devices[0]]);
    await cheater.table.world.run(pause);
  }
}

test("watchers' tunnels through an honest guest do not make it drop the host", async () => {
  const { table, cheater } = await midGame(2);
  const [host] = table.devices;
  cheater.incoming.add((message) => message.t !== 'relay' && message);
  for (const _ of range(LIMITS.watchers)) {
    const watcher = table.addDevice({ watches: true });
    table.world.cuts.push([watcher, host]);
    table.boot(watcher);
  }
  await table.until(() => host.view.watchers.length === LIMITS.watchers, 90_000);
  await chores(cheater, 240, 20);
  assert.deepEqual(drops(table), []);
});

test('a device that is made to say too much loses messages, and not its place', async () => {
  const { table } = await midGame(2);
  const [host, guest] = table.devices;
  for (const _ of range(3 * LIMITS.messagesPerSecond)) host.session.select([1]);
  await table.world.run(5000);
  assert.deepEqual([drops(table), guest.view.present.length], [[], 3]);
});
