// Undo, moved seats, latecomers, rematches and the door, with real sessions in the simulated world.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { objection } from '../../src/log/apply.ts';
import { choiceDue } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { seriesAt } from '../../src/log/series.ts';
import { isOver, need, seatOf } from '../../src/log/state.ts';
import { undoable } from '../../src/log/undo.ts';
import { settingsFor } from '../support/bot-player.js';
import { Referee } from '../../testing/referee.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

async function started(game, count, settings, seats) {
  const table = Object.assign(new SimTable(3, count), { games: SHORT_GAMES, hasty: true });
  new Referee(table);
  await table.start(game, settings, seats);
  return table;
}

const pause = (table, idle = true) => table.devices.forEach((device) => (device.idle = idle));
const levels = (table) => table.honest.map(({ view }) => fairnessOf(view.state, view.me, view.own).level);
const refusal = (table, { view: { state, me } }, body) =>
  objection(state, { ...body, by: me, at: state.length }, table.games);

/** Stops play just after a move that can be taken back, and gives its author and the next to move. */
async function afterMove(table) {
  await table.until(() => table.views.some(({ state }) => undoable(state)));
  pause(table);
  await table.world.run(1500);
  const { state } = table.views[0];
  const find = (device) => table.devices.find(({ view }) => view.me === device);
  return [find(undoable(state).device), table.devices.find(({ view }) => choiceDue(state, view.me))];
}

for (const game of ['consulto', 'nokosu'])
  test(`in ${game} an undo restores the position for all, once a turn, and only for its author`, async () => {
    const table = await started(game, 3);
    const [author, next] = await afterMove(table);
    const { undo, rollCount } = author.view.state;
    assert.equal(refusal(table, next, { type: 'undo' }), 'stale');
    assert.equal(refusal(table, next, { type: 'grant' }), 'stale');
    table.regret(author);
    table.regret(author);
    await table.until(() => table.views.every(({ state }) => state.redoer !== undefined));
    for (const { state } of table.views)
      assert.deepEqual([state.play.context, state.rollCount], [undo.before.context, rollCount]);
    author.idle = false;
    await table.until(() => author.view.state.redoer === undefined);
    assert.equal(refusal(table, author, { type: 'undo' }), 'stale');
    assert.deepEqual(levels(table), ['fair', 'fair', 'fair']);
  });

test('an undo that crosses the next roll loses, and marks nothing', async () => {
  const table = await started('consulto', 3);
  const [author, next] = await afterMove(table);
  const { rollCount } = author.view.state;
  next.session.ask({ type: 'move', seat: need(next.view.state).seat, move: { type: 'ROLL', keep: [] } });
  author.session.ask({ type: 'undo' });
  await table.world.run(5000);
  for (const { state } of table.views) assert.deepEqual([state.rollCount, state.asides], [rollCount + 1, []]);
  assert.deepEqual(levels(table), ['fair', 'fair', 'fair']);
});

test('no card can be taken back, and nothing where the lobby has switched undo off', async () => {
  for (const [game, settings] of [
    ['nokosu', { rounds: 1 }],
    ['consulto', { undo: false }],
  ]) {
    const table = await started(game, 1, settings, game === 'nokosu' ? 3 : 2);
    await table.until(() => {
      const { state } = table.views[0];
      assert.ok(!undoable(state) || state.play.matches('draft') || state.play.matches('place'));
      return isOver(state);
    });
  }
});

