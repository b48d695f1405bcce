// A ruling needs the altered device's signature, since another device is gone or out, and it does not sign.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { signRequest } from '../../src/log/entry.ts';
import { Cheater } from '../../testing/cheater.ts';
import { requestIn } from '../../testing/tap.ts';
import { hearEachOther, mayRoll } from './mid-game.js';
import { SimTable } from './table.js';

const idle = (table, idle = true) => table.devices.forEach((each) => (each.idle = idle));

/** The players take every way that their screens offer, whoever it is against. */
async function tapAll(table, players, limit, done, altered) {
  const [start, taken] = [table.world.now, new Set()];
  let named = false;
  while (table.world.now - start < limit && !(await table.world.run(1000, done)))
    for (const { view, session, index } of players) {
      const holdup = holdupOf(view, table.world.now - start > 5000);
      named ||= !!holdup?.devices.includes(altered);
      if (table.world.now - start < 18_000) continue;
      for (const way of holdup?.ways ?? []) {
        taken.add(`${index}: ${way.id} ${way.device ?? ''}`);
        if (way.id === 'go-on') session.goOn();
        for (const body of way.asks) session.ask(body);
      }
    }
  const screens = players.map(({ view }) => holdupOf(view, true));
  const { motions } = players[0].view.state;
  assert.deepEqual(table.errors, []);
  assert.ok(hearEachOther(players), 'setup');
  const waited = Math.round(table.world.now - start);
  assert.ok(done(), JSON.stringify({ waited, altered, named, taken: [...taken], screens, motions }));
  return named;
}

/** A guest does all that it owes, but signs no ruling. Another guest's battery has died. */
async function veto({ count, game = 'consulto', timer = 0, vetoes = true, seed = 1 }) {
  const table = new SimTable(seed, count);
  const [host, guest, gone] = table.devices;
  const cheater = new Cheater(table, guest);
  await table.start(game, { timer }, count, 6000);
  await table.until(() => (game === 'consulto' ? mayRoll(host) : host.view.state.play.matches('trick')));
  if (vetoes) {
    cheater.outgoing.add((m) => {
      if (m.t === 'status') return { ...m, misses: [], choice: host.key, duty: 'follows' };
      return !(requestIn(m)?.type === 'rule' && m.entry.by === guest.view.me) && m;
    });
  }
  table.kill(gone, false);
  const players = table.devices.filter((each) => each !== gone && (each !== guest || !vetoes));
  const { step } = host.view.state;
  // With cards the ruling is for a bot, which any player may decline. So there the guest is only named.
  const isDone = () =>
    vetoes && game === 'nokosu'
      ? !!holdupOf(host.view, true)?.devices.includes(guest.view.me)
      : host.view.state.step > step + 12;
  const named = await tapAll(table, players, 300_000, isDone, guest.view.me);
  if (game === 'consulto') assert.equal(named, vetoes && count < 5);
}

for (const given of [
  { count: 4, vetoes: false },
  { count: 4, vetoes: false, game: 'nokosu' },
  { count: 5 },
  { count: 4 },
  { count: 4, timer: 15, seed: 2 },
  { count: 4, game: 'nokosu' },
  { count: 4, game: 'nokosu', timer: 15 },
  { count: 3 },
])
  test(`promise 7: one device is dead, and a guest signs no ruling: ${JSON.stringify(given)}`, () => veto(given));

/** One honest page is hidden, still runs and is heard. The host steps out too, and goes on hosting. */
async function hostOut({ turn, timer, rests = true }) {
  const table = new SimTable(1, 3);
  const [host, active, hidden] = table.devices;
  new Cheater(table, host);
  await table.start('consulto', { timer }, 3, 6000);
  await table.until(() => mayRoll(turn === 'host' ? host : active));
  idle(table);
  hidden.session.rest(rests);
  await table.world.run(2000);
  const think = table.think.bind(table);
  table.think = (view, hasty) =>
    view.seat === 0 && host.view.role === 'hosting' ? new Promise(() => {}) : think(view, hasty);
  host.session.rest(true);
  host.session.ask({ type: 'out' });
  await table.until(() => active.view.state.devices[0].steppedOut);
  active.idle = false;
  const { step } = active.view.state;
  await tapAll(table, [active, hidden], 300_000, () => active.view.state.step > step, 0);
}
for (const given of [
  { turn: 'guest', timer: 0, rests: false },
  { turn: 'host', timer: 0, rests: false },
  { turn: 'guest', timer: 0 },
  { turn: 'guest', timer: 15 },
  { turn: 'host', timer: 0 },
  { turn: 'host', timer: 15 },
])
  test(`promise 7: the host steps out beside a hidden page: ${JSON.stringify(given)}`, () => hostOut(given));

/** The hidden page's turn has come. An altered guest steps out, and either stays heard or (control) goes. */
for (const stays of [false, true])
  test(`promise 7: a guest that has stepped out ${stays ? 'is named for not signing' : 'and gone lets the host force'}`, async () => {
    const table = new SimTable(1, 3);
    const [host, guest, hidden] = table.devices;
    const cheater = new Cheater(table, guest);
    await table.start('consulto', {}, 3, 6000);
    await table.until(() => mayRoll(hidden));
    idle(table);
    hidden.session.rest(true);
    await table.world.run(2000);
    guest.session.rest(true);
    const { state, me } = guest.view;
    const entry = await signRequest(cheater.vault, { type: 'out', by: me, at: state.length }, state.head);
    cheater.send({ t: 'request', entry }, [host]);
    await table.until(() => host.view.state.devices[me].steppedOut);
    if (!stays) table.kill(guest, true);
    // The host's player looks only once the hidden page is late.
    await table.world.run(25_000);
    const { step } = host.view.state;
    const isNamed = () => !!holdupOf(host.view, true)?.devices.includes(me);
    await tapAll(table, [host], 40_000, stays ? isNamed : () => host.view.state.step > step, me);
  });

/** As `veto`, by the host: it logs all that it is asked to, and only signs no ruling of its own. */
test('promise 7: one device of four is dead, and the host signs no ruling', async () => {
  const table = new SimTable(1, 4);
  const [host, guest, gone, other] = table.devices;
  new Cheater(table, host);
  table.inspect = (event, device) => {
    const ports = device === host && event.type === '@xstate.snapshot' && event.snapshot.context?.ports;
    if (ports) ports.propose = () => {};
  };
  await table.start('consulto', {}, 4, 6000);
  await table.until(() => mayRoll(guest));
  table.kill(gone, false);
  const { step } = guest.view.state;
  await tapAll(table, [guest, other], 300_000, () => guest.view.state.step > step + 12, 0);
});
