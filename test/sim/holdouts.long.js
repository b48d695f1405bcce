// Ways to dodge the wait for a signature, or to turn it against an honest device.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { Cheater } from '../../testing/cheater.ts';
import { requestIn } from '../../testing/tap.ts';
import { hearEachOther, mayRoll } from './mid-game.js';
import { SimTable } from './table.js';

/** The players take every way that has been on their screens for half a second. */
async function watch(table, players, x, limit, done) {
  const start = table.world.now;
  const [since, taken] = [new Map(), new Set()];
  let [named, longest, stillSince, step] = [false, 0, start];
  while (table.world.now - start < limit && !(await table.world.run(50, done))) {
    const { now } = table.world;
    if (step !== players[0].view.state.step) [step, stillSince] = [players[0].view.state.step, now];
    const shown = new Set();
    for (const { view, session, index } of players) {
      const holdup = holdupOf(view, now - stillSince > 5000);
      named ||= !!holdup?.devices.includes(x);
      for (const way of holdup?.ways ?? []) {
        const id = `${index}: ${way.id} ${way.device ?? ''}${way.asks.some(({ force }) => force) ? ' forced' : ''}`;
        shown.add(id);
        if (!since.has(id)) since.set(id, now);
        if (id.endsWith('forced')) longest = Math.max(longest, now - since.get(id) + 50);
        if (now - since.get(id) < 500) continue;
        since.delete(id);
        taken.add(id);
        if (way.id === 'go-on') session.goOn();
        for (const body of way.asks) session.ask(body);
      }
    }
    for (const id of since.keys()) if (!shown.has(id)) since.delete(id);
  }
  assert.deepEqual(table.errors, []);
  assert.ok(hearEachOther(players), 'setup');
  const screens = players.map(({ view }) => holdupOf(view, true));
  const still = Math.round(table.world.now - stillSince);
  const { motions } = players[0].view.state;
  assert.ok(done(), JSON.stringify({ still, x, named, longest, taken: [...taken], screens, motions }));
}

async function veto({ count, game = 'consulto', timer = 0, seed = 1, flickers, hidden, vetoes = true }) {
  const table = new SimTable(seed, count);
  const [host, altered, gone, guest, fifth] = table.devices;
  const cheater = new Cheater(table, altered);
  await table.start(game, { timer }, count, 6000);
  await table.until(() => (game === 'consulto' ? mayRoll(host) : host.view.state.play.matches('trick')));
  const x = altered.view.me;
  if (hidden) {
    for (const each of table.devices) each.idle = true;
    fifth.session.rest(true);
    await table.world.run(2000);
    assert.ok(host.view.state.devices[fifth.view.me].steppedOut, 'setup');
    for (const each of table.devices) each.idle = each === fifth;
  }
  let [status, isMute] = [];
  if (vetoes)
    cheater.outgoing.add((m) => {
      if (m.t === 'status')
        return ((status = { ...m, misses: [], choice: host.key, duty: 'follows' }), !isMute && status);
      return !isMute && !(requestIn(m)?.type === 'rule' && m.entry.by === x) && m;
    });
  table.kill(gone, false);
  if (flickers) {
    table.world.delay = 10;
    await table.until(() => due(host.view.state)?.devices.includes(gone.view.me));
    await table.world.run(2000);
    // From now on, one heartbeat every 4.25 s: each comes 50 ms too late.
    isMute = true;
    const beat = () => (cheater.send(status, [host, guest]), cheater.after(4250, beat));
    beat();
  }
  const { step } = host.view.state;
  const players = vetoes ? [host, guest] : [host, guest, altered];
  await watch(table, players, x, 180_000, () => host.view.state.step > step + (game === 'consulto' ? 1 : 8));
}

for (const given of [
  { count: 4 },
  { count: 4, flickers: true },
  { count: 4, flickers: true, timer: 15, seed: 2 },
  { count: 5, hidden: true, vetoes: false },
  { count: 5, hidden: true },
  { count: 5, hidden: true, timer: 15, seed: 2 },
  { count: 5, hidden: true, game: 'nokosu' },
])
  test(`promise 7: one device is dead: ${JSON.stringify(given)}`, () => veto(given));

/** Three devices, no faults. As half-signed.long.js, but the altered guest has never committed to a chain. */
for (const [seed, motion, hushes] of [
  [1, false],
  [2, false],
  [1, true],
  [2, true],
  [3, true],
  [4, true],
  [1, true, true],
  [2, true, true],
])
  test(`promise 6: a guest without a chain, seed ${seed}, ${motion ? 'half a ruling' : 'control'}${hushes ? ', then silent to the host' : ''}`, async () => {
    const table = new SimTable(seed, 3);
    table.world.delay = 60;
    const [host, guest, altered] = table.devices;
    const cheater = new Cheater(table, altered);
    const mute = new Set();
    let status;
    cheater.outgoing.add((m) => m.entry?.type !== 'commit' && m.t !== 'vote' && m);
    await table.start('consulto', {}, 3, 6000);
    const [x, start] = [altered.view.me, table.world.now];
    let backs = true;
    cheater.outgoing.add((m) =>
      m.t !== 'status' ? m : { ...m, choice: backs ? host.key : undefined, duty: backs ? 'follows' : 'none' },
    );
    cheater.outgoing.add((m, other) => (m.t === 'status' && (status = m), mute.has(other) ? undefined : m));
    const toHost = altered.wires.get(host);
    if (motion) mute.add(host);
    await table.world.run(1500);
    mute.add(guest);
    cheater.send(status, [guest]);
    await table.world.run(4220);
    mute.delete(host);
    toHost(status);
    await table.world.run(1000);
    assert.deepEqual(motionOn(host.view.state, 'away', x)?.signers, motion ? [guest.view.me] : undefined, 'setup');
    backs = false;
    // The guest's player takes "go on" after looking at it for 3 s.
    let [offered, tapped, screen, wasReplaced] = [];
    while (table.world.now - start < 60_000) {
      await table.world.run(100);
      const holdup = holdupOf(guest.view, true);
      offered = holdup?.ways.some(({ id }) => id === 'go-on') ? (offered ?? table.world.now) : undefined;
      if (!tapped && table.world.now - offered >= 3000) {
        [tapped, screen] = [Math.round(table.world.now - start), holdup];
        guest.session.goOn();
        if (hushes) mute.add(host);
      }
      wasReplaced ||= !!host.view.state.seats[0].level;
    }
    assert.ok(hearEachOther([host, guest]));
    assert.deepEqual(table.errors, []);
    const marks = host.view.state.marks.map(({ kind, device, against }) => ({ kind, device, against }));
    const isNamed = marks.every(({ device, against }) => [device, ...against].includes(x));
    assert.ok(!wasReplaced && isNamed, JSON.stringify({ x, wasReplaced, tapped, screen, marks }));
  });
