// A host swallows the `out` of a phone that locks, or logs it just ahead of an honest player's roll.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

for (const how of ['logs at once (control)', 'swallows', 'holds until the next call'])
  test(`any mark names a host that ${how} an out`, async () => {
    const table = new SimTable(1, 3);
    const [host, roller, victim] = table.devices;
    const cheater = new Cheater(table, host);
    await table.start('consulto', {}, 3, 6000);
    await table.until(
      () =>
        host.view.state.play.matches({ roll: 'ready' }) &&
        host.view.state.rolls.length > 3 &&
        due(host.view.state).devices[0] === roller.view.me,
    );
    for (const each of table.devices) each.idle = true;
    await table.world.run(2000);
    let out, called;
    if (!how.includes('control'))
      cheater.incoming.add((m) => {
        if (m.entry?.type === 'out' && !called) return void (out = m);
        if (m.t !== 'roll' || called || how === 'swallows') return m;
        called = true;
        return out; // The roller repeats its call.
      });
    victim.session.rest(true);
    await table.world.run(200);
    victim.node.frozenUntil = table.world.now + 30_000;
    table.world.at(table.world.now + 1, () => victim.session.rest(false), victim.node);
    await table.world.run(2000);
    roller.session.ask({ type: 'move', seat: due(roller.view.state).seat, move: { type: 'ROLL', keep: [] } });
    await table.world.run(45_000);
    assert.deepEqual(table.errors, []);
    const { state, me, own } = victim.view;
    const marks = fairnessOf(state, me, own).marks.map(({ kind, device, against }) => ({ kind, device, against }));
    assert.equal(marks.length > 0, !how.includes('control'));
    assert.ok(marks.every(({ against }) => against.includes(host.view.me)));
  });

test('a guest that steps out and leaves a single device in is named for its lone rolls', async () => {
  const table = Object.assign(new SimTable(1, 3), { thinking: 500 });
  const [host, guest, sleeper] = table.devices;
  const cheater = new Cheater(table, guest);
  await table.start('consulto', {}, 3, 6000);
  for (const each of table.devices) each.idle = true;
  await table.world.run(3000);
  sleeper.session.rest(true);
  await table.world.run(1000);
  sleeper.node.frozenUntil = table.world.now + 60_000;
  const entry = await (await cheater.fork()).sign({ type: 'out' });
  cheater.send({ t: 'request', entry }, [host]);
  cheater.outgoing.add((message) => message.entry?.type !== 'commit' && message);
  await table.until(() => host.view.state.devices[guest.view.me].away);
  host.idle = false;
  host.session.ask({ type: 'alone' });
  await table.until(() => host.view.state.marks.length);
  const [{ kind, against }] = host.view.state.marks;
  assert.deepEqual([kind, against.toSorted()], ['alone', table.devices.map(({ view }) => view.me).sort()]);
});
