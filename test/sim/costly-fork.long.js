// A long fork that is sound, and will be refused.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { deviceOf } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { costlyFork, served, slowShuffles } from './costly-fork.js';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

async function attack({ count, isWatcher, shuffles, choose }) {
  const table = new SimTable(1, count);
  table.world.delay = 20;
  const bad = table.devices[1];
  const cheater = new Cheater(table, bad);
  const checks = slowShuffles(table);
  let from;
  table.beforeStart = async () => {
    await table.world.run(3000);
    from = cheater.lines.length;
    if (isWatcher)
      bad.session.ask({ type: 'remove', seat: bad.view.state.seats.findIndex((s) => s.device === bad.view.me) });
  };
  await table.start('consulto', {}, 3, 3000);
  const { honest } = table;
  await table.until(() => bad.view.state.rolls.length >= 3);
  // Until the host is about to roll.
  const isReady = ({ state }) =>
    due(state)?.devices[0] === 0 && due(state).kind === 'move' && state.play.matches('roll');
  await table.until(
    () =>
      (isReady(honest[0].view) ? (honest[0].idle = true) : false) && honest[0].view.state.play.context.rollsLeft !== 0,
  );
  for (const each of table.devices) each.idle = true;
  await table.world.run(1000);

  const { tip, pageFor } = await served(await costlyFork(table, cheater, from, shuffles), from);
  const targets = new Set(choose(honest));
  cheater.outgoing.add((m, to) =>
    m.t === 'status' && targets.has(to) && !checks.devices.has(to) ? { ...m, ...tip } : m,
  );
  cheater.incoming.add((m, sender) => {
    if (m.t !== 'pull' || !targets.has(sender)) return m;
    cheater.send(pageFor(m), [sender]);
  });
  await table.until(() => [...targets].every((each) => checks.devices.has(each)));
  for (const each of table.devices) each.idle = false;
  return { table, honest, checks };
}

test('a guest cannot get another dropped by making it check a long fork', async () => {
  const { table, honest } = await attack({ count: 3, shuffles: 400, choose: ([, guest]) => [guest] });
  const [host, victim] = honest;
  await table.world.run(45_000, () => {
    assert.ok(hearEachOther(honest), 'setup');
    const { state, me, own } = host.view;
    assert.ok(!state.devices[deviceOf(state, victim.key)].away);
    assert.deepEqual(fairnessOf(state, me, own).marks, []);
  });
});

for (const isWatcher of [false, true])
  test(`play goes on while all check the fork of a ${isWatcher ? 'watcher that once sat in the lobby' : 'guest'}`, async () => {
    const { table, honest } = await attack({ count: 3 + isWatcher, isWatcher, shuffles: 400, choose: (all) => all });
    const { step } = honest[0].view.state;
    assert.ok(await table.world.run(5000, () => honest.every(({ view }) => view.state.step > step)));
  });

test('a guest gives the check up for the few entries that only another guest can bring it', async () => {
  const { table, honest, checks } = await attack({ count: 4, shuffles: 400, choose: ([, guest]) => [guest] });
  const [host, victim] = honest;
  victim.overhear = (message, from) => (from !== host || !['entries', 'page'].includes(message.t)) && message;
  const { length } = victim.view.state;
  assert.ok(await table.world.run(8000, () => victim.view.state.length > length));
  await table.world.run(25_000);
  assert.ok(checks.count < 400);
});
