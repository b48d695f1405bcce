// One altered guest among three, in small outside games whose rules are pure functions of their events.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as v from 'valibot';
import { assign, setup } from 'xstate';
import { holdupOf } from '../../machines/holdup.ts';
import { defineGame } from '../../src/game/index.ts';
import { due } from '../../src/log/due.ts';
import { readRecord } from '../../src/log/record-reader.ts';
import { writeRecord } from '../../src/log/record-writer.ts';
import { Cheater } from '../../testing/cheater.ts';
import { linesOf } from '../../testing/memory-store.ts';
import { OutsideTable } from '../../testing/outside-table.ts';

const next = ({ turn, players }) => (turn + 1) % players;

/** Each spreads two votes over two goods. The next seat must then buy the favourite; a tie goes to the first. */
const favourite = (votes) => Object.entries(votes).sort((a, b) => b[1] - a[1])[0][0];
const SPREADS = [0, 1, 2].map((ore) => ({ ore, wood: 2 - ore }));
const market = defineGame({
  ...{ id: 'market', version: 1, title: 'Market', seats: [3, 3] },
  moves: v.variant('type', [
    v.strictObject({ type: v.literal('VOTE'), votes: v.record(v.string(), v.number()) }),
    v.strictObject({ type: v.literal('BUY'), good: v.string() }),
  ]),
  machine: setup({}).createMachine({
    context: ({ input }) => ({ players: input.players, turn: 0, bought: 0 }),
    initial: 'vote',
    states: {
      vote: {
        always: { guard: ({ context }) => context.bought === 6, target: 'over' },
        on: {
          VOTE: {
            actions: assign(({ context, event }) => ({ good: favourite(event.votes), turn: next(context) })),
            target: 'buy',
          },
        },
      },
      buy: { on: { BUY: { actions: assign(({ context }) => ({ bought: context.bought + 1 })), target: 'vote' } } },
      over: { type: 'final' },
    },
  }),
  need: (game) => (game.matches('over') ? { kind: 'over' } : { kind: 'move', seat: game.context.turn }),
  legalMoves: (game) =>
    game.matches('vote')
      ? SPREADS.map((votes) => ({ type: 'VOTE', votes }))
      : [{ type: 'BUY', good: game.context.good }],
  scores: () => [0, 0, 0],
});

/** A turn ends with HOLD, which can be taken back, or with PASS, which cannot. */
const turns = defineGame({
  ...{ id: 'turns', version: 1, title: 'Turns', seats: [3, 3] },
  moves: v.strictObject({ type: v.picklist(['HOLD', 'PASS']) }),
  machine: setup({}).createMachine({
    context: ({ input }) => ({ players: input.players, turn: 0, made: 0 }),
    on: Object.fromEntries(
      ['HOLD', 'PASS'].map((type) => [
        type,
        { actions: assign(({ context }) => ({ turn: next(context), made: context.made + 1 })) },
      ]),
    ),
  }),
  need: ({ context }) => (context.made === 30 ? { kind: 'over' } : { kind: 'move', seat: context.turn }),
  legalMoves: () => [{ type: 'HOLD' }, { type: 'PASS' }],
  scores: () => [0, 0, 0],
  mayUndo: ({ type }) => type === 'HOLD',
});

/** Nobody moves by themselves. `seated` has the devices in seat order; the one in seat `altered` is altered. */
async function still(definition, altered = 1) {
  const table = new OutsideTable(definition, 1, 3);
  for (const device of table.devices) device.idle = true;
  await table.start(definition.id, {}, 3, 6000);
  const seated = table.devices[0].view.state.seats.map(({ device }) =>
    table.devices.find(({ view }) => view.me === device),
  );
  const cheater = new Cheater(table, seated[altered]);
  const play = async (move) => {
    const { seat } = due(seated[0].view.state);
    seated[seat].session.ask({ type: 'move', seat, move });
    await table.world.run(1000);
  };
  return { table, seated, cheater, play };
}

