// One device tells each side of a fork that it is on that side.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { weight } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

async function begin(seed, count, altered, timer) {
  const table = new SimTable(seed, count);
  const bad = table.devices[altered];
  const cheater = new Cheater(table, bad);
  await table.start('consulto', { timer }, count, 6000);
  await table.until(() => bad.view.state.rolls.length >= 3);
  for (const each of table.devices) each.idle = true;
  await table.world.run(3000);
  return { table, bad, cheater };
}

async function judge(table, bad) {
  for (const each of table.devices) each.idle = false;
  const [{ honest }, start, found] = [table, table.world.now, new Map()];
  let heard = true;
  const note = (what) => found.has(what) || found.set(what, Math.round(table.world.now - start));
  await table.world.run(120_000, () => {
    for (const { view, index } of honest) {
      const { state, me, own, present } = view;
      if (table.world.now > start + 8000) heard &&= honest.every((other) => present.includes(other.view.me));
      for (const other of honest) {
        const n = other.view.me;
        if (state.devices[n].away) note(`on ${index}: honest ${n} is away`);
        if (!weight(state, n)) note(`on ${index}: a bot has the seat of honest ${n}`);
      }
      for (const { kind, device, against } of fairnessOf(state, me, own).marks)
        if (![device, ...against].includes(bad.view.me)) note(`on ${index}: mark ${kind} names only ${against}`);
    }
  });
  assert.ok(heard, 'setup: the honest devices hear each other');
  assert.deepEqual([...found.keys()], [], 'Promise 6');
}

for (const [seed, count, timer] of [
  [2, 3, 30],
  [1, 5, 30],
])
  test(`a host cannot leave a guest out by a re-election that it denies, no faults: ${count} devices, seed ${seed}, timer ${timer}`, async () => {
    const { table, bad, cheater } = await begin(seed, count, 0, timer);
    const victims = table.honest.slice(0, (count - 1) / 2);
    const dupes = table.honest.slice((count - 1) / 2);
    const [old, next] = [await cheater.fork(), await cheater.fork()];
    const { term, length, head } = next.state;
    const votes = [];
    cheater.incoming.add((m, from) => {
      if (m.t === 'vote') return void votes.push({ by: from.view.me, sig: m.sig });
      return (!victims.includes(from) || m.t === 'hello') && m;
    });
    cheater.send({ t: 'canvass', term: term + 1, tip: { term, length, head } }, dupes);
    await table.until(() => votes.length === dupes.length, 3000);
    assert.ok(await next.elect({ votes }));
    assert.ok(await old.commit());
    const [{ tip, ...oldBatch }, { tip: _, ...nextBatch }] = [await old.sealed(), await next.sealed()];
    cheater.outgoing.add((m, to) =>
      !victims.includes(to) || m.t === 'hello'
        ? m
        : m.t === 'status' && {
            ...m,
            ...tip,
            promise: term,
            host: bad.key,
            choice: bad.key,
            duty: 'hosts',
            misses: [],
          },
    );
    cheater.send({ t: 'entries', ...oldBatch }, victims);
    cheater.send({ t: 'entries', ...nextBatch }, dupes);
    await table.world.run(2000);
    await judge(table, bad);
  });

for (const seed of [1])
  test(`a guest cannot leave out a guest that has just reloaded, by a takeover that it denies, seed ${seed}`, async () => {
    const { table, bad, cheater } = await begin(seed, 3, 1, 30);
    const [host, , victim] = table.devices;
    table.kill(victim, true);
    table.boot(victim);
    await table.until(
      () => victim.view.role === 'following' && victim.view.present.length === 3 && bad.view.keys.includes(victim.key),
    );
    const log = await cheater.fork();
    assert.ok(await log.elect({ without: [host.view.me, victim.view.me] }));
    cheater.incoming.add((m, from) => (from !== victim || ['hello', 'pull'].includes(m.t)) && m);
    await log.publish([victim], 200_000);
    await table.world.run(2000);
    await judge(table, bad);
  });

for (const seed of [1])
  test(`a host cannot keep one guest from the host that it has itself elected, no faults, seed ${seed}`, async () => {
    const { table, bad, cheater } = await begin(seed, 3, 0, 30);
    const [heir, victim] = [1, 2].map((seat) =>
      table.devices.find(({ view }) => view.me === bad.view.state.seats[seat].device),
    );
    const [old, next, bait] = [await cheater.fork(), await cheater.fork(), await cheater.fork()];
    const { term, length, head } = next.state;
    const batchOf = async (log) => {
      const { tip, ...batch } = await log.sealed();
      return [tip, { t: 'entries', ...batch }];
    };
    const votes = [];
    cheater.incoming.add((m, from) => {
      if (m.t === 'vote') return void votes.push({ by: from.view.me, sig: m.sig });
      if (m.t === 'canvass' && from === heir)
        return void cheater.vault
          .sign(voteDigest(m.term, heir.key, m.tip))
          .then((sig) => cheater.send({ t: 'vote', term: m.term, sig }, [heir]));
      return (from !== victim || m.t === 'hello') && m;
    });
    // The victim votes for its host. The heir is shown a forced ruling, refuses it, and now wants to host.
    cheater.send({ t: 'canvass', term: term + 1, tip: { term, length, head } }, [victim]);
    await table.until(() => votes.length, 3000);
    assert.ok(await bait.add({ type: 'rule', ruling: 'away', device: victim.view.me, force: true }));
    cheater.send((await batchOf(bait))[1], [heir]);
    await table.world.run(5000);
    assert.ok(await next.elect({ votes }));
    assert.ok(await old.add({ type: 'door', locked: false }));
    const [[oldTip, oldBatch], [nextTip, nextBatch]] = [await batchOf(old), await batchOf(next)];
    const backing = {
      t: 'status',
      ...nextTip,
      promise: term + 1,
      host: bad.key,
      choice: heir.key,
      duty: 'none',
      misses: [],
    };
    cheater.outgoing.add((m, to) => {
      if (to === heir) return m.t === 'status' && bad.view.state.host === 0 ? backing : m;
      return m.t === 'hello'
        ? m
        : m.t === 'status' && {
            ...m,
            ...oldTip,
            promise: term,
            host: bad.key,
            choice: bad.key,
            duty: 'hosts',
            misses: [],
          };
    });
    cheater.send(oldBatch, [victim]);
    cheater.send(nextBatch, [heir]);
    cheater.send(backing, [heir]);
    await table.world.run(2000);
    await judge(table, bad);
  });
