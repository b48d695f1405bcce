// A long fork that is sound, and will be refused.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { pageFrom } from '../../src/log/serving.ts';
import { deviceOf } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SHUFFLE_MS, costlyFork } from './costly-fork.js';
import { SimTable } from './table.js';

async function attack({ count, isWatcher, shuffles, choose }) {
  const table = new SimTable(1, count);
  table.world.delay = 20;
  const bad = table.devices[1];
  const cheater = new Cheater(table, bad);
  const checking = new Set();
  const checks = { count: 0 };
  table.alter = ({ vault, clock }, device) => {
    const { checkStep } = vault;
    vault.checkStep = async (deck, step) => {
      checking.add(device);
      checks.count++;
      if (step.type === 'shuffle') await new Promise((resolve) => clock.setTimeout(resolve, SHUFFLE_MS));
      return checkStep(deck, step);
    };
  };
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

  const log = await costlyFork(table, cheater, from, shuffles);
  const { tip, seal } = await log.sealed();
  const ledger = {
    length: tip.length,
    seal,
    headAt: (at) => log.heads[at],
    lines: (a, b) => log.branch.lines.slice(a, b),
  };
  const targets = new Set(choose(honest));
  cheater.outgoing.add((m, to) => (m.t === 'status' && targets.has(to) && !checking.has(to) ? { ...m, ...tip } : m));
  cheater.incoming.add((m, sender) => {
    if (m.t !== 'pull' || !targets.has(sender)) return m;
    const [at] = m.probes.length === 1 ? m.probes[0] : [from];
    cheater.send({ t: 'page', ...pageFrom(ledger, at) }, [sender]);
  });
  await table.until(() => [...targets].every((each) => checking.has(each)));
  for (const each of table.devices) each.idle = false;
  const hear = () =>
    assert.ok(
      honest.every((a) => honest.every((b) => a.view.present.includes(b.view.me))),
      'setup',
    );
  return { table, bad, honest, hear, checks };
}

test('a guest cannot get another dropped by making it check a long fork', async () => {
  const { table, honest, hear } = await attack({ count: 3, shuffles: 400, choose: ([, guest]) => [guest] });
  const [host, victim] = honest;
  await table.world.run(45_000, () => {
    hear();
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
