// One altered guest among honest devices, no faults. It makes the others spend their ration on calling it away, and then
// draws out the next player's link. That player needs a new chain to roll.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { attempt } from '../../src/log/apply.ts';
import { hasChoresToSpare } from '../../src/log/chores.ts';
import { due } from '../../src/log/due.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { rosterAt } from '../../src/log/rolls.ts';
import { withDevice } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { midGame } from './mid-game.js';
import { SimTable } from './table.js';

async function attack(timer) {
  const table = Object.assign(new SimTable(1, 3), { thinking: 3000 });
  table.world.delay = 30;
  const [host, altered] = table.devices;
  const cheater = new Cheater(table, altered);
  // Without a status it counts as gone. The others call it away, and it commits again, as any device would.
  // It lets each ruling carry first, so that every honest device has paid for it.
  const noStatus = (message) => {
    const { state, me } = altered.view;
    if (message.entry?.type === 'commit' && state.play && !state.devices[me].away && state.devices[me].chain)
      return void cheater.after(160, () => cheater.send(message, [host]));
    return message.t !== 'status' && message;
  };
  cheater.outgoing.add(noStatus);
  table.beforeStart = async () => {
    const seat = host.view.state.seats.findIndex(({ device }) => host.view.state.devices[device].key === altered.key);
    if (seat !== 1) host.session.ask({ type: 'swap', seat, other: 1 });
    await table.world.run(500);
  };
  await table.start('consulto', { timer }, 3);
  const state = () => host.view.state;
  const victim = table.devices.find(({ view }) => view.me === state().seats[2].device);
  const [me, next] = [altered.view.me, victim.view.me];
  await table.until(() => !hasChoresToSpare(state(), next), 300_000);
  await table.world.run(20_000);
  assert.ok(state().devices[next].paidAt - state().step < LIMITS.chores, 'some of the ration is left');
  await table.until(
    () =>
      due(state())?.seat === 1 && state().play.matches({ roll: 'choosing' }) && state().play.context.rollsLeft === 2,
    600_000,
  );
  altered.idle = true;
  await table.world.run(1500);
  cheater.outgoing.delete(noStatus);
  await table.world.run(1500);
  assert.ok(!state().devices[me].away && due(state()).seat === 1, 'setup');

  // Two calls to the next player alone: it reveals its link, and logs a note. Then a score instead.
  const log = await cheater.fork();
  const own = rosterAt(log.state, log.state.length).witnesses.find(({ device }) => device === me);
  const link = await cheater.vault.link(own.salt, own.used);
  for (const keep of [[], [0]]) {
    cheater.send({ t: 'roll', entry: await log.sign({ type: 'move', seat: 1, move: { type: 'ROLL', keep }, link }) }, [
      victim,
    ]);
    await table.world.run(150);
  }
  const score = state()
    .rules.legalMoves(state().play, 1)
    .find(({ type }) => type === 'SCORE');
  cheater.send({ t: 'request', entry: await log.sign({ type: 'move', seat: 1, move: score }) }, [host]);
  await table.until(() => due(state())?.seat === 2, 1000);
  altered.idle = false;
  return { table, host, victim, state };
}

for (const timer of [0, 30])
  test(`a guest that drains the next player's ration and draws its link out stops no roll: timer ${timer}`, async () => {
    const { table, victim, state } = await attack(timer);
    const { rollCount } = state();
    await table.until(() => state().rollCount > rollCount, 10_000);
    assert.equal(victim.view.state.seats[2].level, 0);
  });

test('a device with no ration left may commit once in a step, and again where the game waits for it', async () => {
  const { table } = await midGame(1, 3, 0);
  await table.world.run(2000);
  const { state } = table.views[0];
  const [mover] = due(state).devices;
  const commitsOf = (by) => {
    let [now, count] = [withDevice(state, by, { paidAt: state.step + LIMITS.chores, alive: 0 }), 0];
    for (const tip of [state.head, state.head]) {
      const next = attempt(now, { type: 'commit', salt: tip, tip, by, at: now.length }, table.games);
      if (next !== 'chatter') [now, count] = [{ ...next, length: now.length + 1 }, count + 1];
    }
    return count;
  };
  assert.deepEqual([commitsOf(mover), commitsOf((mover + 1) % 3)], [2, 1]);
});

test('a player who has noted a cheat is not offered for removal because of that', async () => {
  const { table, host, victim, state } = await attack(0);
  victim.idle = true;
  await table.until(() => state().marks.some(({ device }) => device === victim.view.me));
  await table.until(() => holdupOf(host.view, true)?.devices.includes(victim.view.me));
  assert.deepEqual(
    holdupOf(host.view, true).ways.map(({ id }) => id),
    ['stand-in'],
  );
});