const TIE = { type: 'VOTE', votes: { ore: 1, wood: 1 } };
const BUY = { type: 'BUY', good: 'ore' };
const SWAPPED = { type: 'VOTE', votes: { wood: 1, ore: 1 } };

test("an honest device's own record names no honest device for a foul by keys in another order", async () => {
  const { table, seated, play } = await still(market);
  await play(TIE);
  await play(BUY);
  await play(SWAPPED);
  for (const device of table.devices) device.idle = false;
  assert.ok(await table.finish());
  const lines = linesOf(seated[2].store);
  const file = await writeRecord(
    lines.map(({ entry }) => entry),
    table.sealOn(lines.at(-1).head),
  );
  const { foul } = await readRecord(file, table.tools);
  assert.equal(foul, undefined, `the altered device is number ${seated[1].view.me}: ${JSON.stringify(foul)}`);
});

test('an unsigned call does not set two honest devices against each other by keys in another order', async () => {
  const { table, seated, cheater, play } = await still(market);
  const [host, altered, guest] = seated;
  await play(TIE);
  await play(BUY);
  // The honest guest first sees the other order, in a message that it refuses.
  const { length: at } = host.view.state;
  cheater.send(
    { t: 'roll', entry: { type: 'move', by: altered.view.me, seat: 1, at, move: SWAPPED, sig: 'A'.repeat(86) } },
    [guest],
  );
  await table.world.run(500);
  await play(TIE);
  const goods = seated.map(({ view }) => view.state.play.context.course.game.context.good);
  assert.equal(host.view.state.head, guest.view.state.head, 'setup');
  await play(BUY);
  for (const device of table.devices) device.idle = false;
  await table.world.run(60_000);
  const doubts = [host, guest].map(({ view }) =>
    view.own.doubts.map(({ kind, against, reason }) => `${kind} ${against} ${reason}`),
  );
  const unfair = [host, guest].flatMap(({ view }) =>
    view.own.doubts.filter(({ against }) => !against.includes(altered.view.me)),
  );
  const facts = `altered: ${altered.view.me}, goods under one head: ${goods}, doubts: ${JSON.stringify(doubts)}\n${table.describe()}`;
  assert.deepEqual(unfair, [], facts);
  assert.equal(goods[0], goods[2], facts);
});

test('an unsigned call gets no honest host accused by keys in another order', async () => {
  const { table, seated, cheater, play } = await still(market, 2);
  const [host, guest, altered] = seated;
  for (const move of [TIE, BUY, TIE, BUY]) await play(move);
  const { length: at } = host.view.state;
  const entry = { type: 'move', by: altered.view.me, seat: 2, at, move: SWAPPED, sig: 'A'.repeat(86) };
  cheater.send({ t: 'roll', entry }, [guest]);
  await table.world.run(500);
  for (const move of [TIE, BUY]) await play(move);
  await table.world.run(10_000);
  assert.deepEqual(guest.view.own.doubts, [], `the honest host is number ${host.view.me}`);
});

test("no bot is offered for a player who has thought for under 16 s after another's undo", async () => {
  const { table, seated, play } = await still(turns);
  const [host, altered, guest] = seated;
  await play({ type: 'PASS' });
  await play({ type: 'HOLD' });
  altered.session.ask({ type: 'undo' });
  await table.until(() => host.view.state.redoer !== undefined);
  await table.world.run(500);
  const start = table.world.now;
  await play({ type: 'PASS' });
  assert.equal(due(host.view.state).devices[0], guest.view.me, 'setup');
  const isOffered = () =>
    holdupOf(host.view, true)?.ways.some(({ id, device }) => id === 'stand-in' && device === guest.view.me);
  await table.until(isOffered);
  assert.ok(table.world.now - start > 16_000, `a bot was offered after ${Math.round(table.world.now - start)} ms`);
});