for (const who of ['host', 'guest'])
  test(`a ${who}'s seat moves in mid-trick with its hand and notes, and the link is then dead`, async () => {
    const table = await started('nokosu', 3, { rounds: 1 });
    const old = table.devices[who === 'host' ? 0 : 1];
    await table.until(() => old.view.state.play.context.round.trick.length === 1);
    pause(table);
    await table.world.run(1000);
    old.session.say('Flat battery');
    const { hands, me } = old.view;
    const { seed, own } = old.store.notes;
    const { next, invite } = await table.moveSeat(old);
    next.idle = true;
    await table.until(() => next.view.hands[me]);
    assert.deepEqual([next.view.me, next.view.hands, next.view.chat.length], [me, hands, 1]);
    assert.equal(next.store.notes.own.reviewed, own.reviewed);
    assert.deepEqual(old.session.view.ending, { kind: 'moved', arrived: true });
    assert.notEqual(old.store.notes.seed, seed);

    const thief = table.addDevice();
    table.devices.pop();
    table.referee = undefined;
    table.boot(thief, undefined, { invite });
    await table.until(() => thief.view.ending);
    assert.deepEqual([thief.view.ending, thief.store.notes.seed], [{ kind: 'seat-link', fault: 'used' }, undefined]);
    pause(table, false);
    assert.ok(await table.finish());
    assert.deepEqual(levels(table), ['fair', 'fair', 'fair']);
  });

test('a withdrawn link is dead, and a seat that does not arrive can be taken back', async () => {
  const table = await started('consulto', 2);
  const [, old] = table.devices;
  const open = async (traits) => {
    await old.session.offerSeat(true);
    const device = table.addDevice(traits);
    table.devices.pop();
    table.boot(device, undefined, { invite: { ...table.invite, seat: old.session.view.seatLink } });
    return device;
  };
  table.referee = undefined;
  const late = await open();
  await old.session.offerSeat(false);
  await table.until(() => late.view.ending);
  assert.equal(old.view.ending, undefined);

  const deaf = await open({ overhear: (message) => message.t !== 'parcel' && message });
  await table.until(() => deaf.view.ending);
  table.kill(old, true);
  table.boot(old);
  await table.until(() => old.view.ending);
  assert.deepEqual(old.view.ending, { kind: 'moved', arrived: false });
  table.boot(old, undefined, { reclaims: true });
  assert.ok(await table.finish());
});

for (const game of ['consulto', 'nokosu'])
  for (const whose of ["a bot's", "a lost device's"])
    test(`in ${game} a latecomer gets ${whose} seat once most agree`, async () => {
      const isLost = whose !== "a bot's";
      const table = await started(game, isLost ? 3 : 2, game === 'nokosu' ? { rounds: isLost ? 2 : 3 } : {}, 3);
      const [host, guest, lost] = table.devices;
      await table.until(() => choiceDue(host.view.state, 0) && !choiceDue(host.view.state, 0).bot);
      pause(table);
      const late = table.addWatcher();
      await table.until(() => late.view.state);
      const claim = {
        type: 'claim',
        key: late.key,
        name: 'Di',
        seat: lost ? seatOf(host.view.state, lost.view.me) : 2,
      };
      if (isLost) {
        assert.equal(objection(late.view.state, { ...claim, at: late.view.state.length }, table.games), 'forbidden');
        table.kill(lost, false);
        lost.watches = true;
        for (const { session } of [host, guest]) session.ask({ type: 'rule', ruling: 'replace', device: lost.view.me });
        await table.until(() => late.view.state.seats[claim.seat].level);
      }
      late.session.ask(claim);
      await table.until(() => late.view.me >= 0 && guest.view.state.devices[late.view.me]);
      const ruling = { type: 'rule', ruling: 'seat', device: late.view.me };
      assert.equal(refusal(table, host, { ...ruling, force: true }), 'forbidden');
      host.session.ask(ruling);
      await table.world.run(3000);
      assert.equal(seatOf(host.view.state, late.view.me), -1);
      guest.session.ask(ruling);
      await table.until(() => seatOf(late.view.state, late.view.me) === claim.seat);
      table.kill(late, true);
      table.boot(Object.assign(late, { watches: false }));
      pause(table, false);
      assert.ok(await table.finish());
      const { state, me } = late.view;
      assert.ok(
        late.store.rows.some(({ lines }) => lines.some(({ entry }) => entry.type === 'move' && entry.by === me)),
      );
      assert.deepEqual(
        state.marks.map(({ kind }) => kind),
        isLost ? ['reseated'] : [],
      );
      assert.equal(levels(table).at(-1), isLost ? 'marked' : 'partial');
      await table.referee.readsRecordOf(late);
    });

