// Games from outside, on the real table machines.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createMachine } from 'xstate';
import { consultoGame, nokosuGame } from '../../machines/index.ts';
import { outsideGame } from '../../machines/outside/game.ts';
import { secretsOf } from '../../machines/outside/secrets.ts';
import { verify } from '../../machines/verify.ts';
import { defineGame } from '../../src/game/index.ts';
import { objection } from '../../src/log/apply.ts';
import { firstSnapshot, nextSnapshot } from '../../src/log/play.ts';
import { readRecord } from '../../src/log/record-reader.ts';
import { range } from '../../src/util/lists.ts';
import { seeded, shuffled } from '../../src/util/random.ts';
import { simulate } from '../../testing/index.ts';
import { OutsideTable } from '../../testing/outside-table.ts';
import { Referee } from '../../testing/referee.ts';
import { FAULTY, pig, scripted } from '../support/outside-games.js';
import { realSuite } from './real-suite.js';

const DECK = { deck: { cards: () => 12 } };
const DEAL = { kind: 'deal', cardsEach: 2 };
const moveBy = (seat) => ({ kind: 'move', seat });
const courseOf = ({ view }) => view.state.play.context.course;

async function started(definition, count = 2, traits = {}) {
  const table = Object.assign(new OutsideTable(definition, 1, count), traits);
  new Referee(table);
  await table.start(definition.id);
  return table;
}

async function played(definition, count, traits) {
  const table = await started(definition, count, traits);
  assert.ok(await table.finish(60_000), table.describe());
  return table;
}

/** Nobody moves, until the first seat is to with its hand open. */
async function waiting(definition) {
  const table = new OutsideTable(definition, 1, 2);
  for (const device of table.devices) device.idle = true;
  await table.start(definition.id);
  const [first] = table.devices;
  await table.until(() => courseOf(first).need.kind === 'move' && (!definition.deck || first.view.hands[0]));
  const { state } = first.view;
  const why = (move) => objection(state, { type: 'move', by: 0, seat: 0, at: state.length, move }, table.games);
  return { table, why, hand: first.view.hands[0] };
}

test('a definition that cannot be played is refused, with the name of the field', () => {
  const waits = createMachine({ initial: 'a', states: { a: { after: { 5: 'b' } }, b: {} } });
  for (const [change, message] of [
    [{ id: 'Pig!' }, /^id must/],
    [{ id: 'constructor' }, /^id must/],
    [{ version: '1' }, /^version must/],
    [{ seats: [3, 2] }, /^seats\[1\] must/],
    [{ seats: [2, 9] }, /^seats\[1\] must/],
    [{ seats: [2, 7], secretDice: true }, /^seats\[1\] must/],
    [{ options: { target: [] } }, /^options.target must/],
    [{ deck: { cards: 52 } }, /^deck.cards must/],
    [{ deck: { cards: () => 108 } }, /^deck.cards\(2\) must/],
    [{ deck: { cards: () => 9 }, face: () => ({ colour: 'hearts', value: 1 }) }, /^face\(0\).colour must/],
    [{ machine: {} }, /^machine must/],
    [{ machine: waits }, /neither wait nor invoke/],
    [{ moves: {} }, /^moves must/],
    [{ legalMoves: undefined }, /^legalMoves must/],
    [{ legalmoves: () => [] }, /no field "legalmoves"/],
  ])
    assert.throws(() => defineGame({ ...pig, ...change }), { message });
  for (const game of [pig, consultoGame, nokosuGame]) assert.equal(defineGame(game), game);
});

test('a game may open with dice, and roll twice in a row', async () => {
  const dice = (...sides) => ({ kind: 'dice', sides });
  const table = await played(scripted([dice(256), dice(2, 2), moveBy(1), dice(6)]));
  const { events } = courseOf(table.devices[1]).game.context;
  assert.deepEqual(
    events.map(({ type, values }) => values?.length ?? type),
    [1, 2, 'GO', 1],
  );
  assert.deepEqual(
    table.views[0].state.games[0].seats.map(({ witnessed }) => witnessed),
    [3, 3],
  );
});

