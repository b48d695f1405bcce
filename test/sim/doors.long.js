// Cheats with a goodbye, a lock, a claim, an undo and a seat link.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { choiceDue } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { seatOf } from '../../src/log/state.ts';
import { beginnerMove, settingsFor } from '../support/bot-player.js';
import { Cheater } from '../../testing/cheater.ts';
import { SHORT_GAMES } from './short-games.js';
import { keepStale } from './stale-guest.js';
import { SimTable } from './table.js';

const tableOf = (count, seed = 3) => Object.assign(new SimTable(seed, count), { games: SHORT_GAMES, hasty: true });
const pause = (table) => table.devices.forEach((device) => (device.idle = true));
const marksOn = ({ view }) => fairnessOf(view.state, view.me, view.own).marks;

/** Moments at which the last device does not yet know what the others hold. */
const MOMENTS = {
  async 'has just reloaded'(table, victim) {
    table.kill(victim, true);
    table.boot(victim);
    await table.until(() => victim.view.present.length === table.devices.length && victim.view.role === 'following');
  },
  async 'is cut off'(table, victim) {
    victim.overhear = (message, from) => !!from.cheater && !('frame' in message) && message;
    await table.until(() => victim.view.present.length === 2);
    table.world.at(table.world.now + 2000, () => (victim.overhear = undefined));
  },
};

async function caughtAt(moment, count, seed, seat) {
  const table = tableOf(count, seed);
  await table.start('consulto');
  pause(table);
  await table.world.run(9000);
  const [cheater, victim] = [new Cheater(table, table.devices[seat]), table.devices.at(-1)];
  await MOMENTS[moment](table, victim);
  const forgery = await cheater.fork();
  if (seat) await forgery.elect({ without: cheater.others.map(({ view }) => view.me) });
  return { table, cheater, victim, forgery };
}

for (const [who, seat] of Object.entries({ host: 0, guest: 1 }))
  for (const moment of Object.keys(MOMENTS))
    test(`a ${who} that shows its forced removal to a device that ${moment} does not put it out unmarked`, async () => {
      for (const [count, seed] of [
        [3, 3],
        [5, 3],
        [5, 4],
        [5, 5],
        [5, 6],
      ]) {
        const { table, cheater, victim, forgery } = await caughtAt(moment, count, seed, seat);
        await forgery.add({ type: 'rule', ruling: 'remove', device: victim.view.me, force: true });
        await forgery.publish([victim], 3000);
        await table.world.run(1000);
        cheater.send({ t: 'bye', why: 'removed' }, [victim]);
        await table.world.run(10_000);
        // With nobody else to ask, it believes the removal until its player opens the table again.
        if (moment === 'is cut off' && victim.view.ending) (table.kill(victim, true), table.boot(victim));
        await table.world.run(30_000);
        const names = (device) => marksOn(device).some(({ against }) => against.includes(cheater.view.me));
        assert.ok(!victim.view.ending || table.honest.every(names), `${count} devices, seed ${seed}`);
        assert.ok(!victim.store.notes.dismissed);
      }
    });

test('moves that are taken back name the guest whose takeover they followed', async () => {
  const { table, cheater, victim, forgery } = await caughtAt('is cut off', 5, 3, 1);
  cheater.incoming.add((message, from) => !(from === victim && message.t === 'page') && message);
  await forgery.commit();
  await forgery.play(1);
  await forgery.publish([victim], 2000);
  await table.world.run(30_000);
  const marks = marksOn(table.devices[0]);
  assert.ok(marks.length && marks.every(({ against }) => against.includes(cheater.view.me)));
});

test('a host that keeps one player behind a lock cannot keep it from the others', async (context) => {
  const table = tableOf(3);
  const [host, stale, late] = table.devices;
  const cheater = new Cheater(table, host);
  table.boot(host, { name: 'Pip', settings: settingsFor('consulto'), online: true });
  table.boot(stale);
  await table.until(() => stale.view.state?.seats.length === 2);
  host.session.ask({ type: 'door', locked: true });
  await table.world.run(6000);

  keepStale(cheater, stale, context);
  host.session.ask({ type: 'door', locked: false });
  await table.world.run(500);
  table.boot(late);
  await table.until(() => late.view.me >= 0);
  await table.world.run(10_000);
  assert.equal(stale.view.state.seats.length, 3);
});

test('a stranger that claims a longer log hears nothing at a locked table', async () => {
  const table = tableOf(2);
  await table.start('consulto');
  table.devices[0].session.ask({ type: 'door', locked: true });
  await table.until(() => table.views[1].state.locked);
  const heard = new Set();
  const stranger = table.addDevice({ watches: true });
  const cheater = new Cheater(table, stranger);
  cheater.outgoing.add((message) => (message.t === 'status' ? { ...message, length: 9999 } : message));
  cheater.incoming.add((message) => (heard.add(message.t), message));
  table.boot(stranger);
  await table.until(() => stranger.view.ending);
  assert.ok(heard.has('pull'));
  assert.deepEqual(
    [...heard].filter((kind) => !['hello', 'proof', 'pull', 'bye'].includes(kind)),
    [],
  );
});

test('a claim neither renames a device nor keeps it in when the invite is renewed', async () => {
  const table = tableOf(2);
  await table.start('consulto', {}, 3);
  pause(table);
  const [host] = table.devices;
  const late = table.addWatcher();
  await table.until(() => late.view.state);
  for (const name of ['Di', 'Pip']) {
    late.session.ask({ type: 'claim', key: late.key, name, seat: 2 });
    await table.until(() => host.view.state.devices[2]?.claims.name === name && late.view.me === 2);
    await table.world.run(1000);
  }
  assert.deepEqual([host.view.state.devices[2].name, seatOf(host.view.state, 2)], ['Di', -1]);
  host.session.ask({ type: 'door', locked: false, pass: table.bytes(32) });
  await table.until(() => late.view.ending);
  assert.equal(late.view.state.pass, undefined);
});

test('an undo does not double the time for which a player can hold the table up', async () => {
  const table = tableOf(3);
  await table.start('nokosu');
  const [, slow] = table.devices;
  slow.idle = true;
  await table.until(() => choiceDue(slow.view.state, slow.view.me) && slow.view.hands.some(Boolean));
  pause(table);
  const start = table.world.now;
  await table.world.run(19_000);
  slow.session.ask(await beginnerMove(slow.view, table.random));
  await table.until(() => slow.view.state.undo?.device === slow.view.me);
  slow.session.ask({ type: 'undo' });
  await table.until(() => table.views[0].state.redoer !== undefined);
  await table.until(() => holdupOf(table.views[0], true));
  assert.ok(table.world.now - start < 30_000);
});

test('a seat that came by a link says so, also after a reload', async () => {
  const table = tableOf(2);
  await table.start('consulto');
  const { next } = await table.moveSeat(table.devices[1]);
  assert.deepEqual(next.view.notices, [{ kind: 'inherited' }]);
  table.kill(next, true);
  table.boot(next);
  assert.ok(await table.finish());
  assert.equal(next.view.own.inherited, true);
});
