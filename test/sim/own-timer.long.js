// A player taps in time, and an altered device keeps the move out of the log until the turn timer has run out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playerView } from '../../machines/player-view.ts';
import { choiceDue, due } from '../../src/log/due.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { requestIn } from '../../testing/tap.ts';
import { turnOn } from '../../testing/turn.ts';
import { SimTable } from './table.js';

/** Up to a choice of the third seat, which its player has not yet made. */
async function atChoice(timer, altered, hasRolled) {
  const table = new SimTable(1, 3);
  new Referee(table);
  await table.start('consulto', { timer }, 3, 6000);
  const { state } = table.devices[0].view;
  const seated = state.seats.map(({ device }) => table.devices.find(({ view }) => view.me === device));
  const [cheater, victim] = [new Cheater(table, seated[altered]), seated[2]];
  victim.idle = true;
  await table.until(() => choiceDue(victim.view.state, victim.view.me));
  const tap = async (move) =>
    victim.session.ask({ type: 'move', seat: 2, move: move ?? (await table.think(turnOn(victim.view))) });
  const { rollCount } = victim.view.state;
  if (hasRolled) {
    await tap();
    await table.until(() => table.views.every((view) => view.state.rollCount > rollCount) && victim.view.turnEnds);
  }
  return { table, cheater, victim, tap };
}

const botMoves = ({ view }) => view.state.games[0].seats[2].botMoves;

for (const timer of [15, 30])
  for (const hasRolled of [false, true])
    for (const linkAt of [-200, 200])
      test(`a roll held past a timer of ${timer} s stays the player's: ${hasRolled ? 'second' : 'first'} roll, link at ${linkAt} ms`, async () => {
        const { table, cheater, victim, tap } = await atChoice(timer, 0, hasRolled);
        const { turnEnds, state } = victim.view;
        await table.world.run(turnEnds - table.world.now - 6000);
        const until = (time) => (message, other) =>
          message.t === 'status' || table.world.now >= time
            ? message
            : void cheater.after(time - table.world.now, () => cheater.send(message, [other]));
        const [links, entries] = [until(turnEnds + linkAt), until(turnEnds + 600)];
        const { length, head } = state;
        cheater.outgoing.add((message, other) =>
          message.t === 'status' && table.world.now < turnEnds + 600
            ? { ...message, length, head }
            : (message.t === 'link' ? links : entries)(message, other),
        );
        await tap({ type: 'ROLL', keep: [] });
        await table.world.run(1000);
        const shown = victim.view.turnEnds;
        await table.world.run(10_000);
        assert.deepEqual(table.errors, []);
        assert.deepEqual([victim.view.state.rollCount, botMoves(victim)], [state.rollCount + 1, 0]);
        assert.equal(shown, undefined, 'no countdown runs for a move that is made');
        assert.ok(victim.view.turnEnds >= turnEnds + timer * 1000, 'the next choice has all its time');
      });

test('a move that is refused does not stop the timer', async () => {
  const { table, victim, tap } = await atChoice(15, 0, false);
  const { turnEnds } = victim.view;
  await tap({ type: 'SCORE', box: 'chance' });
  await table.world.run(1000);
  assert.equal(victim.view.turnEnds, turnEnds);
  await table.until(() => botMoves(victim), 15_000);
  assert.deepEqual(table.errors, []);
});

test('an undo that comes to nothing does not keep the next player from moving in time', async () => {
  const { table, cheater, victim, tap } = await atChoice(15, 1, false);
  const [host, { turnEnds, state }] = [table.devices[0], victim.view];
  await table.world.run(turnEnds - table.world.now - 5000);
  new Cheater(table, host).incoming.add((message) => requestIn(message)?.type !== 'grant' && message);
  table.regret(cheater.device);
  await table.until(() => victim.view.state.undo.askedAt);
  assert.equal(playerView(victim.view, {}).acting, 2);
  await tap();
  await table.world.run(5200);
  cheater.device.session.ask({ type: 'remove', seat: 1 });
  await table.world.run(5000);
  assert.deepEqual(table.errors, []);
  assert.deepEqual([due(victim.view.state).seat, victim.view.state.rollCount], [2, state.rollCount + 1]);
  assert.equal(botMoves(victim), 0);
});

test('a player who moves while the bot plays out a lapsed turn has that turn back', async () => {
  const { table, victim, tap } = await atChoice(15, 0, false);
  await table.until(() => botMoves(victim) && turnOn(victim.view) && !victim.view.isMoving);
  await tap({ type: 'ROLL', keep: [] });
  await table.world.run(10_000);
  assert.deepEqual(table.errors, []);
  assert.deepEqual([botMoves(victim), victim.view.state.play.context.rollsLeft], [1, 1]);
});
