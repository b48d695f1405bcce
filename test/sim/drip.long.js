// A device feeds a guest the true log one entry at a time, while that guest checks all of it from another.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { sealDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { isPlaying } from '../../src/log/rulings.ts';
import { Cheater } from '../../testing/cheater.ts';
import { inMidTrick, standIn } from './card-table.js';
import { SHUFFLE_MS } from './costly-fork.js';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

/** The simulation gives checks no cost. Here the victim's take time; nothing else about it is changed. */
function tableWithCosts(seed, signatureMs, stepMs = 0) {
  const table = new SimTable(seed, 3);
  table.world.delay = 20;
  table.alter = ({ vault, clock }, device) => {
    if (device.index !== 2) return;
    const { firstForged, checkStep } = vault;
    const wait = (ms) => new Promise((resolve) => clock.setTimeout(resolve, ms));
    vault.firstForged = async (claims) => (await wait(claims.length * signatureMs), firstForged(claims));
    vault.checkStep = async (deck, step) => (
      await wait(step.type === 'shuffle' ? SHUFFLE_MS : stepMs),
      checkStep(deck, step)
    );
  };
  return table;
}

/** From now on the host tells the victim of no more than it has fed it. */
function starve(cheater, victim) {
  let { term, length, head } = victim.view.state;
  cheater.outgoing.add((m, to) =>
    to !== victim ? m : m.t === 'status' ? { ...m, term, length, head } : !['entries', 'page'].includes(m.t) && m,
  );
  return function drip(every) {
    cheater.after(every, async () => {
      const line = cheater.lines[length];
      if (line) {
        const seal = await cheater.vault.sign(sealDigest({ term, length: length + 1, head: line.head }));
        cheater.send({ t: 'entries', from: length, entries: [line.entry], seal }, [victim]);
        [length, head] = [length + 1, line.head];
      }
      drip(every);
    });
  };
}

async function padded(seed, every) {
  const table = tableWithCosts(seed, 1);
  const [host, other, victim] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('consulto', {}, 3, 6000);
  await table.until(() => host.view.state.rolls.length >= 3);
  const isReady = ({ state }) => due(state)?.kind === 'move' && due(state).devices[0] === other.view.me;
  await table.until(() => !isReady(other.view));
  await table.until(() => isReady(other.view));
  for (const each of table.devices) each.idle = true;
  await table.world.run(1000);

  const drip = starve(cheater, victim);
  // Entries that change nothing, within its ration.
  for (let count = 0; count < 314; count++) {
    const { length } = host.view.state;
    host.session.ask(count < 252 ? { type: 'door', locked: false } : { type: 'alone' });
    await table.until(() => host.view.state.length > length, 1000);
  }
  drip(every);
  const rolls = other.view.state.rolls.length;
  other.idle = false;
  let inTouch = true;
  await table.until(() => ((inTouch &&= hearEachOther([other, victim])), other.view.state.rolls.length > rolls));
  assert.ok(inTouch, 'setup: the honest two hear each other throughout');
  assert.deepEqual(table.errors, []);
  const { state, me, own } = other.view;
  const marks = fairnessOf(state, me, own).marks.map(({ kind, device, against }) => ({ kind, device, against }));
  return { marks, isAway: !!state.devices[victim.view.me].away };
}

for (const seed of [1, 2, 3])
  test(`a host cannot get a guest dropped by feeding it one entry at a time, seed ${seed}`, async () =>
    assert.deepEqual(await padded(seed, 270), { marks: [], isAway: false }));

/** A guest or watcher has the host's seal on every batch that it got, and hands those out one by one. */
function dripPages(cheater, victim) {
  cheater.incoming.add((m, from) => {
    if (from !== victim || m.t !== 'pull') return m;
    const [[length, base]] = m.probes;
    const row = cheater.device.store.rows.find((each) => each.from + each.lines.length > length);
    const entries = row?.lines.slice(length - row.from).map(({ entry }) => entry);
    if (row) cheater.send({ t: 'page', from: length, base, entries, seal: row.seal }, [victim]);
  });
}

async function returning(who, slowness) {
  const table = tableWithCosts(1, slowness, 3 * slowness);
  const [host, other, victim] = table.devices;
  await table.start('nokosu', { rounds: 0 }, 5, 6000);
  const bad = who === 'watcher' ? table.addWatcher() : who === 'host' ? host : other;
  const cheater = new Cheater(table, bad);
  await table.world.run(5000);
  await inMidTrick({ until: (holds) => table.until(holds), devices: [host, other, victim] });
  const wakes = (victim.node.frozenUntil = table.world.now + 120_000);
  const drip = who === 'host' && starve(cheater, victim);
  await standIn(table, [host, other], victim);
  await table.until(() => other.view.state.length > victim.view.state.length + 250);
  for (const each of [host, other]) each.idle = true;
  await table.world.run(wakes - table.world.now);
  assert.ok(isPlaying(other.view.state), 'setup');
  if (drip) drip(400 * slowness);
  else dripPages(cheater, victim);
  await table.until(() => hearEachOther([host, other, victim]));
  const since = table.world.now;
  await table.world.run(200_000, () => other.view.state.seats.every(({ level, device }) => !level || device === null));
  assert.deepEqual(table.errors, []);
  return table.world.now - since;
}

for (const [who, slowness] of [
  ['host', 1],
  ['guest', 4],
  ['watcher', 4],
])
  test(`a ${who} cannot keep a player who wakes from its seat; ${slowness} ms a signature`, async () => {
    assert.ok((await returning(who, slowness)) < 10_000);
  });
