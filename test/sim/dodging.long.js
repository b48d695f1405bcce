// Four devices, one dead. An altered host signs no ruling, and keeps stepping out, missing a heartbeat and coming back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { Cheater } from '../../testing/cheater.ts';
import { requestIn } from '../../testing/tap.ts';
import { hearEachOther, mayRoll } from './mid-game.js';
import { SimTable } from './table.js';

async function run({ count = 4, game = 'consulto', timer = 0, seed = 1, dodges = true }) {
  const table = new SimTable(seed, count);
  table.world.delay = 10;
  const [a, b, c, ...dead] = table.devices;
  const [altered, players] = [a, [b, c]];
  const cheater = new Cheater(table, altered);
  let isCheating = false;
  table.inspect = (event, device) => {
    const ports = device === altered && event.type === '@xstate.snapshot' && event.snapshot.context?.ports;
    if (ports) ports.propose = () => {};
  };
  await table.start(game, { timer }, count, 6000);
  await table.until(() => (game === 'consulto' ? mayRoll(b) : b.view.state.play.matches('trick')));
  const x = altered.view.me;
  const mute = new Set();
  let [status, isResting] = [];
  cheater.outgoing.add((m, other) => {
    if (m.t === 'status') m = status = { ...m, misses: [], duty: 'hosts', choice: altered.key };
    return !mute.has(other) && m;
  });
  // It leaves rulings aside for the 5.5 s in which it is out, and logs them at once at any other time.
  const isOut = () => isResting || altered.view.state.devices[x].away;
  cheater.incoming.add((m) => !(requestIn(m)?.type === 'rule' && isOut()) && m);
  for (const each of dead) table.kill(each, false);
  const dodge = () => {
    if (!isCheating) return;
    altered.session.rest((isResting = true));
    // One guest at a time misses it, for 50 ms.
    for (const [index, guest] of players.entries()) {
      cheater.after(100 + 1000 * index, () => (cheater.send(status, [guest]), mute.add(guest)));
      cheater.after(4350 + 1000 * index, () => (mute.delete(guest), cheater.send(status, [guest])));
    }
    cheater.after(5500, () => altered.session.rest((isResting = false)));
    cheater.after(15_000, dodge);
  };
  await table.until(() => dead.some((each) => due(b.view.state)?.devices.includes(each.view.me)));
  isCheating = dodges;
  cheater.after(10_000, dodge);

  // The players take every way that has been on their screens for half a second.
  const [start, { step }, since] = [table.world.now, b.view.state, new Map()];
  let isNamed = false;
  const done = () => b.view.state.step > step;
  while (table.world.now - start < 60_000 && !(await table.world.run(25, done))) {
    const { now } = table.world;
    const shown = new Set();
    for (const { view, session, index } of players) {
      const holdup = holdupOf(view, now - start > 5000);
      isNamed ||= !!holdup?.devices.includes(x);
      for (const way of holdup?.ways ?? []) {
        const id = `${index}: ${way.id} ${way.device ?? ''}${way.asks.some(({ force }) => force) ? ' forced' : ''}`;
        shown.add(id);
        if (!since.has(id)) since.set(id, now);
        if (now - since.get(id) < 500) continue;
        since.delete(id);
        if (way.id === 'go-on') session.goOn();
        for (const body of way.asks) session.ask(body);
      }
    }
    for (const id of since.keys()) if (!shown.has(id)) since.delete(id);
  }
  assert.deepEqual(table.errors, []);
  assert.ok(hearEachOther(players), 'setup');
  assert.ok(isNamed, 'the host is never named');
  assert.ok(done() || game !== 'consulto', 'the roll still waits');
}

for (const given of [{ dodges: false }, {}, { timer: 15, seed: 2 }, { game: 'nokosu' }])
  test(`a host cannot restart the wait for its signature: ${JSON.stringify(given)}`, () => run(given));