test('a rematch that most call for seats who waits, and leaves out who left', async () => {
  const table = await started('consulto', 4, { target: 2 });
  const [host, first, second, gone] = table.devices;
  const late = table.addWatcher();
  await table.until(() => late.view.state);
  late.session.wish({ name: 'Ed', role: 'waiting' });
  assert.ok(await table.finish());
  table.kill(gone, true);
  first.session.wish({ rematch: 1 });
  await table.world.run(8000);
  assert.ok(isOver(host.view.state));
  second.session.wish({ rematch: 1 });
  await table.until(() => host.view.state.games.length === 2);
  const { seats, games } = host.view.state;
  assert.deepEqual(seats.map(({ name }) => name).sort(), ['Ed', 'Pip', 'Rattle', 'Tumble']);
  const { standings } = seriesAt(host.view.state);
  assert.deepEqual(Object.fromEntries(standings.map(({ name, points }) => [name, points])), {
    Ed: 0,
    ...Object.fromEntries(games[0].seats.map(({ name }, seat) => [name, games[0].scores[seat]])),
  });
});

test('a screen opens a table without a seat, and the first to sit down hosts', async () => {
  const table = Object.assign(new SimTable(3, 3), { games: SHORT_GAMES, hasty: true });
  const [screen, ...players] = table.devices;
  screen.watches = true;
  table.boot(screen, { name: 'Screen', settings: settingsFor('consulto'), online: true, unseated: true });
  for (const player of players) table.boot(player);
  await table.until(() => players.some(({ view }) => view.role === 'hosting' && view.state.seats.length === 2));
  players.find(({ view }) => view.role === 'hosting').session.ask({ type: 'start' });
  await table.until(() => isOver(screen.view.state));
  assert.deepEqual(levels(table), ['fair', 'fair']);
});

test('a locked table and a renewed invite keep strangers out at every door, and let players back in', async () => {
  const table = await started('consulto', 2);
  const [host, guest] = table.devices;
  pause(table);
  const watcher = table.addWatcher();
  table.referee = undefined;
  const knock = async (pass) => {
    const device = table.addDevice({ watches: true });
    table.world.cuts = table.devices.length % 2 ? [[device, host]] : [];
    table.boot(device, undefined, { invite: { ...table.invite, pass } });
    await table.until(() => device.view.ending || device.view.state);
    return device.view.ending?.why;
  };
  await table.until(() => watcher.view.state);
  host.session.ask({ type: 'door', locked: true });
  await table.until(() => guest.view.state.locked);
  assert.deepEqual([await knock(), await knock(), watcher.view.ending], ['locked', 'locked', undefined]);

  const pass = table.bytes(32);
  host.session.ask({ type: 'door', locked: false, pass });
  await table.until(() => watcher.view.ending && guest.view.invite.pass === pass);
  assert.equal(watcher.view.state.pass, undefined);
  assert.deepEqual(
    [await knock(), await knock(), await knock(pass), await knock(pass)],
    ['renewed', 'renewed', undefined, undefined],
  );
  table.kill(guest, true);
  table.boot(guest);
  pause(table, false);
  assert.ok(await table.finish());
});

test('a request about a seat dies when the seats are renumbered', async () => {
  const table = new SimTable(3, 1);
  const [host] = table.devices;
  table.boot(host, { name: 'Ada', settings: settingsFor('consulto'), online: true });
  for (const name of ['A', 'B', 'C']) host.session.ask({ type: 'bot', name, level: 1 });
  await table.until(() => host.view.state?.seats.length === 4);
  const at = host.view.state.length;
  for (const _ of [1, 2]) host.session.ask({ type: 'remove', seat: 1 });
  await table.world.run(2000);
  assert.deepEqual(
    host.view.state.seats.map(({ name }) => name),
    ['Ada', 'B', 'C'],
  );
  const state = { ...host.view.state, devices: [{ ...host.view.state.devices[0], last: 0 }] };
  assert.equal(objection(state, { type: 'remove', seat: 1, by: 0, at }, table.games), 'stale');
});
