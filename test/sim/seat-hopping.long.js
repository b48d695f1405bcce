// Changing seats once the cards can be read.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fairnessOf } from '../../src/log/fairness.ts';
import { seatOf } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

const idle = (table, is) => table.devices.forEach((each) => (each.idle = is));

async function hop(table, hopper, wanted, signers) {
  const { me, state } = hopper.view;
  hopper.session.ask({ type: 'remove', seat: seatOf(state, me) });
  await table.until(() => seatOf(hopper.view.state, me) < 0);
  hopper.session.ask({ type: 'claim', key: hopper.key, name: 'Again', seat: wanted });
  await table.until(() => signers.every(({ view }) => view.state.devices[me].claims));
  for (const { session } of signers) session.ask({ type: 'rule', ruling: 'seat', device: me });
  await table.until(() => table.devices.every(({ view }) => seatOf(view.state, me) === wanted));
}

function assertMarked({ view: { state, me, own } }, hopper) {
  const { level, marks } = fairnessOf(state, me, own);
  assert.equal(level, 'marked');
  assert.ok(marks.some(({ kind, device }) => kind === 'reseated' && device === hopper.view.me));
}

test("a host that changes to a bot's seat, whose hand it knows, marks the game", async () => {
  const table = new SimTable(3, 4);
  new Referee(table);
  const [hopper, one, two, honest] = table.devices;
  for (const device of [hopper, one, two]) new Cheater(table, device);
  await table.start('nokosu', { rounds: 1 }, 5, 9000);
  await table.until(() => table.devices.every(({ view }) => view.state.dealt && view.state.rolls.length > 1));
  idle(table, true);
  await table.world.run(2000);
  const { me, state: dealt } = hopper.view;
  const wanted = dealt.seats.findIndex(({ device }) => device === null);
  assert.equal(dealt.deck.holders[wanted], me, 'setup: as host it has been shown both hands');
  assert.deepEqual(dealt.deck.shown, {}, 'setup: no card has been played');
  // It lets another be elected, since a host cannot give up its last seat.
  table.kill(hopper, true);
  await table.until(() => honest.view.state.host !== me);
  table.boot(hopper);
  await table.until(() => hopper.view.state?.head === honest.view.state.head && !honest.view.state.devices[me].away);
  await table.world.run(3000);
  await hop(table, hopper, wanted, [one, two]);
  assertMarked(honest, hopper);
});

test('so does a dealer that changes seats between the last split and the deal', async () => {
  const table = new SimTable(3, 4);
  new Referee(table);
  const [host, friend, hopper, honest] = table.devices;
  for (const device of [host, friend, hopper]) new Cheater(table, device);
  await table.start('nokosu', { rounds: 2 }, 5, 9000);
  await table.until(() => host.view.state.deck && Object.keys(host.view.state.nextDeck?.splits ?? {}).length === 4);
  idle(table, true);
  await table.world.run(2000);
  const { nextDeck, seats } = host.view.state;
  await hop(
    table,
    hopper,
    seats.findIndex(({ device }) => device === null),
    [host, friend],
  );
  assertMarked(honest, hopper);
  assert.notEqual(honest.view.state.nextDeck?.number, nextDeck.number, 'the deck that it could read is given up');
});
