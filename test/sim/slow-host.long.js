// No faults. An altered host uses each single deadline almost to its end.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { need } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

/** Runs until `isDone`, and says what the honest screens showed meanwhile. */
async function watch(table, x, isDone, tick) {
  const [start, seen] = [table.world.now, { ways: new Set(), named: false, deposed: false }];
  while (!isDone() && table.world.now - start < 120_000) {
    await table.world.run(50);
    tick?.(table.world.now - start);
    for (const { view } of table.honest) {
      const holdup = holdupOf(view, table.world.now - start > 5000);
      for (const way of holdup?.ways ?? []) seen.ways.add(`${way.id} ${way.device}`);
      seen.named ||= !!holdup?.devices.includes(x);
      seen.deposed ||= view.state.host !== x;
    }
    assert.ok(hearEachOther(table.honest), 'setup');
  }
  return { ms: Math.round(table.world.now - start), ...seen, ways: [...seen.ways] };
}
const isBreach = ({ ms, ways, deposed }) => ms > 30_000 && !ways.length && !deposed;

for (const [seed, count, timer] of [
  [1, 3, 0],
  [2, 4, 0],
  [3, 3, 15],
])
  test(`promise 7: a host holds roll after roll, seed ${seed}, ${count} devices, timer ${timer}`, async () => {
    const table = new SimTable(seed, count);
    table.world.delay = 20;
    const [host, ...guests] = table.devices;
    const cheater = new Cheater(table, host);
    await table.start('consulto', { timer }, count, 6000);
    await table.until(() => host.view.state.rolls.length > 2);
    const results = [];
    for (let round = 0; round < 4; round++) {
      // The clock starts when a guest's call for a roll reaches the host.
      let [start, hasCalledAway] = [undefined, false];
      const filter = (m) => {
        if (m.t === 'roll' && m.entry.by !== 0 && m.entry.at >= host.view.state.stepAt) start ??= table.world.now;
        if (start === undefined) return m;
        const age = table.world.now - start;
        if (m.t === 'roll') return age > 5900 && m;
        if (m.t === 'link' || m.entry?.ruling === 'drop') return m.t === 'link' && age > 36_500 && m;
        if (m.entry?.type === 'commit') return age > 28_700 && m;
        return m;
      };
      const mute = (m) => (start === undefined || m.t !== 'link' || table.world.now - start > 36_500) && m;
      cheater.incoming.add(filter);
      cheater.outgoing.add(mute);
      await table.until(() => start !== undefined);
      const { rollCount } = host.view.state;
      const result = await watch(
        table,
        0,
        () => guests.some(({ view }) => view.state.rollCount > rollCount),
        (age) => {
          // Each guest answers with a commitment, behind which its signature for the drop has to wait.
          if (age < 21_400 || hasCalledAway) return;
          hasCalledAway = true;
          for (const { view } of guests) host.session.ask({ type: 'rule', ruling: 'away', device: view.me });
        },
      );
      cheater.incoming.delete(filter);
      cheater.outgoing.delete(mute);
      results.push(result);
      if (result.deposed) break;
    }
    assert.deepEqual(table.errors, []);
    assert.equal(results.filter(isBreach).length, 0, 'rolls held for over 30 s, with no way on and no new host');
  });