test('a game deals, draws, turns up, plays, rolls with cards in hand, and shows', async () => {
  const needs = [
    DEAL,
    { kind: 'draw', seat: 1, count: 2 },
    { kind: 'turn-up' },
    moveBy(1),
    { kind: 'dice', sides: [6] },
  ];
  const table = await played(scripted([...needs, { kind: 'show', seat: 1 }, { kind: 'show', seat: 0 }], DECK));
  const [dealt, drawn, turned, go, , second, first] = courseOf(table.devices[0]).game.context.events;
  assert.deepEqual([dealt.left, drawn, turned.left], [8, { type: 'DRAWN', seat: 1, count: 2, left: 6 }, 5]);
  assert.deepEqual(table.views[0].state.lastHands.hands, [first.cards, [go.card, ...second.cards]]);
  assert.equal(new Set([...first.cards, ...second.cards, go.card, ...turned.cards]).size, 7);
});

test('secret dice are known to their seat alone, and are the ones that it shows', async () => {
  const roll = { kind: 'secret-dice', sides: [[6, 6, 20], [], [4]] };
  const shows = [0, 1, 2, 0].map((seat) => ({ kind: 'show', seat }));
  const table = await started(scripted([roll, moveBy(0), ...shows], { secretDice: true }), 3, { thinking: 9000 });
  table.devices[0].idle = true;
  await table.until(() => table.views.every(({ hands }) => hands.some(Boolean)));
  const known = table.devices.map((device) =>
    range(3).map((seat) => secretsOf(courseOf(device), seat, device.view.hands[seat]).dice),
  );
  table.devices[0].idle = false;
  assert.ok(await table.finish(60_000));
  const shown = courseOf(table.devices[1]).game.context.events.slice(2);
  assert.deepEqual(
    shown.map(({ dice }) => dice.length),
    [3, 0, 1, 3],
  );
  for (const [index, { view }] of table.devices.entries())
    assert.deepEqual(
      known[index],
      view.state.seats.map(({ device }, seat) => (device === view.me ? shown[seat].dice : [])),
    );
});

test('secret dice are even, also for whoever knows every other hand', () => {
  const random = seeded(1);
  const course = { deal: { hands: [Array(10).fill(undefined)], sides: [[6, 6]] } };
  const counts = Array(36).fill(0);
  for (const _ of range(7200)) {
    const [first, second] = secretsOf(course, 0, shuffled(range(14), random)).dice;
    counts[first * 6 + second - 7]++;
  }
  // Chi-squared with 35 degrees of freedom exceeds this one time in a thousand.
  assert.ok(counts.reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0) < 66.6, `${counts}`);
});

for (const [name, [definition, message]] of Object.entries(FAULTY))
  test(`${name} stops the game with its fault named, blames nobody, and leaves the table`, async () => {
    const table = await played(definition);
    for (const { state, own, ending, notices } of table.views) {
      assert.match(state.games[0].fault, message);
      assert.deepEqual([state.games[0].finished, state.foul, ending], [false, undefined, undefined]);
      assert.deepEqual([...state.marks, ...own.doubts, ...notices], []);
    }
    table.devices[0].session.ask({ type: 'lobby' });
    await table.until(() => table.views.every(({ state }) => !state.play));
    const { state } = await readRecord(await table.devices[1].session.record(), table.tools);
    assert.match(state.games[0].fault, message);
  });

test('a game that is never over is stopped before it fills the log', async () => {
  const rules = await outsideGame({ ...pig, legalMoves: () => [{ type: 'HOLD' }] }).loadRules();
  let snapshot = firstSnapshot(rules.machine, { players: 2 });
  while (rules.need(snapshot).kind === 'move')
    snapshot = nextSnapshot(snapshot, { type: 'HOLD', seat: rules.need(snapshot).seat });
  assert.match(rules.fault(snapshot), /never ends: it is not over after 5000 steps/);
});

test('without secrets, only a listed move stands, whatever the machine would take', async () => {
  const { why } = await waiting(scripted([moveBy(0), moveBy(1)]));
  assert.equal(why({ type: 'GO' }), undefined);
  for (const move of [
    { type: 'JUMP' },
    { type: 'DICE', values: [6] },
    { type: 'GO', more: 1 },
    { type: 'GO', seat: 1 },
    {},
  ])
    assert.equal(why(move), 'illegal', JSON.stringify(move));
});

