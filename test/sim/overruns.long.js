// One altered device, no faults. It uses the fresh wait that comes with a new host, a new stage or an excuse.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due, dueFrom } from '../../src/log/due.ts';
import { signRequest } from '../../src/log/entry.ts';
import { need } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { hearEachOther } from './mid-game.js';
import { simulateCheating } from './simulate.js';
import { SimTable } from './table.js';

/** What the honest screens offer against device x, and when. */
async function watch(table, x, isDone, limit, tick) {
  const start = table.world.now;
  const seen = { offered: {}, offeredFor: 0 };
  while (!isDone() && table.world.now - start < limit) {
    await table.world.run(50);
    const age = Math.round(table.world.now - start);
    tick?.(age);
    let any = false;
    for (const { view, index } of table.honest) {
      const holdup = holdupOf(view, age > 5000);
      if (holdup?.devices.includes(x)) seen.named ??= age;
      if (holdup?.ways.some(({ device = x }) => device === x))
        [any, seen.offered[index]] = [true, seen.offered[index] ?? age];
      if (view.state.host !== 0) seen.deposed ??= age;
    }
    if (any) seen.offeredFor += 50;
    assert.ok(hearEachOther(table.honest), 'setup');
  }
  return { ms: Math.round(table.world.now - start), ...seen };
}

for (const [count, trick] of [
  [3, false],
  [3, true],
  [5, true],
])
  test(`a dealer that withholds its share is offered to every guest: ${count} devices, ${trick ? 'void pleas' : 'control'}`, async () => {
    const table = new SimTable(1, count);
    const { world } = table;
    Object.assign(world, { delay: 40, random: () => 0.5 }); // a steady line
    const [host, altered, ...guests] = table.devices;
    const cheater = new Cheater(table, altered);
    let share;
    cheater.outgoing.add((m) => {
      if (m.entry?.type === 'share') share ??= { ...m.entry, since: world.now };
      return !(share && m.entry) && m;
    });
    await table.start('nokosu', {}, count, 6000);
    await table.until(() => share);
    const { since, ...body } = share;
    const x = altered.view.me;
    const dodge = async () => {
      const { length: at, head } = altered.view.state;
      const sign = (entry) => signRequest(cheater.vault, { ...entry, by: x, at }, head);
      const [plea, chore] = [await sign(body), await sign({ type: 'commit', ...(await cheater.vault.commitChain()) })];
      cheater.send({ t: 'request', entry: chore }, [host]);
      cheater.send({ t: 'plea', entry: plea }, guests);
    };
    if (trick) for (let at = 6000; at < 130_000; at += 3000) cheater.after(since + at - 60 - world.now, dodge);
    const result = await watch(table, x, () => host.view.state.dealt, trick ? 120_000 : 10_000);
    assert.ok(dueFrom(host.view.state, x));
    assert.ok(
      guests.every(({ index }) => result.offered[index] < 30_000),
      'no guest is offered a way on',
    );
  });

for (const [seed, count] of [
  [1, 3],
  [2, 4],
  [3, 5],
])
  test(`a roll goes on, or a way on is offered, within 30 s: seed ${seed}, ${count} devices`, async () => {
    const table = Object.assign(new SimTable(seed, count), { takesWays: true });
    table.world.delay = 20;
    const { world } = table;
    const [host, ...guests] = table.devices;
    const cheater = new Cheater(table, host);
    await table.start('consulto', {}, count, 6000);
    await table.until(() => host.view.state.rolls.length > 2);
    let start;
    cheater.incoming.add((m) => {
      if (m.t === 'roll' && m.entry.by !== 0 && m.entry.at >= host.view.state.stepAt) start ??= world.now;
      if (start === undefined) return m;
      // The call is logged late, which begins the wait for witnesses again.
      if (m.t === 'roll') return world.now - start > 5900 && m;
      return m.t !== 'link' && m.entry?.ruling !== 'drop' && m;
    });
    cheater.outgoing.add((m) => (start === undefined || m.t !== 'link') && m);
    await table.until(() => start !== undefined);
    const { rollCount } = host.view.state;
    const result = await watch(table, 0, () => guests.some(({ view }) => view.state.rollCount > rollCount), 120_000);
    assert.ok(result.ms <= 30_000 || result.offeredFor >= 1000, 'over 30 s, and no way on');
  });

for (const [seed, count] of [
  [1, 3],
  [2, 5],
])
  test(`a deal ends, or a way on is offered, within 30 s: seed ${seed}, ${count} devices`, async () => {
    const table = Object.assign(new SimTable(seed, count), { takesWays: true });
    table.world.delay = 20;
    const [host, guest] = table.devices;
    const cheater = new Cheater(table, host);
    const [first, waiting] = [new Map(), []];
    let [start, stage] = [undefined, {}];
    const isDealing = () => !!host.view?.state?.play && need(host.view.state).kind === 'deal';
    table.alter = ({ vault }, device) => {
      if (device !== host) return;
      const { makeStep } = vault;
      vault.makeStep = async (...values) => {
        if (start === undefined && !isDealing()) return undefined;
        await new Promise((resolve) => waiting.push(resolve));
        return makeStep(...values);
      };
    };
    cheater.incoming.add((m) => {
      if (start === undefined || !m.entry || !('deck' in m.entry)) return m;
      const { now } = table.world;
      if (!first.has(m.entry.sig)) first.set(m.entry.sig, now);
      return now - first.get(m.entry.sig) > 7900 && m;
    });
    await table.start('nokosu', {}, count, 6000);
    await table.until(isDealing);
    start = table.world.now;
    const result = await watch(
      table,
      0,
      () => guest.view.state.dealt,
      120_000,
      () => {
        const name = due(host.view.state)?.stage;
        if (name !== stage.name) stage = { name, since: table.world.now };
        if (table.world.now - stage.since > 5600) waiting.splice(0).forEach((resolve) => resolve());
      },
    );
    assert.ok(result.ms <= 30_000 || result.offeredFor >= 1000, 'over 30 s, and no way on');
  });

test('a move that the host holds does not restart a wait of no length without end', { timeout: 60_000 }, async () => {
  assert.equal((await simulateCheating(571)).marked, 1);
});