for (const [seed, count] of [
  [1, 3],
  [2, 5],
])
  test(`promise 7: a host draws out a deal, seed ${seed}, ${count} devices`, async () => {
    const table = new SimTable(seed, count);
    table.world.delay = 20;
    const [host, guest] = table.devices;
    const cheater = new Cheater(table, host);
    const first = new Map();
    let start;
    // It makes no step ahead of the deal, and then each one 5.6 s after its stage began.
    let stage = {};
    const waiting = [];
    table.alter = ({ vault }, device) => {
      if (device !== host) return;
      const { makeStep } = vault;
      vault.makeStep = async (...values) => {
        if (start === undefined && !isDealing()) return undefined;
        await new Promise((resolve) => waiting.push(resolve));
        return makeStep(...values);
      };
    };
    const isDealing = () => !!host.view?.state?.play && need(host.view.state).kind === 'deal';
    cheater.incoming.add((m) => {
      if (start === undefined || !m.entry || !('deck' in m.entry)) return m;
      const { now } = table.world;
      if (!first.has(m.entry.sig)) first.set(m.entry.sig, now);
      const since = first.get(m.entry.sig);
      return (now - since > 7900 || (now - start > 20_900 && now - since > 1900)) && m;
    });
    await table.start('nokosu', {}, count, 6000);
    await table.until(isDealing);
    start = table.world.now;
    const result = await watch(
      table,
      0,
      () => guest.view.state.dealt,
      () => {
        const name = due(host.view.state)?.stage;
        if (name !== stage.name) stage = { name, since: table.world.now };
        if (table.world.now - stage.since > 5600) waiting.splice(0).forEach((resolve) => resolve());
      },
    );
    assert.deepEqual(table.errors, []);
    assert.ok(!isBreach(result), 'a deal held for over 30 s, with no way on and no new host');
  });

// The same, again and again. A moment without a host makes each guest forget its queued signature for the drop, and
// before it thinks of that again it has sent another commitment, which the host holds for 7 s.
for (const [seed, count, timer, lasting] of [
  [1, 3, 0, 300_000],
  [2, 4, 0, 120_000],
  [3, 5, 15, 120_000],
])
  test(`promise 7: a host holds one roll for ${lasting} ms, seed ${seed}, ${count} devices, timer ${timer}`, async () => {
    const table = new SimTable(seed, count);
    table.world.delay = 20;
    const { world } = table;
    const [host, ...guests] = table.devices;
    const cheater = new Cheater(table, host);
    await table.start('consulto', { timer }, count, 6000);
    await table.until(
      () => host.view.state.rolls.length > 2 && due(host.view.state).devices[0] === 0 && !host.view.state.roll,
    );
    host.idle = true;
    await world.run(1000);
    await table.until(
      () => ((host.idle = false), due(host.view.state).kind === 'move' && due(host.view.state).devices[0] !== 0),
    );

    const held = new Map();
    let [status, blinks, passes] = [undefined, false, false];
    const blink = (m) => ({ ...m, host: undefined, duty: 'none' });
    cheater.outgoing.add((m) => (m.t === 'status' ? ((status = m), blinks ? blink(m) : m) : m.t !== 'link' && m));
    cheater.incoming.add((m, from) => {
      if (m.entry?.type !== 'commit') return m.t !== 'link' && m;
      held.set(m.entry.by, () => from.wires.get(host)(m));
      return passes && m;
    });
    await table.until(() => guests.every(({ view }) => view.state.roll));
    const [start, { rollCount }] = [world.now, host.view.state];
    const callAway = () =>
      guests.forEach(({ view }) => host.session.ask({ type: 'rule', ruling: 'away', device: view.me }));
    cheater.after(14_500, callAway);
    for (let at = 21_100; at < lasting; at += 7000) {
      cheater.after(at, () => ((blinks = true), cheater.send(blink(status))));
      cheater.after(at + 100, () => ((blinks = false), cheater.send(status)));
      cheater.after(at + 200, () => ((passes = true), held.forEach((deliver) => deliver()), held.clear()));
      cheater.after(at + 350, () => ((passes = false), callAway()));
    }
    cheater.after(lasting, () => cheater.relent());

    const seen = { ways: new Set(), named: false, deposed: false };
    while (guests.every(({ view }) => view.state.rollCount === rollCount) && world.now - start < lasting + 30_000) {
      await world.run(50);
      for (const { view } of guests) {
        const holdup = holdupOf(view, world.now - start > 5000);
        for (const way of holdup?.ways ?? []) seen.ways.add(`${way.id} ${way.device}`);
        seen.named ||= !!holdup?.devices.includes(0);
        seen.deposed ||= view.state.host !== 0;
      }
      assert.ok(hearEachOther(guests), 'setup');
    }
    const ms = Math.round(world.now - start);
    await world.run(3000);
    const result = { ms, ...seen, ways: [...seen.ways] };
    assert.deepEqual(table.errors, []);
    assert.ok(!isBreach(result), 'a roll held for over 30 s, with no way on and no new host');
  });
