// A deck that was made while a device was out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handsKnownLines } from '../../components/table/dialogs/hands-known.ts';
import { positionsOf } from '../../src/fair/deck.ts';
import { weight } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { seatOf, standIn } from './card-table.js';
import { hearEachOther } from './mid-game.js';
import { realSuite } from './real-suite.js';
import { SimTable } from './table.js';

/** With the log and the gang's own keys alone. */
async function readHand([first, ...rest], victim) {
  const [{ deck }, me, of] = [first.view.state, first.view.me, victim.view.me];
  const parts = { ...deck.handovers[of]?.parts };
  for (const { services, view } of rest)
    parts[view.me] = (await services.vault.makeStep(deck, view.me, { type: 'part', dealer: view.me, of })).part;
  const handed = { ...deck, handovers: { [of]: { heir: me, hidden: [me], parts } } };
  return first.services.vault.peek(handed, me, of, positionsOf(deck, seatOf(victim)));
}

test('the panel says who could read a hand, also once the third device is back from missing the deal', async () => {
  const table = new SimTable(1, 3, realSuite);
  new Referee(table);
  const [host, other, altered] = table.devices;
  let waits = true;
  new Cheater(table, altered).outgoing.add((m) => !(waits && m.entry?.type === 'deck-key') && m);
  for (const device of table.devices) device.idle = true;
  await table.start('nokosu', {}, 3, 6000);
  await table.until(() => host.view.state.rollCount);
  table.kill(other, true);
  waits = false;
  await standIn(table, [host, altered], other);
  await table.until(() => host.view.state.dealt);
  table.boot(other);
  await table.until(() => weight(host.view.state, other.view.me) && hearEachOther(table.devices));
  await table.world.run(5000);
  const { state, hands } = host.view;
  assert.deepEqual(table.errors, []);
  assert.deepEqual(await readHand([altered], host), hands[seatOf(host)]);
  assert.match(handsKnownLines(state).at(-1), /^Only the devices of Pip and Rattle shuffled these cards/);
});