test('with secrets, no move can end the game with a fault that its seat was not offered', async () => {
  const crashes = ({ type }) => assert.notEqual(type, 'CRASH');
  const { why, hand } = await waiting(scripted([DEAL, moveBy(0), moveBy(1)], DECK, crashes));
  const go = { type: 'GO', card: hand[0] };
  assert.equal(why({ ...go, $at: [0] }), 'unproved');
  assert.equal(why({ ...go, $at: [0], junk: Infinity }), 'illegal');
  for (const move of [
    ...[
      { type: 'CRASH' },
      { type: 'CRASH', $hand: hand },
      { type: '$stuck', $hand: hand },
      { type: '$show', $hand: hand },
    ],
    ...[{ type: 'DEALT' }, { type: '$roll' }, { type: 'xstate.stop' }, { type: 'GO', junk: [[[[]]]] }],
    ...[go, { ...go, $at: [2] }, { ...go, $at: ['length'] }, { ...go, $at: [0, 1] }, { ...go, $hand: hand }],
  ])
    assert.equal(why(move), 'illegal', JSON.stringify(move));
});

test("checkHands names the move that it means, past the table's own moves and an undo", async () => {
  const checkHands = () => ({ seat: 0, reason: 'illegal', movesAgo: 2 });
  const needs = [DEAL, moveBy(0), { kind: 'dice', sides: [6] }, moveBy(1), moveBy(1), { kind: 'show', seat: 1 }];
  const more = { ...DECK, checkHands, shows: undefined, mayUndo: () => true };
  const table = Object.assign(new OutsideTable(scripted(needs, more), 1, 2), { regrets: 1 });
  await table.start('scripted');
  await table.until(() => table.views[1].state.foul);
  const { foul, asides } = table.views[1].state;
  assert.deepEqual([foul.seat, foul.reason, asides.length > 0], [0, 'illegal', true]);
});

/** Seat 0 has to play its lower card, which only its own device can tell at the time. */
const lowFirst = (needs) =>
  scripted([DEAL, moveBy(0), ...needs], {
    ...DECK,
    legalMoves: (_, __, { cards }) => [{ type: 'GO', card: Math.min(...cards) }],
  });

for (const [name, needs, seat] of [
  ['is a foul once the hand has been played out', [moveBy(1), moveBy(0)], 0],
  ['is a foul once the hand has been shown', [{ kind: 'show', seat: 0 }], 0],
  ['cannot be told while a card stays hidden', [], undefined],
])
  test(`a move that a hidden hand was not offered ${name}`, async () => {
    const game = lowFirst(needs);
    const table = new OutsideTable(game, 1, 2);
    const anyCard = (_, __, { cards }) => cards.map((card) => ({ type: 'GO', card }));
    table.alter = (services, { index }) =>
      !index && (services.games = { scripted: outsideGame({ ...game, legalMoves: anyCard }) });
    const [cheater, honest] = table.devices;
    cheater.idle = true;
    await table.start('scripted');
    await table.until(() => cheater.view.hands[0]);
    cheater.session.ask({ type: 'move', seat: 0, move: { type: 'GO', card: Math.max(...cheater.view.hands[0]) } });
    await table.until(() => courseOf(honest).story.length > 1);
    cheater.idle = false;
    await table.until(() => honest.view.state.foul || honest.view.state.games[0].finished);
    assert.equal(honest.view.state.foul?.seat, seat);
  });

test('an honest device does not send a move that was not offered, though the machine would take it', async () => {
  const { table, hand } = await waiting(lowFirst([moveBy(0)]));
  const [first] = table.devices;
  first.session.ask({ type: 'move', seat: 0, move: { type: 'GO', card: Math.max(...hand) } });
  await table.until(() => first.view.notices.length);
  assert.deepEqual(first.view.notices, [{ kind: 'not-done', reason: 'illegal' }]);
});

