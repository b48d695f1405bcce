// No faults. An altered host keeps the guests in `recovering` by claiming a later term in its heartbeats, and every
// 6 s tells the truth for a moment, to restart their wait for it to take office.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { hearEachOther, mayRoll } from './mid-game.js';
import { SimTable } from './table.js';

/** `owes` is the host's link for a guest's roll, its own move, or the logging of a guest's call. `lies`: 'never', 'always' or 'mostly'. */
async function run({ owes, lies = 'mostly', count = 3, game = 'consulto', timer = 0, seed = 1 }) {
  const table = new SimTable(seed, count);
  table.world.delay = 20;
  new Referee(table).isStrict = true;
  const [host, ...guests] = table.devices;
  const cheater = new Cheater(table, host);
  table.inspect = (event, device) => {
    const ports = device === host && event.type === '@xstate.snapshot' && event.snapshot.context?.ports;
    if (ports) ports.propose = () => {};
  };
  await table.start(game, { timer }, count, 6000);
  const x = host.view.me;
  if (owes === 'link') {
    await table.until(() => mayRoll(guests[0]));
    guests[0].idle = true;
    await table.world.run(500);
    assert.ok(mayRoll(guests[0]), 'setup');
    guests[0].idle = false;
    cheater.incoming.add((m) => m.t !== 'link' && m);
    cheater.outgoing.add((m) => m.t !== 'link' && m);
    await table.until(() => guests.every(({ view }) => view.state.roll));
  } else if (owes === 'order') {
    await table.until(() => mayRoll(guests[0]));
    guests[0].idle = true;
    await table.world.run(500);
    cheater.incoming.add((m) => !['request', 'plea', 'roll', 'link'].includes(m.t) && m);
    cheater.after(2000, () => (guests[0].idle = false));
  } else {
    const isTurn = ({ state } = guests[0].view) =>
      due(state)?.kind === 'move' && due(state).devices[0] === x && !due(state).automatic;
    await table.until(
      () =>
        (game === 'consulto' ? host.view.state.rolls.length > 3 : host.view.state.play.matches('trick')) && !isTurn(),
    );
    host.idle = true;
    const think = table.think.bind(table);
    table.think = (view, hasty) =>
      view.seat === 0 && host.view.role === 'hosting' ? new Promise(() => {}) : think(view, hasty);
    await table.until(() => isTurn());
  }
  assert.equal(guests[0].view.state.host, x, 'setup');
  let status;
  const lie = (m) => ({ ...m, term: m.term + 1 });
  if (lies !== 'never') cheater.outgoing.add((m) => (m.t === 'status' ? lie((status = m)) : m));
  const blink = () => (cheater.send(status), cheater.send(lie(status)), cheater.after(6000, blink));
  if (lies === 'mostly') cheater.after(6000, blink);

  // The players take every way that has been on their screens for a quarter of a second.
  const [start, { step }, since] = [table.world.now, guests[0].view.state, new Map()];
  const done = () => guests[0].view.state.step > step;
  let [namedFor, offeredFor] = [0, 0];
  while (table.world.now - start < 45_000 && !(await table.world.run(25, done))) {
    const { now } = table.world;
    const shown = new Set();
    const screens = guests.map(({ view }) => holdupOf(view, now - start > 5000));
    if (screens.some((screen) => screen?.devices.includes(x))) namedFor += 25;
    if (screens.some((screen) => screen?.ways.length)) offeredFor += 25;
    for (const [index, { session }] of guests.entries())
      for (const way of screens[index]?.ways ?? []) {
        const id = `${index} ${way.id} ${way.device}`;
        shown.add(id);
        if (!since.has(id)) since.set(id, now);
        if (now - since.get(id) < 250) continue;
        since.delete(id);
        if (way.id === 'go-on') session.goOn();
        for (const body of way.asks) session.ask(body);
      }
    for (const id of since.keys()) if (!shown.has(id)) since.delete(id);
  }
  assert.deepEqual(table.errors, []);
  assert.ok(hearEachOther(guests), 'setup');
  const screens = guests.map(({ view }) => [view.role, holdupOf(view, true)]);
  const report = JSON.stringify({ waited: Math.round(table.world.now - start), namedFor, offeredFor, screens });
  assert.ok(done(), report);
}

for (const given of [
  { owes: 'link', lies: 'never' },
  { owes: 'link', lies: 'always' },
  { owes: 'move', lies: 'never' },
  { owes: 'move', lies: 'always' },
  { owes: 'order' },
  { owes: 'link' },
  { owes: 'link', seed: 2, timer: 15 },
  { owes: 'link', seed: 3, count: 5 },
  { owes: 'move' },
  { owes: 'move', seed: 2, timer: 15, count: 4 },
  { owes: 'move', game: 'nokosu', timer: 15 },
])
  test(`promise 7: a host that keeps its guests recovering: ${JSON.stringify(given)}`, () => run(given));
