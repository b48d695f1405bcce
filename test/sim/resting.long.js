// One altered device among three. One honest page is hidden, and so has stepped out, but still runs and is heard.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due, dueFrom } from '../../src/log/due.ts';
import { requestDigest, signRequest, witnessDigest } from '../../src/log/entry.ts';
import { Cheater } from '../../testing/cheater.ts';
import { hearEachOther, mayRoll } from './mid-game.js';
import { SimTable } from './table.js';

const ROLL = { type: 'ROLL', keep: [] };
const never = () => new Promise(() => {});
const idle = (table, idle = true) => table.devices.forEach((each) => (each.idle = idle));

/** The host logs all that it is asked to, and keeps its heartbeat. It only withholds its own move or link. */
async function stall(what, timer, rests) {
  const table = new SimTable(1, 3);
  const [host, active, hidden] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('consulto', { timer }, 3, 6000);
  await table.until(() => mayRoll(what === 'move' ? host : active));
  idle(table);
  hidden.session.rest(rests);
  await table.world.run(2000);
  if (what === 'move') {
    const think = table.think.bind(table);
    table.think = (view, hasty) => (view.seat === 0 && host.view.role === 'hosting' ? never() : think(view, hasty));
  } else {
    const { sign } = cheater.vault;
    const { salt, used } = host.view.state.devices[host.view.me].chain;
    const link = await cheater.vault.link(salt, used);
    let request;
    cheater.incoming.add((m) => (m.t === 'roll' && (request ??= requestDigest(host.view.state.head, m.entry)), m));
    cheater.vault.sign = (message) => (request && message === witnessDigest(request, link) ? never() : sign(message));
    active.session.ask({ type: 'move', seat: due(active.view.state).seat, move: ROLL });
    await table.until(() => active.view.state.roll, 5000);
  }
  const [{ step }, start] = [active.view.state, table.world.now];
  const hasWay = () =>
    active.view.state.step !== step || table.honest.some(({ view }) => holdupOf(view, true)?.ways.length);
  await table.world.run(600_000, hasWay);
  const waited = Math.round(table.world.now - start);
  assert.ok(hearEachOther(table.devices));
  assert.deepEqual(table.errors, []);
  const screens = JSON.stringify(table.honest.map(({ view }) => holdupOf(view, true)));
  assert.ok(waited <= 30_000, `no way on for ${waited} ms: ${screens}`);
  // A dropped link needs no tap, and a bot that of both players.
  table.takesWays = true;
  await table.until(() => active.view.state.step !== step, 60_000);
  assert.ok(active.view.state.marks.every(({ against }) => against.includes(host.view.me)));
}

for (const what of ['move', 'link'])
  for (const timer of [0, 15])
    for (const rests of [false, true])
      test(`promise 7: a host withholds its ${what}, timer ${timer}, ${rests ? 'a guest is out' : 'control'}`, () =>
        stall(what, timer, rests));

async function assertLoneRollNames(table, roller, altered) {
  const way = () => holdupOf(roller.view, true)?.ways.find(({ id }) => id === 'roll-alone');
  await table.until(way);
  for (const body of way().asks) roller.session.ask(body);
  roller.idle = false;
  await table.until(() => roller.view.state.marks.length);
  assert.ok(hearEachOther(table.honest));
  assert.deepEqual(table.errors, []);
  const marks = roller.view.state.marks.map(({ kind, device, against }) => ({ kind, device, against }));
  const { me } = altered.view;
  assert.ok(
    marks.every(({ device, against }) => [device, ...against].includes(me)),
    `altered device ${me} is not named: ${JSON.stringify(marks)}`,
  );
}

for (const isFirst of [false, true])
  test(`promise 6: a host logs its own out ${isFirst ? 'before' : 'after (control)'} a guest's, and hands over`, async () => {
    const table = new SimTable(1, 3);
    const [host] = table.devices;
    const cheater = new Cheater(table, host);
    await table.start('consulto', {}, 3, 6000);
    const [active, hidden] = [1, 2].map((number) => table.devices.find(({ view }) => view.me === number));
    await table.until(() => mayRoll(active));
    idle(table);
    await table.world.run(1000);
    let out;
    cheater.incoming.add((m) => (m.entry?.type === 'out' ? void (out = m.entry) : m));
    hidden.session.rest(true);
    await table.until(() => out);
    const log = await cheater.fork();
    if (!isFirst) assert.ok(await log.push(out));
    assert.ok(await log.add({ type: 'out' }));
    if (isFirst) assert.ok(await log.push(out));
    await log.adopt();
    table.kill(host, true);
    await table.until(() => active.view.role === 'hosting');
    host.view = { me: 0 };
    await assertLoneRollNames(table, active, host);
  });

for (const isSlow of [false, true])
  test(`promise 6: a guest steps out last, and the hidden page logs its share ${isSlow ? 'last' : 'first (control)'}`, async () => {
    const table = new SimTable(17, 3);
    const [host, hidden, guest] = table.devices;
    const cheater = new Cheater(table, guest);
    await table.start('nokosu', { rounds: 2 }, 3, 6000);
    const { me } = hidden.view;
    const seat = host.view.state.seats.findIndex(({ device }) => device === me);
    const round = () => host.view.state.play.context.round;
    // The hidden page's player has no move left in this round.
    const hasPlayedOut = () => round().players[seat].positions.length + round().players[seat].dice.length === 1;
    await table.until(() => round().tricks.length && hasPlayedOut());
    idle(table);
    await table.world.run(1000);
    assert.ok(round().trick.length, 'setup');
    hidden.session.rest(true);
    await table.world.run(1000);
    guest.session.rest(true);
    const { state } = guest.view;
    const entry = await signRequest(cheater.vault, { type: 'out', by: guest.view.me, at: state.length }, state.head);
    cheater.send({ t: 'request', entry }, [host]);
    await table.until(() => host.view.state.devices[guest.view.me].steppedOut);
    // The hidden page is slower than the others, as a throttled one is.
    const slow = (m) => (m.t === 'request' ? undefined : m);
    if (isSlow) hidden.rewrite = slow;
    else cheater.outgoing.add(slow);
    host.idle = guest.idle = false;
    await table.until(() => host.view.state.play.matches('roll'));
    assert.ok(dueFrom(host.view.state, host.view.me), 'setup');
    await assertLoneRollNames(table, host, guest);
  });