test('simulate names a forgotten `shows`, and a check that blames an honest move', async ({ mock }) => {
  mock.method(console, 'error', () => {});
  const game = scripted([DEAL, moveBy(0)], DECK);
  for (const [change, message] of [
    [{ shows: undefined }, /has no `shows`/],
    [
      { checkHands: () => ({ seat: 0, reason: 'revoke', movesAgo: 0 }) },
      /^checkHands\(\) blames seat 0 for {"type":"GO"/,
    ],
  ])
    assert.match((await simulate({ ...game, ...change }, { games: 1 })).failures[0].message, message);
});

for (const [name, games, lacks] of [
  ['lacks the game', {}, { game: 'pig', version: 1 }],
  ['has another version', { pig: outsideGame({ ...pig, version: 2 }) }, { game: 'pig', version: 1 }],
])
  test(`a page that ${name} says so, blames nobody, loses nothing, and joins once it has it`, async () => {
    const table = new OutsideTable(pig, 1, 2);
    const [host, guest] = table.devices;
    const own = { ...games };
    table.alter = (services, device) => device === guest && (services.games = own);
    table.boot(host, { name: 'Pip', settings: table.settingsFor(), online: true });
    table.boot(guest);
    await table.until(() => guest.view.lacks);
    assert.deepEqual(guest.view.lacks, { ...lacks, head: undefined });
    assert.deepEqual([...guest.view.notices, ...guest.view.own.doubts], []);
    Object.assign(own, table.games);
    await table.until(() => guest.view.me >= 0 && !guest.view.lacks);

    const rows = [...guest.store.rows];
    table.kill(guest, true);
    Object.assign(own, { pig: games.pig });
    table.boot(guest);
    await table.until(() => guest.view.ending);
    assert.deepEqual([guest.view.ending, guest.store.rows], [{ kind: 'game', lacks }, rows]);
  });

test('a seated guest does not accuse a host that chooses a game which it lacks', async () => {
  const table = new OutsideTable(pig, 1, 2);
  const [host, guest] = table.devices;
  table.alter = (services, device) =>
    device === host && (services.games = { ...table.games, hog: outsideGame({ ...pig, id: 'hog' }) });
  table.boot(host, { name: 'Pip', settings: table.settingsFor(), online: true });
  table.boot(guest);
  await table.until(() => guest.view.me >= 0);
  const { settings } = host.view.state;
  host.session.ask({ type: 'configure', settings: { ...settings, game: 'hog' } });
  await table.until(() => guest.view.lacks?.game === 'hog');
  await table.world.run(60_000);
  assert.deepEqual([...guest.view.notices, ...guest.view.own.doubts], []);
  const why = (options) =>
    objection(
      host.view.state,
      { type: 'configure', by: 0, at: host.view.state.length, settings: { ...settings, options } },
      table.games,
    );
  assert.deepEqual([{ target: 20 }, { target: 21 }, { other: 1 }].map(why), [undefined, 'malformed', 'malformed']);
});

test('verify checks an outside game with its definition, and without it names the game and nobody else', async () => {
  const table = await played(pig, 2, { suite: realSuite });
  const text = await table.devices[1].session.record();
  const { ok, clean, scores } = await verify(text, { games: [pig] });
  assert.deepEqual([ok, clean, scores], [true, true, courseOf(table.devices[0]).scores]);
  for (const [games, reason] of [
    [[], /version 1 of the game "pig"$/],
    [[{ ...pig, version: 2 }], /version 1 of the game "pig", not version 2$/],
  ]) {
    const result = await verify(text, { games });
    assert.deepEqual([result.code, result.entry, result.seat], ['game', null, null]);
    assert.match(result.reason, reason);
  }
});

test('simulate passes a sound game, and gives and prints the seed of a failure', async ({ mock }) => {
  const printed = mock.method(console, 'error', () => {});
  assert.deepEqual(await simulate(pig, { games: 3, seed: 1 }), { games: 3, failures: [] });
  const { failures } = await simulate({ ...pig, bot: () => ({ type: 'JUMP' }) }, { games: 1, seed: 4 });
  assert.deepEqual(failures, [{ seed: 4, message: 'bot() gives {"type":"JUMP"}, which is no legal move' }]);
  assert.match(printed.mock.calls[0].arguments[0], /^Pig fails with seed 4: bot/);
  assert.equal((await simulate(FAULTY['dice for ever'][0], { games: 20 })).games, 1);
});
