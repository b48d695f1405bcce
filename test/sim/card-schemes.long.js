// Cheats at cards that take preparation. Those that work on the deck itself use the real cryptography.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { cardPoints, shuffleStatement } from '../../src/fair/deck-statements.ts';
import { toText } from '../../src/fair/digest.ts';
import { add, randomScalar, times } from '../../src/fair/group.ts';
import { mac } from '../../src/fair/keyring.ts';
import { genShuffleProof } from '../../src/fair/shuffle.ts';
import { openPart, sharedPoint } from '../../src/fair/split.ts';
import { cardsInHand, mayPlay, pieces } from '../../src/games/nokosu/round.ts';
import { legalPlays } from '../../src/games/nokosu/trick.ts';
import { sealDigest, signRequest, voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { readRecord } from '../../src/log/record-reader.ts';
import { isOver, need, weight } from '../../src/log/state.ts';
import { range } from '../../src/util/lists.ts';
import { Cheater } from '../../testing/cheater.ts';
import { realSuite } from './real-suite.js';
import { SHORT_GAMES } from './short-games.js';
import { simulateCards } from './simulate.js';
import { SimTable } from './table.js';

const { group } = realSuite;
const tableOf = (count) => Object.assign(new SimTable(5, count, realSuite), { games: SHORT_GAMES });
const quickTableOf = (count) => Object.assign(new SimTable(5, count), { games: SHORT_GAMES });
const atSeat = (table, seat) => table.devices.find(({ view }) => view.me === table.views[0].state.seats[seat].device);
const secretOf = (device, deck) =>
  group.hashToScalars(
    'deck_secret',
    mac(device.store.notes.seed, `deck secret ${deck.keys[device.view.me].salt}`),
    1,
  )[0];
const open = (cipher, secret) =>
  cipher.beta.map((beta, at) =>
    cardPoints(group, cipher.beta.length).indexOf(add(group, [beta], [times(group, secret, cipher.alpha[at])])),
  );
/** A device makes no step for which `holds` is true. */
function holding(table, holds) {
  table.alter = ({ vault }, device) => {
    const { makeStep } = vault;
    vault.makeStep = async (deck, me, task) => (holds(device, task, deck) ? undefined : makeStep(deck, me, task));
  };
}
async function replace(table, rest, leaver) {
  const device = leaver.view.me;
  table.kill(leaver, false);
  await table.until(() => rest.every(({ view }) => view.state.devices[device].away && view.role !== 'recovering'));
  for (const { session } of rest) session.ask({ type: 'rule', ruling: 'replace', device });
  await table.until(() => rest.every(({ view }) => !weight(view.state, device)));
}

test('a deck that was given up cannot be taken back and stacked without a mark', async () => {
  const table = tableOf(3);
  let isStacked = false;
  holding(table, ({ view }, { type }, deck) =>
    isStacked
      ? false
      : type === 'shuffle' && view.me === deck.dealers[2]
        ? need(view.state)?.kind !== 'deal'
        : type === 'split'
          ? view.me === deck.dealers[2]
          : type === 'deck-key' && view.me === 0 && view.state.marks.length > 0,
  );
  await table.start('nokosu', {}, 3, 3000);
  const [host, victim, friend] = range(3).map((seat) => atSeat(table, seat));
  const cheater = new Cheater(table, host);
  await table.until(() => host.view.state.nextDeck.splits[victim.view.me]);
  const deck = host.view.state.nextDeck;
  // Only the two cheaters' own secrets, and the log.
  const own = [host, friend].map((device) => [device.view.me, secretOf(device, deck)]);
  const total = own.reduce(
    (sum, [me, secret]) =>
      sum + secret + openPart(group, deck, victim.view.me, me, sharedPoint(group, deck, secret, victim.view.me)),
    0n,
  );
  const b = friend.view.me;
  friend.session.ask({ type: 'remove', seat: 2 });
  await table.until(() => victim.view.state.marks.length);

  const forgery = await cheater.fork(deck.fixedAt);
  const term = forgery.state.term + 1;
  forgery.oldSeal = await cheater.vault.sign(sealDigest(forgery.state));
  const vote = { by: b, sig: await friend.services.vault.sign(voteDigest(term, host.key, forgery.state)) };
  assert.ok(await forgery.elect({ votes: [vote] }));
  const statement = shuffleStatement(group, forgery.state.nextDeck, b);
  const order = open(statement.before, total);
  const psi = range(28).map((card) => order.indexOf(card));
  const prover = { group, random: table.bytes };
  const rPrime = psi.map(() => randomScalar(prover));
  const again = (points, base) => psi.map((j) => add(group, [points[j], times(group, rPrime[j], base)]));
  const after = {
    alpha: again(statement.before.alpha, group.generator),
    beta: again(statement.before.beta, statement.key),
  };
  const proof = genShuffleProof(prover, { ...statement, after }, { psi, rPrime });
  const entry = { type: 'shuffle', deck: deck.number, dealer: b, by: b, at: forgery.state.length, ...after, proof };
  assert.ok(await forgery.push(await signRequest(friend.services.vault, entry, forgery.state.head)));
  isStacked = true;
  await forgery.adopt();
  await table.until(() => victim.view.hands[1]);
  await table.until(() => isOver(victim.view.state));
  await table.world.run(3000);
  const { state, me, own: notes } = victim.view;
  const { level } = fairnessOf(state, me, notes);
  const record = await readRecord(await victim.session.record(), table.tools);
  assert.deepEqual([level, record.state.marks[0].kind], ['marked', 'taken-back']);
});

test('a host that is no dealer of the fixed deck holds no hand', async () => {
  const table = tableOf(3);
  const held = new Set(['shuffle', 'split']);
  holding(table, ({ index }, { type }) => index === 0 && held.has(type));
  await table.start('nokosu', {}, 3, 3000);
  const [host, victim, other] = range(3).map((seat) => atSeat(table, seat));
  await table.until(() => need(host.view.state).kind === 'deal');
  held.delete('shuffle');
  await replace(table, [host, other], victim);
  await table.until(() => other.view.state.nextDeck?.fixedAt !== undefined);
  table.boot(victim);
  await table.until(() => weight(other.view.state, victim.view.me));
  table.kill(host, true);
  await table.until(() => victim.view.role === 'hosting');
  held.clear();
  table.boot(host);
  await table.until(() => other.view.state.dealt);
  const { dealers, holders } = other.view.state.deck;
  assert.ok(!dealers.includes(victim.view.me) && holders.every((holder) => dealers.includes(holder)));
  assert.ok(await table.finish());
  const { state, me, own } = victim.view;
  assert.equal(fairnessOf(state, me, own).unshuffled, 1);
});

test('an unsigned batch with a bad point in a shuffle stops nobody', async () => {
  const table = tableOf(3);
  holding(table, ({ view }, { type }, deck) => type === 'shuffle' && view.me === deck.dealers[2]);
  await table.start('pile', {}, 3, 3000);
  const watcher = table.addWatcher();
  await table.world.run(3000);
  const cheater = new Cheater(table, watcher);
  const { state } = watcher.view;
  const deck = state.nextDeck;
  const [g, sig] = [group.generator, toText(new Uint8Array(64))];
  const many = (count) => Array(count).fill(g);
  const entries = [];
  const push = (dealer, body) =>
    entries.push({ by: dealer, dealer, deck: deck.number, at: state.length + entries.length, sig, ...body });
  const proof = Object.fromEntries(['t', 'tHat', 's', 'sHat', 'sPrime', 'c', 'cHat'].map((key) => [key, []]));
  push(deck.dealers[2], {
    type: 'shuffle',
    alpha: many(16),
    beta: many(16).with(15, toText(new Uint8Array(32).fill(255))),
    proof,
  });
  for (const dealer of deck.dealers) push(dealer, { type: 'split', commitments: many(2), sealed: many(2) });
  for (const count of [4, 1])
    for (const dealer of deck.dealers) push(dealer, { type: 'share', shares: many(count), proof: [g, g] });
  const tip = { term: state.term, length: state.length + entries.length, head: g };
  const batch = { from: state.length, entries, seal: sig };
  cheater.filter(
    cheater.outgoing,
    (m) => (m.t === 'status' ? { ...m, ...tip } : m.t === 'page' ? { t: 'page', ...batch, base: state.head } : m),
    9000,
  );
  cheater.send({ t: 'entries', ...batch });
  await table.world.run(6000);
  const guest = new Cheater(table, atSeat(table, 2));
  guest.send({ t: 'entries', ...batch });
  await table.world.run(3000);
  assert.ok(table.views.every(({ ending }) => !ending));
});

test('one slow dealer is named within 30 s', async () => {
  const table = tableOf(3);
  table.alter = ({ vault, clock }, device) => {
    if (device.index !== 2) return;
    const { makeStep } = vault;
    vault.makeStep = async (...values) => {
      if (need(device.view.state)?.kind !== 'deal') return undefined;
      await new Promise((resolve) => clock.setTimeout(resolve, 14_000));
      return makeStep(...values);
    };
  };
  await table.start('nokosu', {}, 3, 3000);
  const [host, other] = table.devices;
  await table.until(() => need(host.view.state).kind === 'deal');
  const [since, { step }] = [table.world.now, host.view.state];
  let isNamed = false;
  await table.until(
    () => ((isNamed ||= [host, other].some(({ view }) => holdupOf(view, true))), host.view.state.step !== step),
  );
  assert.ok(isNamed || table.world.now - since < 30_000);
});

test('an heir that does not follow suit with a leaver’s hand is the one named', async () => {
  const table = tableOf(3);
  let hasRevoked;
  table.alter = (services, { index }) => {
    const honest = services.think;
    if (index === 0)
      services.think = async (view) => {
        const { round } = view.context;
        const cards = round.trump && !hasRevoked ? cardsInHand(round, round.turn, view.cards) : [];
        const legal = cards.length ? legalPlays(cards, pieces(round.trick), round.trump) : [];
        const { position, ...piece } =
          cards.find((card) => !legal.includes(card) && mayPlay(round, card, card.position)) ?? {};
        return piece.kind ? ((hasRevoked = true), { type: 'PLAY', piece, position }) : honest(view);
      };
  };
  await table.start('nokosu', {}, 3, 3000);
  const [host, leaver, other] = range(3).map((seat) => atSeat(table, seat));
  await table.until(() => table.views.every(({ state }) => state.play.matches('draft')));
  await replace(table, [host, other], leaver);
  await table.until(() => other.view.state.foul);
  const { foul, seats } = other.view.state;
  assert.deepEqual([foul.device, seats[foul.seat].device], [0, 0]);
});

for (const [count, hold, own] of [
  [3, 5000, 6000],
  [5, 7000, 0],
])
  test(`a host of ${count} that holds each step of a deal for ${hold} ms loses its office within 30 s`, async () => {
    const table = quickTableOf(count);
    table.alter = ({ vault, clock }, device) => {
      if (device.index) return;
      const { makeStep } = vault;
      vault.makeStep = async (...values) => {
        if (need(device.view.state)?.kind !== 'deal') return undefined;
        await new Promise((resolve) => clock.setTimeout(resolve, own));
        return makeStep(...values);
      };
    };
    await table.start('nokosu', {}, count, 3000);
    const [host, ...guests] = table.devices;
    const first = new Map();
    new Cheater(table, host).incoming.add((message) => {
      const { entry } = message;
      if (entry?.deck === undefined) return message;
      if (!first.has(entry.sig)) first.set(entry.sig, table.world.now);
      return table.world.now - first.get(entry.sig) >= hold && message;
    });
    await table.until(() => need(guests[0].view.state).kind === 'deal');
    await table.until(() => guests.every(({ view }) => view.state.host !== 0), 30_000);
  });

test('a dealer that steps out and takes its seat back at once can be got past by the ways on offer', async () => {
  const table = quickTableOf(3);
  table.alter = ({ vault }, device) => {
    if (device.index === 2) vault.makeStep = async () => undefined;
  };
  await table.start('nokosu', {}, 3, 3000);
  const [host, , bad] = table.devices;
  const cheater = new Cheater(table, bad);
  await table.until(() => need(host.view.state).kind === 'deal');
  bad.session.rest(true);
  const loop = async () => {
    const { state, me } = bad.view;
    if (!weight(state, me) && !bad.view.asked.length) bad.session.ask({ type: 'back' });
    cheater.after(50, loop);
  };
  cheater.after(50, loop);
  table.takesWays = true;
  const { step } = host.view.state;
  const wentOn = await table.world.run(180_000, () => host.view.state.step !== step);
  assert.ok(wentOn);
});

test('a dispute that comes in mid-roll ends the game, and stops no device', () => simulateCards(3878));
