import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fairnessOf } from '../../src/log/fairness.ts';
import { seatOf } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

test('a dealer that has read the next deck cannot pick another of its hands under Fair dice', async () => {
  const table = new SimTable(3, 4);
  new Referee(table);
  const [host, friend, hopper, honest] = table.devices;
  for (const device of [host, friend, hopper]) new Cheater(table, device);
  await table.start('nokosu', { rounds: 2 }, 5, 9000);
  // With every split logged, the three hold all parts of the honest dealer's secret, and so can read this deck.
  await table.until(() => host.view.state.deck && Object.keys(host.view.state.nextDeck?.splits ?? {}).length === 4);
  for (const device of table.devices) device.idle = true;
  await table.world.run(2000);
  const { nextDeck, seats } = host.view.state;
  const [me, wanted] = [hopper.view.me, seats.findIndex(({ device }) => device === null)];
  const old = seatOf(host.view.state, me);
  hopper.session.ask({ type: 'remove', seat: old });
  await table.until(() => seatOf(hopper.view.state, me) < 0);
  hopper.session.ask({ type: 'claim', key: hopper.key, name: 'Again', seat: wanted });
  await table.until(() => [host, friend].every(({ view }) => view.state.devices[me].claims));
  for (const { session } of [host, friend]) session.ask({ type: 'rule', ruling: 'seat', device: me });
  await table.until(() => seatOf(honest.view.state, me) === wanted);
  for (const device of table.devices) device.idle = false;
  await table.until(() => honest.view.state.deck?.number >= nextDeck.number && honest.view.state.dealt, 300_000);
  const { state, own } = honest.view;
  const hasChosen = state.deck.number === nextDeck.number && state.deck.holders[wanted] === me;
  const { level } = fairnessOf(state, honest.view.me, own);
  assert.deepEqual(table.errors, []);
  assert.ok(
    !hasChosen || level !== 'fair',
    `It holds the hand of seat ${wanted} in place of ${old}, and the badge says ${level}`,
  );
});
