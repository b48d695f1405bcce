// A deposed host may still call a bot's roll, over the log in which it hosted.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

const PACE = 1500;

/** `junk` entries keep the new host's queue busy, at 1 ms a signature. The call comes `lead` ms before its bot's. */
async function race(seed, count, junk, lead) {
  const table = new SimTable(seed, count);
  table.world.delay = 20;
  new Referee(table);
  const [old] = table.devices;
  let stalls = false;
  table.alter = (services, device) => {
    const { vault, clock, think } = services;
    const { firstForged } = vault;
    vault.firstForged = async (claims) => {
      await new Promise((resolve) => clock.setTimeout(resolve, claims.length));
      return firstForged(claims);
    };
    services.pace = () => PACE;
    if (device === old) services.think = (view) => (stalls ? new Promise(() => {}) : think(view));
  };
  const cheater = new Cheater(table, old);
  stalls = true;
  await table.start('consulto', {}, count + 1, 6000);
  await table.until(() => due(old.view.state)?.bot && !due(old.view.state).automatic);
  await table.world.run(2000);
  const early = await cheater.fork();
  const call = await early.sign(await early.move());
  assert.ok(call.link, 'setup');

  await table.until(() => table.honest.some(({ view }) => view.role === 'hosting'));
  const [next, elected] = [table.honest.find(({ view }) => view.role === 'hosting'), table.world.now];
  await table.until(() => old.view.state.host === next.view.me);
  const log = await cheater.fork();
  while (log.entries.length < junk) assert.ok(await log.commit());
  const { tip, ...batch } = await log.sealed();
  const boast = (m, to) => (to !== next ? m : m.t === 'status' ? { ...m, ...tip } : m.t !== 'page' && m);
  if (junk) {
    cheater.filter(cheater.outgoing, boast, PACE);
    const { term } = tip;
    cheater.send(
      { t: 'status', ...tip, host: next.key, choice: next.key, promise: term, duty: 'follows', misses: [] },
      [next],
    );
  }
  const wait = elected + PACE - lead - table.world.now;
  if (junk) cheater.after(wait - 30, () => cheater.send({ t: 'page', ...batch, base: log.heads[log.from] }, [next]));
  cheater.after(wait, () => cheater.send({ t: 'roll', entry: call }, [next]));
  const rolls = next.view.state.rollCount;
  await table.world.run(20_000);
  assert.ok(next.view.state.rollCount > rolls, 'the game goes on');
  assert.deepEqual(table.errors, []);
  return { table, culprit: old.view.me };
}

for (const [seed, count, junk, lead] of [
  [1, 3, 200, 120],
  [4, 4, 200, 160],
])
  test(`a mark that a deposed host's call causes names it: seed ${seed}, ${count} devices, ${junk} entries, ${lead} ms ahead`, async () => {
    const { table, culprit } = await race(seed, count, junk, lead);
    for (const { view } of table.honest) {
      const { level, marks } = fairnessOf(view.state, view.me, view.own);
      const told = marks.map(({ kind, device, against }) => ({ kind, device, against }));
      assert.ok(
        marks.every(({ device, against }) => [device, ...against].includes(culprit)),
        `Promise 6: device ${view.me} shows ${level}, ${JSON.stringify(told)}; the altered device is ${culprit}`,
      );
    }
  });
