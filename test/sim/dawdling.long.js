// A host that stays just within each of its deadlines, one after the other.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { CHAIN_LENGTH } from '../../src/fair/dice.ts';
import { choiceDue } from '../../src/log/due.ts';
import { hasLinks } from '../../src/log/state.ts';
import { Cheater } from './cheater.js';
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
