// A host stretches one deal, and tries to keep its own deadline from passing by making guests look late.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { requestIn } from '../../testing/tap.ts';
import { isDealing, withAlteredDealer } from './altered-dealer.js';

async function stretch(count) {
  const { table, world, host, guests, cheater, sleep } = withAlteredDealer(1, count);
  // Just before a stage ends, it calls the idle guests away. Each answers with a commit, and its next step waits for that.
  const beforeStepOf = async (by) => {
    if (`${due(host.view.state).devices}` !== `${by}`) return;
    for (const { view } of guests) {
      if (view.me === by) continue;
      const forgery = await cheater.fork();
      const entry = await forgery.sign({ type: 'rule', ruling: 'away', device: view.me });
      deliver(guests[0], entry);
      await sleep(60);
    }
    await sleep(100);
  };
  // The host gives its own machines a request that it has had all along. Only the simulation needs a wire for that.
  const released = new Set();
  const deliver = (from, entry) => (released.add(entry.sig), from.wires.get(host)({ t: 'request', entry }));
  const tried = new Set();
  table.alter = ({ vault }, device) => {
    if (device !== host) return;
    const { makeStep } = vault;
    // It makes no step ahead of the deal, and takes 4 s for its key and its shuffle.
    vault.makeStep = async (deck, me, task) => {
      if (!isDealing(host)) return undefined;
      const isFirstTry = !tried.has(task.type);
      tried.add(task.type);
      if (isFirstTry && ['deck-key', 'shuffle'].includes(task.type)) await sleep(4000);
      if (isFirstTry && task.type === 'shuffle') await beforeStepOf(me);
      return makeStep(deck, me, task);
    };
  };
  const held = new Set();
  cheater.incoming.add((message, from) => {
    const entry = requestIn(message);
    if (!entry || !isDealing(host) || released.has(entry.sig)) return message;
    if (!held.has(entry.sig))
      cheater.after(3400, async () => {
        if ('deck' in entry) await beforeStepOf(entry.by);
        deliver(from, entry);
      });
    held.add(entry.sig);
    return false;
  });
  await table.start('nokosu', {}, count, 9000);
  await table.until(() => guests.every(isDealing));
  return { world, guests, isDealt: () => !guests.some(isDealing) };
}

for (const count of [3, 4, 5])
  test(`a host that stretches a deal is named within 30 s: ${count} devices`, async () => {
    const { world, guests, isDealt } = await stretch(count);
    const isOverOrNamed = () => {
      const holdups = guests.map(({ session }) => holdupOf(session.view, true));
      return isDealt() || holdups.every((holdup) => holdup?.devices.includes(0));
    };
    assert.ok(await world.run(30_000, isOverOrNamed));
  });
