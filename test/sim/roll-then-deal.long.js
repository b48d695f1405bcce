// A host logs the opening roll late, though all have shown its dice, and then stretches the deal.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { requestIn } from '../../testing/tap.ts';
import { isDealing, withAlteredDealer } from './altered-dealer.js';

async function stall(seed, count, holdRoll) {
  const { table, world, host, guests, cheater, sleep } = withAlteredDealer(seed, count);
  const tried = new Set();
  table.alter = ({ vault }, device) => {
    if (device !== host) return;
    const { makeStep } = vault;
    // No step ahead of the deal, and 5.5 s for each of its own four.
    vault.makeStep = async (deck, me, task) => {
      if (!isDealing(host)) return undefined;
      if (!tried.has(task.type)) (tried.add(task.type), await sleep(5500));
      return makeStep(deck, me, task);
    };
  };
  // It gives its own link at once, and takes the guests' links late. It holds each guest's shuffle for 2 s.
  const [held, released] = [new Set(), new Set()];
  cheater.incoming.add((message, from) => {
    const entry = requestIn(message);
    const isLink = message.t === 'link' && !host.view.state.rollCount;
    const id = isLink ? message.link : entry?.type === 'shuffle' && isDealing(host) && entry.sig;
    if (!id || released.has(id)) return message;
    if (!held.has(id)) cheater.after(isLink ? holdRoll : 2000, () => (released.add(id), from.wires.get(host)(message)));
    held.add(id);
    return false;
  });
  await table.start('nokosu', {}, count, 9000);
  await table.until(() => guests.every(isDealing));
  const [since, { step }] = [world.now, guests[0].view.state];
  const names = ({ session }) => holdupOf(session.view, true)?.devices.includes(0);
  const { errors } = table;
  const verdicts = [];
  errors.push = (error) => verdicts.push(error.message);
  await world.run(60_000, () => guests.some(names) || guests.some(({ view }) => view.state.step !== step));
  return { waited: Math.round(world.now - since), named: guests.some(names), referee: [...new Set(verdicts)] };
}

for (const holdRoll of [0, 7500])
  for (const [seed, count] of [
    [1, 3],
    [2, 4],
    [3, 5],
  ])
    test(`a host that holds the opening roll for ${holdRoll} ms and stretches the deal is named within 30 s: ${count} devices`, async () => {
      const found = await stall(seed, count, holdRoll);
      assert.ok(found.waited <= 30_000, `nobody was named for ${found.waited} ms`);
      assert.deepEqual(found.referee, []);
    });
