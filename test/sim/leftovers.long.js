// Cheats with what a lobby, a stopped game or a former player leaves behind.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createVault } from '../../src/fair/vault.ts';
import { signRequest, voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { isPlaying } from '../../src/log/rulings.ts';
import { deviceOf, isOver, seatOf } from '../../src/log/state.ts';
import { settingsFor } from '../support/bot-player.js';
import { Cheater } from '../../testing/cheater.ts';
import { lobbyOfTwo } from './lobby-of-two.js';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

const badge = ({ view }) => fairnessOf(view.state, view.me, view.own);

async function putOutOfLobby(seed) {
  const { table, cheater, host, victim, third } = await lobbyOfTwo(seed);
  await table.world.run(1000);
  const forgery = await cheater.fork();
  assert.ok(await forgery.elect({ without: [1] }));
  await forgery.adopt();
  await table.until(() => seatOf(victim.view.state, 1) < 0);
  await table.world.run(6000);
  victim.session.sit('Tumble'); // The player finds its seat gone and taps again.
  await table.until(() => seatOf(victim.view.state, 1) >= 0);
  table.boot(third);
  await table.until(() => third.view.state?.seats.length === 3);
  await table.world.run(10_000); // All three hear each other steadily.
  assert.deepEqual(victim.view.state.marks, []);
  return { table, cheater, host, victim, third };
}

for (const seed of [1, 2])
  test(`a host cannot finish a roll without a witness that all hear, seed ${seed}`, async () => {
    const { table, cheater, host, third } = await putOutOfLobby(seed);
    // The host's own page is made deaf to the victim's links. An altered one would look at them first, and choose.
    cheater.incoming.add((message) => !(message.t === 'link' && message.by === 1) && message);
    host.session.ask({ type: 'start' });
    await table.until(() => third.view.state.rolls.length);
    await table.world.run(15_000);
    const { state } = third.view;
    assert.ok(!state.rolls.some(({ mark }) => mark === 'dropped'), 'Promise 6: left out of a roll with no ruling');
  });

for (const seed of [1, 2])
  test(`the mark names the altered device, under an honest host, seed ${seed}`, async () => {
    const { table, host, victim, third } = await putOutOfLobby(seed);
    // It puts the third device next in line, gives its office up, and from there on runs honest code.
    host.session.ask({ type: 'swap', seat: 1, other: 2 });
    await table.world.run(1000);
    table.kill(host, true);
    await table.until(() => third.view.role === 'hosting');
    table.boot(host);
    await table.world.run(15_000);
    third.session.ask({ type: 'start' });
    await table.until(() => third.view.state.play);
    assert.ok(await table.finish());
    const { marks } = badge(victim);
    assert.ok(
      marks.every(({ device, against }) => [device, ...against].includes(0)),
      'Promise 6: the mark names only honest devices',
    );
  });

test('a foul that has a deal made again marks the next game too', async () => {
  const table = new SimTable(3, 3);
  const [host, friend, victim] = table.devices;
  const cheater = new Cheater(table, host);
  new Cheater(table, friend);
  let realCheck;
  table.alter = ({ vault }, device) => {
    const { makeStep, checkParts } = vault;
    // The friend seals a false part for the host, which keeps quiet about it until it suits.
    if (device === host) [realCheck, vault.checkParts] = [checkParts, async () => undefined];
    if (device === friend)
      vault.makeStep = async (...values) => {
        const step = await makeStep(...values);
        return step?.type === 'split' ? { ...step, sealed: [step.sealed[1], step.sealed[1]] } : step;
      };
  };
  table.boot(host, { name: 'Pip', settings: settingsFor('nokosu'), online: true });
  table.boot(friend);
  await table.until(() => host.view.state?.seats.length === 2);
  table.boot(victim);
  await table.until(() => host.view.state.seats.length === 3);
  for (const device of table.devices) device.idle = true;
  host.session.ask({ type: 'start' });
  for (let game = 1; ; game++) {
    await table.until(() =>
      [host, victim].every(({ view }) => view.state?.games.length === game && view.hands.some(Boolean)),
    );
    if (game === 3) break;
    await table.world.run(500);
    const forgery = await cheater.fork();
    const { deck } = forgery.state;
    assert.ok(await forgery.add({ ...(await realCheck(deck, forgery.me)), deck: deck.number }));
    assert.ok(await forgery.add({ type: 'lobby' }));
    assert.ok(await forgery.add({ type: 'start' }));
    await forgery.adopt();
  }
  const { level, marks } = badge(victim);
  assert.deepEqual([level, marks.map(({ kind, against }) => [kind, against])], ['marked', [['foul', [1]]]]);
  assert.deepEqual(
    victim.view.state.marks.map(({ game }) => game),
    [0, 1, 1, 2],
  );
});

for (const [what, change] of Object.entries({
  seats: { type: 'swap', seat: 2, other: 3 },
  rules: { type: 'configure', settings: { ...settingsFor('nokosu'), rounds: 2 } },
}))
  test(`${what} that change after the deck could be read are marked`, async () => {
    const table = new SimTable(3, 3);
    const [host, friend, victim] = table.devices;
    const [cheater, helper] = [new Cheater(table, host), new Cheater(table, friend)];
    table.boot(host, { name: 'Pip', settings: settingsFor('nokosu'), online: true });
    table.boot(friend);
    await table.until(() => host.view.state?.seats.length === 2);
    table.boot(victim);
    await table.until(() => victim.view.state?.seats.length === 3);
    victim.session.sit('Second');
    await table.until(() => host.view.state.seats.length === 4 && host.view.state.nextDeck?.shuffles === 3);
    await table.world.run(6000);
    for (const device of table.devices) device.idle = true;
    let split;
    const hold = (message) =>
      message.entry?.type === 'split' && message.entry.by === 2 ? void (split = message.entry) : message;
    for (const each of [cheater, helper]) each.incoming.add(hold);
    const lobby = host.view.state.length;
    // The host starts the game for the victim alone, and does not make the opening roll.
    cheater.incoming.add((message) => message.t !== 'page' && message);
    helper.incoming.add((message) => message.t !== 'page' && message);
    const first = await cheater.fork();
    assert.ok(await first.add({ type: 'start' }));
    await first.publish([victim], 600);
    await table.until(() => split);

    // With the victim's split, which is not in the log, the two could open its hands.
    const forgery = await cheater.fork(lobby);
    const sig = await helper.vault.sign(voteDigest(1, host.key, forgery.state));
    assert.ok(await forgery.elect({ votes: [{ by: 1, sig }] }));
    assert.ok(await forgery.add(change));
    assert.ok(await forgery.add({ type: 'start' }));
    await forgery.adopt();
    table.kill(friend, true);
    friend.store.rows = [...host.store.rows];
    for (const each of [cheater, helper]) each.incoming.clear();
    table.boot(friend);
    await table.until(() => victim.view.hands.some(Boolean));
    await table.world.run(5000);
    assert.deepEqual(
      badge(victim).marks.map(({ kind }) => kind),
      ['taken-back'],
    );
  });

test('former players cannot fill the log in mid-game', async () => {
  const table = Object.assign(new SimTable(3, 3), { games: SHORT_GAMES, hasty: true });
  const [host, ...guests] = table.devices;
  const cheater = new Cheater(table, host);
  host.idle = true;
  table.boot(host, { name: 'Pip', settings: settingsFor('consulto'), online: true });
  await table.until(() => host.view.role === 'hosting');
  host.session.ask({ type: 'bot', name: 'Bot', level: 1 });
  host.session.ask({ type: 'start' });
  await table.until(() => host.view.state.rolls.length && !host.view.state.roll);
  let forgery = await cheater.fork();
  const as = async (vault, body) =>
    forgery.push(await signRequest(vault, { ...body, at: forgery.state.length }, forgery.state.head), true);
  const puppets = [];
  while (puppets.length < 3) {
    const vault = createVault(table.suite, table.bytes);
    const { key } = await vault.open(forgery.state.table);
    assert.ok(await as(vault, { type: 'claim', key, name: 'P', seat: 1 }));
    const by = deviceOf(forgery.state, key);
    assert.ok(await forgery.add({ type: 'rule', ruling: 'seat', device: by }));
    assert.ok(await as(vault, { type: 'remove', by, seat: 1 }));
    puppets.push({ vault, by });
  }
  await forgery.adopt();
  host.idle = false;
  await table.until(() => host.view.state && isOver(host.view.state));
  host.session.ask({ type: 'rematch', without: [1] });
  host.session.ask({ type: 'configure', settings: settingsFor('consulto') });
  await table.until(() => !host.view.state.play);
  for (const guest of guests) table.boot(guest);
  await table.until(() => host.view.state.seats.length === 3);
  await table.world.run(6000);
  for (const device of table.devices) device.idle = true;
  host.session.ask({ type: 'start' });
  await table.world.run(6000);

  forgery = await cheater.fork();
  assert.ok(isPlaying(forgery.state) && forgery.state.seats.length === 3);
  for (const { vault, by } of puppets)
    for (let id = 0; await as(vault, { type: 'note', by, id, kind: 'retried', game: 0, against: [] }); id++);
  assert.equal(forgery.state.length - host.view.state.length, LIMITS.unseatedNotes);
});
