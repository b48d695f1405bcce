// Cheats across the start and the end of a game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createVault } from '../../src/fair/vault.ts';
import { signRequest } from '../../src/log/entry.ts';
import { choiceDue } from '../../src/log/due.ts';
import { cardsInHand, mayPlay, pieces } from '../../src/games/nokosu/round.ts';
import { legalPlays } from '../../src/games/nokosu/trick.ts';
import { deviceOf, seatOf } from '../../src/log/state.ts';
import { settingsFor } from '../support/bot-player.js';
import { Cheater } from '../../testing/cheater.ts';
import { lobbyOfTwo } from './lobby-of-two.js';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

/** The altered host and one honest guest sit. A second honest device is there, and its join is held back. */
async function lobby(seed, prepare) {
  const { table, cheater, host, victim, third } = await lobbyOfTwo(seed);
  await prepare?.(table, cheater);
  const held = {};
  cheater.incoming.add((m) => (m.entry?.type === 'join' ? void (held.join = m.entry) : m));
  table.boot(third);
  await table.until(() => held.join);
  await table.world.run(15_000); // The honest two hear each other steadily.
  return { table, cheater, host, victim, third, held };
}

for (const isOneBatch of [false, true])
  test(`a forced removal is refused, ${isOneBatch ? 'in the batch that seats the third' : 'after it is seated'}`, async () => {
    const { table, cheater, victim, third, held } = await lobby(1);
    const log = await cheater.fork();
    assert.ok(await log.push(held.join));
    if (!isOneBatch) await log.publish(undefined, 1000).then(() => table.world.run(1000));
    assert.ok(await log.add({ type: 'start' }));
    assert.ok(await log.add({ type: 'rule', ruling: 'remove', device: 1, force: true }));
    await log.adopt();
    await table.world.run(30_000);
    assert.ok(!third.view.state.devices[1].removed && !victim.view.ending, 'Promise 6: removed by one of three');
  });

test(`a newcomer does not inherit a signature with its number`, async () => {
  let puppet;
  const as = async (log, vault, body) =>
    assert.ok(await log.push(await signRequest(vault, { ...body, at: log.state.length }, log.state.head), true));
  const { table, cheater, host, third, held } = await lobby(1, async (table, cheater) => {
    const log = await cheater.fork();
    // One key at a time comes and goes, until the numbers are used up.
    while (log.state.devices.length < 64) {
      const vault = createVault(table.suite, table.bytes);
      const { key } = await vault.open(log.state.table);
      await as(log, vault, { type: 'join', key, name: 'P' });
      const by = deviceOf(log.state, key);
      if (!puppet) await as(log, vault, { type: 'rule', ruling: 'away', device: 1, by });
      puppet ??= by;
      await as(log, vault, { type: 'remove', seat: 2, by });
    }
    cheater.plan = log;
  });
  // The victim's answering commit is held, for less than the 8 s that a host has.
  cheater.incoming.add((m) => !(m.entry?.type === 'commit' && m.entry.by === 1) && m);
  const stale = held.join;
  await cheater.plan.adopt();
  const since = table.world.now;
  await table.until(() => held.join !== stale && host.view.state);
  const log = await cheater.fork();
  assert.ok(await log.push(held.join));
  assert.equal(deviceOf(log.state, third.key), puppet);
  assert.ok(await log.add({ type: 'start' }));
  assert.ok(await log.add({ type: 'rule', ruling: 'away', device: 1 }));
  await log.adopt();
  const unseen = () => third.view.state.rolls.filter(({ witnesses }) => witnesses.every(({ device }) => device !== 1));
  await table.world.run(since + 7500 - table.world.now);
  const away = third.view.state.devices[1].away;
  cheater.relent();
  await table.world.run(5000);
  assert.ok(!away && !unseen().length, 'Promise 6: ruled away on a signature that the honest third never gave');
});

