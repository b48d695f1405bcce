// The deck at a table: what is refused, and what becomes of a hand whose player leaves.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { owedShares } from '../../src/fair/deck.ts';
import { IDENTITY, add, times } from '../../src/fair/group.ts';
import { genShuffle } from '../../src/fair/shuffle.ts';
import { objection } from '../../src/log/apply.ts';
import { isOver, weight } from '../../src/log/state.ts';
import { range } from '../../src/util/lists.ts';
import { seeded } from '../../src/util/random.ts';
import { entriesOf, inMidTrick, seatOf, standIn, started, vanish } from './card-table.js';
import { toySuite } from '../../testing/toy-suite.ts';

test('shares for too few or too many cards are refused', async () => {
  const { table, devices } = await started(3, 'pile');
  await table.until(() => devices[0].view.state.tasks.some(({ task }) => task.type === 'share'));
  const { state } = devices[0].view;
  const { task, deck, device } = state.tasks.find(({ task }) => task.type === 'share');
  const shares = owedShares(deck, device).map(() => IDENTITY);
  const refusal = (shares) =>
    objection(state, { ...task, deck: deck.number, by: device, at: state.length, shares }, table.games);
  assert.deepEqual([shares.slice(1), shares, [...shares, IDENTITY]].map(refusal), ['share', undefined, 'share']);
});

for (const honest of range(3))
  test(`each card comes to each position equally often, though only shuffler ${honest + 1} of 3 is not fixed`, () => {
    const { group } = toySuite;
    const [size, deals, secret] = [28, 1120, 12345n];
    const source = (chance) => (length) => Buffer.from(range(length).map(() => chance() * 256)).toString('base64url');
    const cards = range(size).map((card) => group.point(`card|${card}`));
    const counts = range(size * size).map(() => 0);
    const fresh = source(seeded(honest));
    const shuffle = (deck, turn) =>
      genShuffle({ group, random: turn === honest ? fresh : source(seeded(99)) }, deck, times(group, secret)).after;
    const before = range(honest).reduce(shuffle, { alpha: cards.map(() => IDENTITY), beta: cards });
    for (const _ of range(deals)) {
      const { alpha, beta } = range(3).slice(honest).reduce(shuffle, before);
      for (const at of range(size))
        counts[at * size + cards.indexOf(add(group, [beta[at]], [times(group, secret, alpha[at])]))]++;
    }
    const expected = deals / size;
    const chiSquare = counts.reduce((total, count) => total + (count - expected) ** 2 / expected, 0);
    // For a table of permutations its mean is size × (size − 1), and its deviation about √2 × size.
    assert.ok(Math.abs(chiSquare - size * (size - 1)) < 3.5 * Math.SQRT2 * size, `χ² is ${chiSquare}`);
  });

test('decks are shuffled ahead, no secret is split before a game fixes its deck, and nothing is owed after a round', async () => {
  const { table, devices } = await started(3, 'nokosu', { rounds: 2 });
  assert.ok(await table.finish());
  const types = entriesOf(devices[0]).flatMap(({ type, move }) =>
    ['start', 'shuffle', 'split', 'share'].includes(type) ? type : (move?.type ?? []),
  );
  const runs = types.filter((type, index) => type !== types[index - 1]).join(' ');
  assert.match(
    runs,
    /^shuffle start (ROLL |split )+share ROLL [^L]*shuffle [^L]*split (PICK )?PLAY share ROLL PICK PLAY$/,
  );
  assert.equal(types.filter((type) => type === 'shuffle').length, 6);
});

for (const [who, index, count, game] of [
  ['a guest', 1, 3, 'nokosu'],
  ['the host', 0, 3, 'nokosu'],
  ['the host, with its bot,', 0, 3, 'pile'],
]) {
  test(`${who} vanishes from a game of ${game}, and a bot plays the same cards in that round and the next`, async () => {
    const { table, referee, devices } = await started(count, game, { rounds: 2 }, game === 'pile' ? 4 : 3);
    const [leaver, rest] = [devices[index], devices.toSpliced(index, 1)];
    await table.until(() => rest.every(({ view }) => Object.keys(view.state.nextDeck?.splits ?? {}).length === 3));
    const decks = [rest[0].view.state.deck, rest[0].view.state.nextDeck];
    vanish(table, leaver);
    await standIn(table, rest, leaver);
    const played = new Map();
    await table.until(() => {
      const { deck } = rest[0].view.state;
      if (deck) played.set(deck.number, deck.cipher);
      return isOver(rest[0].view.state);
    });
    assert.deepEqual(
      [...played.values()],
      decks.map(({ cipher }) => cipher),
    );
    const { state } = await referee.reads(await rest[0].session.record());
    assert.deepEqual(
      state.marks.filter(({ kind }) => kind !== 'dropped'),
      [],
    );
  });
}

test('of two devices, the one that stays plays all hands on', async () => {
  const { table, devices } = await started(2, 'nokosu', {}, 3);
  const [host, guest] = devices;
  await inMidTrick(table);
  const { hands, state } = host.view;
  vanish(table, host);
  await table.until(() => guest.view.mayGoOn);
  guest.session.goOn();
  await table.until(() => isOver(guest.view.state));
  assert.equal(guest.view.state.lastHands.number, state.deck.number);
  for (const seat of [0, 2]) assert.deepEqual(guest.view.state.lastHands.hands[seat], hands[seat]);
  assert.deepEqual(
    guest.view.state.marks.map(({ kind }) => kind),
    ['forced'],
  );
});

test('a hand is passed on only once every other player has agreed, by a tap where its device is still there', async () => {
  const { table, devices } = await started(5);
  const [host, idler, ...others] = devices;
  const last = others.pop();
  await inMidTrick(table);
  idler.idle = true;
  const [seat, device] = [seatOf(idler), idler.view.me];
  for (const { session } of [host, ...others]) session.ask({ type: 'rule', ruling: 'replace', device });
  await table.world.run(20_000);
  assert.ok(!weight(host.view.state, device));
  assert.equal(host.view.hands[seat], undefined);
  const { cause, ways } = holdupOf(last.view, true);
  assert.equal(cause, 'cards');
  last.session.ask(ways[0].asks[0]);
  await table.until(() => host.view.hands[seat], 2000);
});

test('where that device is gone, a majority’s ruling is enough for the rest', async () => {
  const { table, devices } = await started(5);
  const [host, leaver, ...others] = devices;
  await inMidTrick(table);
  vanish(table, leaver);
  await standIn(table, [host, ...others.slice(1)], leaver);
  await table.until(() => host.view.hands[seatOf(leaver)], 3000);
});

test('one player after another can leave, but with two gone together the round is dealt again, marked', async () => {
  for (const together of [false, true]) {
    const { table, devices } = await started(5);
    const [host, first, second, ...rest] = devices;
    await inMidTrick(table);
    table.thinking = 2000;
    const { number } = host.view.state.deck;
    vanish(table, first);
    if (together) vanish(table, second);
    await standIn(table, [host, ...rest], first);
    if (!together) await table.until(() => host.view.hands[seatOf(first)]).then(() => vanish(table, second));
    await standIn(table, [host, ...rest], second);
    table.thinking = 200;
    await table.until(() => isOver(host.view.state));
    const { marks, lastHands } = host.view.state;
    assert.equal(lastHands.number > number, together);
    assert.deepEqual(
      marks.map(({ kind, against }) => [kind, against.toSorted()]),
      together ? [['redealt', [host, first, second].map(({ view }) => view.me).sort()]] : [],
    );
  }
});
