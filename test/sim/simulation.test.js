import assert from 'node:assert/strict';
import { test } from 'node:test';
import { positionsOf } from '../../src/fair/deck.ts';
import { SimTable } from './table.js';

test('a table split evenly between an old host and a new one comes together', async () => {
  const table = new SimTable(1, 4);
  const { world, devices } = table;
  table.inspect = ({ type, actorRef, snapshot }, device) => {
    if (type === '@xstate.snapshot' && actorRef.logic.id === 'table') device.situation = snapshot.context.situation;
  };
  await table.start('consulto');
  await world.run(6000);
  const [old, ...rest] = devices;
  world.groups.set(old, 'old');

  // One voter goes over to the old host before it hears who has won.
  await table.until(() => rest.some(({ situation }) => situation.standing === 'candidate'));
  const winner = rest.find(({ situation }) => situation.standing === 'candidate');
  const voter = rest.find((device) => device !== winner);
  await table.until(() => rest.every(({ situation }) => situation.votedTerm === 1));
  await world.run(1);
  world.groups.set(voter, 'old');
  const sides = () =>
    [old, winner].map(({ situation: { state, me, reached } }) => [state.term, state.host === me, reached.length]);
  await table.until(() => sides().every(([, hosts, reached]) => hosts && reached === 2));
  assert.deepEqual(sides(), [
    [0, true, 2],
    [1, true, 2],
  ]);

  world.groups.clear();
  table.hasty = true;
  assert.ok(await table.finish(), table.describe());
});

/** What the first bot to move is told, with the dealt hands of two seats exchanged as this device decrypts them. */
async function firstBotView(exchange = []) {
  const table = new SimTable(2, 1);
  let told;
  table.alter = (services) => {
    const { think, vault } = services;
    const { peek } = vault;
    services.think = (view) => ((told ??= { view, hands: table.views[0].hands }), think(view));
    vault.peek = (deck, me, dealer, positions) => {
      const { seat } = deck.draws[positions[0]];
      const source = exchange.includes(seat) ? exchange.find((other) => other !== seat) : seat;
      return peek(deck, me, dealer, positionsOf(deck, source));
    };
  };
  await table.start('nokosu', {}, 4);
  await table.until(() => told);
  return told;
}

test('a bot is told the same whatever the other hands on its device hold', async () => {
  const plain = await firstBotView();
  const others = [1, 2, 3].filter((seat) => seat !== plain.view.seat);
  const exchanged = await firstBotView(others);
  assert.notDeepEqual(exchanged.hands, plain.hands);
  assert.deepEqual(exchanged.view, plain.view);
  assert.notDeepEqual((await firstBotView([plain.view.seat, others[0]])).view, plain.view, 'its own hand does show');
});

test('a move that answers dice which the host has yet to log is made, however long the roll took to sign', async () => {
  const table = Object.assign(new SimTable(2, 3), { thinking: 10 });
  table.world.delay = 100;
  table.alter = ({ vault, clock }) => {
    const { sign } = vault;
    vault.sign = (message) => new Promise((resolve) => clock.setTimeout(() => resolve(sign(message)), 5));
  };
  await table.start('consulto');
  await table.until(() => table.views.every(({ state }) => state.rollCount > 12));
  assert.deepEqual([...table.swallowed, ...table.views.flatMap(({ notices }) => notices)], []);
});
