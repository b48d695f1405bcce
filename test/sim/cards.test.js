// The deck at a table. cards.long.js has more.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GAMES } from '../../machines/games/registry.ts';
import { deck as nokosuDeck } from '../../src/games/nokosu/piece.ts';
import { due } from '../../src/log/due.ts';
import { weight } from '../../src/log/state.ts';
import { range } from '../../src/util/lists.ts';
import { entriesOf, inMidTrick, seatOf, standIn, started, vanish } from './card-table.js';

test('the registry knows the size of the deck that the rules use', () => {
  for (const players of [3, 4, 5]) assert.equal(GAMES.nokosu.deck.cards(players), nokosuDeck(players).length);
});

test('a game can draw to any seat and to the table, in any round', async () => {
  const { table, referee, devices } = await started(3, 'pile', {}, 4);
  await table.until(() => devices[1].view.state.play.context.plays === 4 && due(devices[1].view.state).kind === 'move');
  const { deck, play } = devices[1].view.state;
  const order = referee.cards.orderOf(deck);
  assert.equal(play.context.up, order[15]);
  await table.until(() => devices[1].view.hands[seatOf(devices[1])]);
  const seat = seatOf(devices[1]);
  assert.deepEqual(
    devices[1].view.hands,
    range(4).map((each) => (each === seat ? [2 * seat, 2 * seat + 1, 8 + seat].map((at) => order[at]) : undefined)),
  );
  assert.ok(await table.finish());
  assert.deepEqual((await referee.reads(await devices[2].session.record())).state.marks, []);
});

test('a player who comes back takes the hand over at once, and the table says who has seen it', async () => {
  const { table, devices } = await started(3);
  const [host, leaver, other] = devices;
  await inMidTrick(table);
  const [seat, { hands, me }] = [seatOf(leaver), leaver.view];
  vanish(table, leaver);
  await standIn(table, [host, other], leaver);
  await table.until(() => host.view.hands[seat]);
  assert.deepEqual(host.view.hands[seat], hands[seat]);
  assert.equal(other.view.hands[seat], undefined);
  table.thinking = 3000;
  leaver.watches = false;
  table.boot(leaver);
  await table.until(
    () => leaver.view.state && weight(leaver.view.state, me) && leaver.view.state.head === host.view.state.head,
  );
  assert.deepEqual(leaver.view.hands, hands);
  assert.equal(leaver.view.state.deck.handovers[me].heir, 0);
  const { length } = host.view.state;
  assert.ok(await table.finish());
  const later = entriesOf(host)
    .slice(length)
    .filter((entry) => entry.type === 'move' && entry.seat === seat);
  assert.ok(later.length && later.every(({ by, bot }) => by === me && !bot));
});
