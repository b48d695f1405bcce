// A host keeps a guest busy with its own pages, so that it cannot catch up from the other guest and is dropped.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { Cheater } from '../../testing/cheater.ts';
import { costlyFork, served, slowShuffles } from './costly-fork.js';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

async function withJunk(seed, rounds) {
  const table = new SimTable(seed, 3);
  const { world } = table;
  world.delay = 20;
  const [bad] = table.devices;
  const cheater = new Cheater(table, bad);
  await table.start('consulto', {}, 3, 3000);
  const [next, victim] = table.honest.toSorted((a, b) => a.view.me - b.view.me);
  const roll = { type: 'ROLL', keep: [] };
  const mayRoll = ({ state }) => due(state).seat === 0 && state.play.can({ ...roll, seat: 0 });
  await table.until(() => bad.view.state.rolls.length >= 3 && mayRoll(bad.view));
  for (const each of table.devices) each.idle = true;
  await world.run(1000);

  let [shown, isLuring, isServing, isEnding, kept] = [undefined, false, false, false, []];
  let isPaused = false;
  cheater.outgoing.add((m, to) => {
    if (to !== victim || !shown) return m;
    if (m.t === 'status') return { ...m, ...shown, ...(isLuring && { length: 5000 }) };
    if (m.t === 'entries') kept.push(m);
    return !['entries', 'page'].includes(m.t) && m;
  });
  cheater.incoming.add((m, from) => {
    if (m.t !== 'pull' || from !== victim || !isServing) return m;
    isLuring = false;
    const [[at, base]] = m.probes;
    cheater.after(1000, function serve() {
      if (isPaused && !isEnding) return cheater.after(50, serve);
      cheater.send({ t: 'page', from: at, base, entries: Array.from({ length: 8 }, () => ({})) }, [victim]);
      if (!isEnding) return;
      // The true batch follows at once, so the lane adopts nothing and keeps what it has learnt.
      for (const batch of kept.splice(0)) cheater.send(batch, [victim]);
      [shown, isServing, isEnding, isPaused] = [undefined, false, false, false];
    });
  });
  /** The victim's lane for its leader fetches junk, and then the other guest becomes that leader. */
  async function occupy(lasting) {
    const { length, head } = bad.view.state;
    [shown, isLuring, isServing] = [{ length, head }, true, true];
    await table.until(() => !isLuring);
    await world.run(1200 + lasting);
    const forced = await cheater.fork();
    assert.ok(await forced.add({ type: 'rule', ruling: 'away', device: victim.view.me, force: true }), 'setup');
    const { from, entries, seal } = await forced.sealed();
    cheater.send({ t: 'entries', from, entries, seal }, [victim]);
    await world.run(200);
  }

  for (let round = 0; round < rounds; round++) {
    await occupy(round ? 3000 * 2 ** (round - 1) : 0);
    // Just after a heartbeat of the other guest has told of one more entry, and before the next page.
    const { length } = bad.view.state;
    cheater.incoming.add((m, from) => {
      if (m.t === 'status' && from === next && m.length === length + 1 && shown?.length === length) isEnding = true;
      return m;
    });
    isPaused = true;
    await world.run(100);
    bad.session.ask({ type: 'door', locked: false });
    await table.until(() => !shown);
    await world.run(31_000);
    assert.equal(victim.view.state.head, bad.view.state.head, 'setup');
  }

  await occupy(0);
  // One entry that the victim does not get, so that it cannot serve the call.
  bad.session.ask({ type: 'door', locked: false });
  await world.run(200);
  bad.session.ask({ type: 'move', seat: 0, move: roll });
  const marks = () => fairnessOf(next.view.state, next.view.me, next.view.own).marks;
  await world.run(20_000, () => {
    assert.ok(hearEachOther([next, victim]), 'setup');
    return marks().length;
  });
  assert.deepEqual(table.errors, []);
  const found = marks().map(({ kind, device, against }) => `${kind} ${device} against ${against}`);
  assert.deepEqual(found, [], `Promise 6: altered ${bad.view.me}, victim ${victim.view.me}: ${found}`);
}

async function withCostlyFork({ seed, padding, shuffles }) {
  const table = new SimTable(seed, 3);
  table.world.delay = 20;
  const [bad] = table.devices;
  const cheater = new Cheater(table, bad);
  const checks = slowShuffles(table);
  let from;
  table.beforeStart = async () => {
    await table.world.run(3000);
    from = cheater.lines.length;
  };
  await table.start('consulto', {}, 3, 3000);
  const [next, victim] = table.honest.toSorted((a, b) => a.view.me - b.view.me);
  bad.idle = false;
  await table.until(() => bad.view.state.rolls.length >= 3);
  await table.until(
    () =>
      due(bad.view.state).kind === 'move' &&
      due(bad.view.state).seat === 0 &&
      bad.view.state.play.can({ type: 'ROLL', keep: [], seat: 0 }),
  );
  for (const each of table.devices) each.idle = true;
  await table.world.run(1000);

  // 1. The victim alone is offered the costly fork, and begins to check it in the lane for its leader.
  const { tip, pageFor } = await served(await costlyFork(table, cheater, from, shuffles), from);
  const { length, head } = bad.view.state;
  const hidden = new Set([victim]);
  cheater.outgoing.add((m, to) => {
    if (!hidden.has(to)) return m;
    if (m.t === 'status') return { ...m, ...(to === victim && !checks.devices.has(to) ? tip : { length, head }) };
    return !['entries', 'page'].includes(m.t) && m;
  });
  cheater.incoming.add((m, sender) => {
    if (m.t !== 'pull' || sender !== victim) return m;
    if (!checks.devices.has(victim)) cheater.send(pageFor(m), [sender]);
  });
  await table.until(() => checks.devices.has(victim));
  await table.world.run(1200);

  // 2. It is shown a forced act, which it refuses. It now wants the other guest as host. Nothing is marked.
  const forced = await cheater.fork();
  assert.ok(await forced.add({ type: 'rule', ruling: 'away', device: victim.view.me, force: true }), 'setup');
  const { tip: _, ...batch } = await forced.sealed();
  cheater.send({ t: 'entries', ...batch }, [victim]);
  await table.world.run(200);

  // 3. The other guest gets harmless entries in one go, so that it is no longer "near".
  hidden.add(next);
  for (let count = 1; count <= padding; count++) {
    bad.session.ask({ type: 'door', locked: false });
    await table.until(() => bad.view.state.length >= length + count);
  }
  hidden.delete(next);
  await table.until(() => next.view.state.length >= length + padding);

  // 4. An ordinary roll. The host's own machines sign the drop after 15 s, as the other guest's do.
  bad.session.ask({ type: 'move', seat: 0, move: { type: 'ROLL', keep: [] } });
  const marks = () => fairnessOf(next.view.state, next.view.me, next.view.own).marks;
  await table.world.run(20_000, () => {
    assert.ok(hearEachOther([next, victim]), 'setup: they hear each other');
    return marks().length;
  });
  const found = {
    isAway: !!next.view.state.devices[victim.view.me].away,
    marks: marks().map(({ kind, device, against }) => ({ kind, device, against })),
  };
  assert.deepEqual(table.errors, []);
  assert.deepEqual(found, { isAway: false, marks: [] }, 'Promise 6');
}

for (const seed of [1, 2]) {
  test(`junk pages, after rounds that lengthen their turn, get no guest dropped; seed ${seed}`, () =>
    withJunk(seed, 4));
  test(`nor does a costly fork, where the other guest is far ahead; seed ${seed}`, () =>
    withCostlyFork({ seed, padding: 70, shuffles: 500 }));
}
