// Rolls that are called without a device: one that has stepped out and back in, or a watcher.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { rosterAt } from '../../src/log/rolls.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

for (const seed of [1, 2])
  test(`a roll that was logged without a returned device is not made again under Fair dice, seed ${seed}`, async () => {
    const table = new SimTable(seed, 3);
    new Referee(table);
    const [host, friend, honest] = table.devices;
    const [cheater, ally] = [host, friend].map((device) => new Cheater(table, device));
    await table.start('consulto', {}, 3, 6000);
    await table.until(() => host.view.state.play.matches({ roll: 'ready' }) && due(host.view.state).seat === 0);
    for (const device of table.devices) device.idle = true;
    await table.world.run(2000);
    const me = honest.view.me;
    honest.session.rest(true);
    await table.until(() => host.view.state.devices[me].away);
    const at = host.view.state.length;
    honest.session.rest(false);
    await table.world.run(6000);
    assert.ok(!honest.view.state.devices[me].away);

    // The first roll: signed over the roster without the honest device, logged, and its links sent to all.
    const [first, second] = [await cheater.fork(), await cheater.fork()];
    const [own, other] = rosterAt(first.state, at).witnesses;
    const link = await cheater.vault.link(own.salt, own.used);
    assert.ok(await first.add({ type: 'move', seat: 0, move: { type: 'ROLL', keep: [] }, link, at }));
    const batch = await first.sealed();
    cheater.send({ t: 'entries', ...batch }, [honest]);
    ally.send({ t: 'link', by: other.device, link: await ally.vault.link(other.salt, other.used) }, [honest]);
    for (const each of [cheater, ally])
      each.incoming.add((m, from) => (from !== honest || !['page', 'roll', 'link'].includes(m.t)) && m);
    await table.until(() => honest.view.state.roll, 3000);
    assert.ok(await first.links());
    const seen = first.state.rolls.at(-1);
    await table.world.run(500);

    // They dislike the dice, and elect the same host on the log before that roll.
    const sig = await ally.vault.sign(voteDigest(1, host.key, second.state));
    assert.ok(await second.elect({ votes: [{ by: friend.view.me, sig }] }));
    await second.adopt();
    await table.world.run(8000);
    for (const each of [cheater, ally]) each.incoming.clear();
    for (const device of table.devices) device.idle = false;
    assert.ok(await table.finish());
    const { state, own: notes } = honest.view;
    const made = state.rolls.find(({ number }) => number === seen.number);
    assert.notEqual(made.request, seen.request);
    const { level, marks } = fairnessOf(state, me, notes);
    assert.equal(level, 'marked');
    assert.ok(marks.every(({ against }) => against.includes(host.view.me)));
  });

test('a watcher marks a roll that is taken back before its dice are logged', async () => {
  const table = new SimTable(1, 2);
  const [host, friend] = table.devices;
  const [cheater, ally] = [host, friend].map((device) => new Cheater(table, device));
  await table.start('consulto', {}, 2, 3000);
  const watcher = table.addWatcher();
  const isHostsRoll = ({ state }) => state?.play?.matches({ roll: 'ready' }) && due(state).seat === 0;
  await table.until(() => isHostsRoll(host.view) && watcher.view.state);
  for (const device of table.devices) device.idle = true;
  await table.world.run(6000);
  const [first, second] = [await cheater.fork(), await cheater.fork()];
  assert.ok(await first.add(await first.move(() => ({ type: 'ROLL', keep: [] }))));
  for (const each of [cheater, ally]) each.incoming.add((m, from) => (from !== watcher || m.t !== 'page') && m);
  cheater.send({ t: 'entries', ...(await first.sealed()) }, [watcher]);
  await table.world.run(3000);
  assert.ok(watcher.view.state.roll, 'setup');

  const sig = await ally.vault.sign(voteDigest(1, host.key, second.state));
  assert.ok(await second.elect({ votes: [{ by: friend.view.me, sig }] }));
  await second.adopt();
  await table.world.run(20_000);
  const { state, me, own } = watcher.view;
  assert.equal(state.head, host.view.state.head, 'setup');
  assert.deepEqual(
    fairnessOf(state, me, own).marks.map(({ kind, against }) => [kind, against]),
    [['taken-back', [0, 1]]],
  );
});
