// A device that stays just within each of its deadlines, one after the other.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { CHAIN_LENGTH } from '../../src/fair/dice.ts';
import { choiceDue } from '../../src/log/due.ts';
import { hasLinks, need } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

const isHostNamed = (table) => table.honest.every(({ view }) => holdupOf(view, true)?.devices.includes(0));

test('a host that logs a shown roll in two late parts has no more time than for one', async () => {
  const table = new SimTable(3, 3);
  const host = Object.assign(table.devices[0], { idle: true });
  const cheater = new Cheater(table, host);
  await table.start('consulto', {}, undefined, 9000);
  let status;
  cheater.filter(cheater.incoming, (message) => message.t !== 'link' && message, 14_000);
  const sitOnLog = (message) =>
    message.t === 'status' ? (status ??= message) : !['entries', 'page'].includes(message.t) && message;
  cheater.outgoing.add(sitOnLog);
  await table.until(() => status);
  host.session.ask({ type: 'move', seat: 0, move: { type: 'ROLL', keep: [] } });
  cheater.after(5000, () => cheater.outgoing.delete(sitOnLog));
  await table.until(() => table.honest.every(({ view }) => view.state.rollCount), 2000);
  assert.ok(await table.world.run(8500, () => isHostNamed(table)));
});

test("a host that holds the guests' next chains back gains no time for its own turn", async () => {
  const table = new SimTable(2, 4);
  const [host, guest] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('consulto', {}, undefined, 9000);
  await table.until(() => host.view.state.rollCount === CHAIN_LENGTH - 1);
  const holdChains = (message) => message.entry?.type !== 'commit' && message;
  cheater.incoming.add(holdChains);
  await table.until(() => host.view.state.rollCount === CHAIN_LENGTH);
  host.idle = true;
  cheater.after(7000, () => cheater.incoming.delete(holdChains));
  assert.ok(choiceDue(host.view.state, 0) && !hasLinks(host.view.state.devices[guest.view.me]), 'setup');
  assert.ok(await table.world.run(21_500, () => isHostNamed(table)));
  assert.equal(guest.view.state.host, 0, 'it has missed no other deadline');
});

/** The first guest takes 5.6 s for each of its steps of the first deal, and never gives its share. The others take `honest`. */
async function slowDealer(count, honest) {
  const table = Object.assign(new SimTable(1, count), { games: SHORT_GAMES });
  table.world.delay = 40;
  table.alter = ({ vault, clock }, device) => {
    const { makeStep } = vault;
    vault.makeStep = async (deck, me, task) => {
      if (need(device.view.state)?.kind !== 'deal' || (me === 1 && task.type === 'share')) return undefined;
      await new Promise((resolve) => clock.setTimeout(resolve, me === 1 ? 5600 : honest));
      return makeStep(deck, me, task);
    };
  };
  await table.start('nokosu', {}, count, 9000);
  const dealer = table.devices.find(({ view }) => view.me === 1);
  new Cheater(table, dealer);
  await table.until(() => need(dealer.view.state).kind === 'deal');
  return table;
}

for (const [count, honest, limit] of [
  [3, 0, 25_000],
  [4, 0, 25_000],
  [4, 4000, 40_000],
])
  test(`a slow dealer is named, and costs the host no office: ${count} devices, honest steps of ${honest} ms`, async () => {
    const table = await slowDealer(count, honest);
    await table.until(() => table.honest.every(({ view }) => holdupOf(view, true)?.devices.includes(1)), limit);
    assert.ok(!(await table.world.run(20_000, () => table.devices[0].view.role !== 'hosting')));
  });