test(`latecomers get no timer under 15 s`, async () => {
  const table = Object.assign(new SimTable(1, 3), { hasty: true });
  const [host, ...guests] = table.devices;
  new Cheater(table, host);
  for (const guest of guests) guest.idle = true;
  table.boot(host, { name: 'Pip', settings: settingsFor('consulto', { timer: 1 }), online: true });
  await table.until(() => host.view.role === 'hosting');
  for (const _ of guests) host.session.ask({ type: 'bot', name: 'Bot', level: 1 });
  host.session.ask({ type: 'start' });
  await table.until(() => host.view.state.play);
  for (const [index, guest] of guests.entries()) {
    table.boot(guest);
    await table.until(() => guest.view.state?.play && guest.view.role === 'following');
    guest.session.ask({ type: 'claim', key: guest.key, name: 'G', seat: index + 1 });
    await table.until(() => guest.view.me >= 0);
    await table.world.run(1000);
    for (const each of [host, ...guests.slice(0, index)])
      each.session.ask({ type: 'rule', ruling: 'seat', device: guest.view.me });
    await table.until(
      () => seatOf(guest.view.state, guest.view.me) >= 0 && !guest.view.state.devices[guest.view.me].away,
    );
  }
  const count = () => guests[0].view.state.games[0].seats.slice(1).reduce((sum, { botMoves }) => sum + botMoves, 0);
  const before = count();
  await table.world.run(14_000);
  assert.equal(count() - before, 0, 'Promise 6: bots move for honest players within 14 s');
});

test('the others can go on after their host has stopped the game with its own foul', async () => {
  const table = Object.assign(new SimTable(5, 3), { games: SHORT_GAMES });
  const [host, ...guests] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('nokosu', { rounds: 0 }, 3, 6000);
  const { session } = host;
  const { ask } = session;
  let done;
  session.ask = (body) => {
    const { state, me, hands } = cheater.view;
    const { round } = state.play.context;
    const cards = choiceDue(state, me) && round.trump && !done ? cardsInHand(round, round.turn, hands[round.turn]) : [];
    const legal = cards.length ? legalPlays(cards, pieces(round.trick), round.trump) : [];
    const { position, ...piece } =
      cards.find((card) => !legal.includes(card) && mayPlay(round, card, card.position)) ?? {};
    if (piece.kind) done = true;
    ask.call(session, piece.kind ? { ...body, move: { type: 'PLAY', piece, position } } : body);
  };
  await table.until(() => table.views.every(({ state }) => state.foul));
  assert.equal(guests[0].view.state.foul.device, 0);
  const isOn = () => guests.every(({ view }) => view.state.host !== 0);
  assert.ok(await table.world.run(30_000, isOn), 'Promise 7: the proven cheater stays host');
});

test('a ruling by a second key that has left the lobby does not count in the game', async () => {
  const { table, cheater, third, held } = await lobby(1);
  const log = await cheater.fork();
  const vault = createVault(table.suite, table.bytes);
  const { key } = await vault.open(log.state.table);
  const as = async (body) =>
    assert.ok(await log.push(await signRequest(vault, { ...body, at: log.state.length }, log.state.head), true));
  await as({ type: 'join', key, name: 'P' });
  await as({ type: 'rule', ruling: 'away', device: 1, by: 2 });
  assert.ok(await log.add({ type: 'rule', ruling: 'away', device: 1 }));
  await as({ type: 'remove', seat: 2, by: 2 });
  assert.ok(await log.push(held.join));
  assert.ok(await log.add({ type: 'start' }));
  cheater.incoming.add((m) => !(m.entry?.type === 'commit' && m.entry.by === 1) && m);
  await log.adopt();
  await table.world.run(7000);
  cheater.relent();
  await table.world.run(5000);
  const unseen = third.view.state.rolls.filter(({ witnesses }) => witnesses.every(({ device }) => device !== 1));
  assert.equal(unseen.length, 0, 'Promise 6: left out of rolls in a game of three');
});
