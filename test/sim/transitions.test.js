// Walks every transition of the table's charts, with real sessions in the simulated world.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TABLE_CHARTS, labelOf, statesOf, transitionsOf } from '../../scripts/charts.js';
import { isOver, need } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { goneAlone } from './gone-alone.js';
import { SHORT_GAMES } from './short-games.js';
import { simulate, simulateCheating } from './simulate.js';
import { SimTable } from './table.js';
import { TRICKS } from '../../testing/tricks.ts';

const walked = new Set();

function inspect(event) {
  if (event.type === '@xstate.microstep') for (const transition of event._transitions) walked.add(transition);
}

async function started(game, count, { settings, seats, alter } = {}) {
  const table = Object.assign(new SimTable(1, count), { inspect, alter });
  await table.start(game, settings, seats);
  return table;
}

test('games with lost connections, partitions, freezes and restarts end with no divergence, stall or lost move', async () => {
  for (let seed = 0; seed < 3; seed++) await simulate(seed, inspect);
});

test('games with cheaters break no promise', async () => {
  for (let seed = 0; seed < 12; seed++) await simulateCheating(seed, inspect);
});

test('a guest with no host says so, and may go on without one that has gone', async () => {
  const table = await started('consulto', 2);
  const [host, guest] = table.devices;
  table.kill(host, false);
  await table.until(() => guest.session.view.mayGoOn);
  guest.session.goOn();
  await table.until(() => guest.session.view.role === 'hosting');
  table.kill(guest, false);
  const late = table.addDevice();
  table.boot(late);
  await table.until(() => late.session.view.trouble === 'no-host');
});

test('an election whose votes are lost is held again', async () => {
  const table = await started('consulto', 3);
  const [host, ...guests] = table.devices;
  await table.world.run(5000);
  for (const guest of guests) guest.rewrite = (message) => message.t !== 'vote' && message;
  table.kill(host, false);
  await table.until(() => guests.every(({ store }) => store.notes.promise > 1));
  for (const guest of guests) guest.rewrite = undefined;
  await table.until(() => guests.every(({ session }) => session.view.state.term > 1));
});

test('the turn timer moves for a player, for that turn alone, and a bot whose worker fails tries again', async () => {
  let failures = 0;
  const alter = (services) => {
    const { think } = services;
    services.think = (view) => (failures++ ? think(view) : Promise.reject(new Error('No worker')));
  };
  const table = await started('consulto', 1, { settings: { timer: 15 }, seats: 2, alter });
  table.devices[0].idle = true;
  const filled = () => Object.keys(table.views[0].state.play.context.sheets[0]).length;
  await table.until(() => filled() === 1);
  const lapsed = table.world.now;
  await table.until(() => filled() === 2);
  assert.ok(table.world.now - lapsed > 15_000);
});

test('the turn timer starts afresh for each turn of a player who is alone, and for a lead after a trick', async () => {
  for (const [game, seats] of [
    ['consulto', 1],
    ['nokosu', 3],
  ]) {
    const table = await started(game, 1, { settings: { timer: 15, rounds: 1 }, seats });
    table.devices[0].idle = true;
    await table.until(() => isOver(table.views[0].state), 600_000);
    const turns = table.views[0].state.asides.filter(
      ({ after }) => table.views[0].state.rules.need(after).kind !== 'dice',
    );
    assert.ok(turns.length > 10 && table.world.now > turns.length * 15_000, game);
  }
});

test('the turn timer makes no move while one is on its way', async () => {
  const table = await started('consulto', 2, { settings: { timer: 15 } });
  const [host, guest] = table.devices;
  guest.idle = true;
  await table.until(() => guest.view.turnEnds);
  await table.world.run(14_000);
  host.node.frozenUntil = table.world.now + 2000;
  guest.session.ask({ type: 'move', seat: 1, move: { type: 'ROLL', keep: [] } });
  await table.world.run(10_000);
  assert.deepEqual([guest.view.state.asides, !!guest.view.turnEnds], [[], true]);
});

test('reading a summary costs no time, for up to a minute', async () => {
  const table = await started('nokosu', 1, { settings: { timer: 15, rounds: 3 } });
  const [device] = table.devices;
  const { session } = device;
  for (const [round, reading] of [
    [1, 40_000],
    [2, 70_000],
  ]) {
    await table.until(() => device.view.state.play.context.results.length === round);
    device.idle = true;
    session.read(true);
    await table.world.run(reading);
    assert.equal(!!device.view.turnEnds, reading > 60_000);
    session.read(false);
    await table.until(() => device.view.turnEnds, 100);
    device.idle = false;
  }
  assert.deepEqual(device.view.state.asides, []);
});

test('a witness that answers but keeps its link back is dropped, and the roll is marked', async () => {
  const table = await started('consulto', 3);
  table.devices[2].rewrite = (message) => message.t !== 'link' && message;
  await table.until(() => table.views[0].state.rolls.some(({ mark }) => mark === 'dropped'));
});

test('a source that sends no pages is passed over, and one that sends false ones is shunned for a while', async () => {
  const table = await started('consulto', 2);
  const [host] = table.devices;
  const late = table.addDevice();
  const pulls = [];
  late.rewrite = (message) => (message.t === 'pull' && pulls.push(table.world.now), message);
  late.watches = true;
  table.world.cuts = [[late, table.devices[1]]];
  host.rewrite = (message) => message.t !== 'page' && message;
  table.boot(late);
  await table.until(() => pulls.length === 2);
  const foreign = (entry) => (entry.type === 'open' ? { ...entry, table: entry.key } : entry);
  host.rewrite = (message) => (message.t === 'page' ? { ...message, entries: message.entries.map(foreign) } : message);
  await table.until(() => pulls.length === 3);
  assert.ok(pulls[2] - pulls[1] >= 5000);
  host.rewrite = undefined;
  await table.until(() => late.session.view.state);
});

test('a long log comes in several pages', async () => {
  const table = await started('consulto', 1, { seats: 5 });
  await table.until(() => table.views[0].state.length > 300);
  const late = table.addDevice();
  table.boot(late);
  await table.until(() => late.session.view.state?.length > 300);
});

test('a device stops when the others remove it, and when its worker fails', async () => {
  const table = await started('consulto', 3);
  const [host, ...guests] = table.devices;
  const ending = ({ session }) => session.view.ending?.kind;
  for (const { session } of [host, guests[1]])
    session.ask({ type: 'rule', ruling: 'remove', device: guests[0].view.me });
  await table.until(() => ending(guests[0]) === 'dismissed');
  guests[1].services.vault.sign = () => Promise.reject(new Error('No worker'));
  await table.until(() => ending(guests[1]) === 'crashed');
});

test('a host that is cut off while it rolls has the same roll finished by the next', async () => {
  const table = await started('consulto', 3);
  const [host] = table.devices;
  host.idle = true;
  const state = () => host.session.view.state;
  await table.until(() => need(state()).seat === 0 && !need(state()).automatic);
  await table.world.run(6000);
  table.world.groups.set(host, 'alone');
  host.session.ask({ type: 'move', seat: 0, move: { type: 'ROLL', keep: [] } });
  await table.until(() => table.views[1].state.term > 0);
  const { request } = state().roll;
  table.world.groups.clear();
  await table.until(() => state().rolls.at(-1).request === request);
  assert.deepEqual([state().marks, host.view.own.doubts], [[], []]);
});

test('a source whose pages never end gives way to another', async () => {
  const table = await started('consulto', 5);
  const [host, behind, , ...drippers] = table.devices;
  await table.world.run(1000);
  for (const dripper of drippers) TRICKS.drip(new Cheater(table, dripper), { lasting: 60_000 });
  await table.world.run(7000);
  host.rewrite = (message, other) => (other !== behind || !['entries', 'page'].includes(message.t)) && message;
  const { length } = host.view.state;
  await table.until(() => behind.view.state.length > length + 2, 30_000);
});

test('a player who goes on without a majority leaves out whoever does not vote', async () => {
  const table = await started('consulto', 4);
  const [host, gone, ...rest] = table.devices;
  await table.world.run(5000);
  for (const device of [host, gone]) table.kill(device, false);
  await table.until(() => rest.some(({ view }) => view.mayGoOn));
  const leader = rest.find(({ view }) => view.mayGoOn);
  for (const device of rest) device.rewrite = (message) => message.t !== 'vote' && message;
  await table.world.run(1000);
  leader.session.goOn();
  await table.until(() => leader.view.role === 'hosting');
  assert.equal(leader.view.state.marks.filter(({ kind }) => kind === 'forced').length, 3);
});

test('a candidate that sleeps gives up its ballot, and a host whose storage is slow still finishes the roll', async () => {
  const table = await started('consulto', 3);
  const { world, devices } = table;
  const [host, ...guests] = devices;
  const { write } = host.store;
  host.store.write = async (change) => {
    host.store.write = change.batch?.lines.at(-1).entry.type === 'links' ? write : host.store.write;
    if (host.store.write === write) await new Promise((resolve) => world.at(world.now + 1500, resolve));
    return write(change);
  };
  await world.run(6000);
  assert.ok(host.view.state.rollCount > 1);
  table.kill(host, false);
  await table.until(() => guests.some(({ store }) => store.notes.promise));
  guests.find(({ store }) => store.notes.promise).node.frozenUntil = world.now + 3000;
  await table.until(() => guests.every(({ view }) => view.state.term > 1));
});

test('where a host of two ignores its guest, the way on stays open', async () => {
  const table = await started('consulto', 2);
  const [host, guest] = table.devices;
  host.overhear = (message) => message.t === 'status' && message;
  await table.until(() => guest.view.mayGoOn);
  assert.ok(!(await table.world.run(60_000, () => !guest.view.mayGoOn)));
});

test('a host that was passed over, and stayed for want of a majority, is forgiven in time', async () => {
  const table = await started('consulto', 2);
  const [host, guest] = table.devices;
  host.overhear = (message) => message.t === 'status' && message;
  await table.until(() => guest.view.mayGoOn);
  // It takes requests again, and does not hear that its guest wants another.
  host.overhear = (message) => (message.t === 'status' ? { ...message, choice: host.key } : message);
  let choice;
  guest.rewrite = (message) => ((choice = message.choice ?? choice), message);
  await table.until(() => choice === guest.key);
  await table.until(() => choice === host.key, 40_000);
});

test('a player who returns while the host signs a roll for their bot does not call that roll off', async () => {
  const table = await started('consulto', 3);
  const { world } = table;
  const [host, other, returning] = table.devices;
  const device = returning.view.me;
  returning.idle = true;
  await world.run(2000);
  for (const { session } of [host, other]) session.ask({ type: 'rule', ruling: 'replace', device });
  await table.until(() => returning.view.state.devices[device].benched);
  const { vault } = host.services;
  const { sign } = vault;
  const slowly = (message) => new Promise((resolve) => world.at(world.now + 900, () => resolve(sign(message))));
  vault.sign = (message) => (host.store.notes.own.served ? sign : slowly)(message);
  await table.until(() => host.store.notes.own.served?.entry.bot);
  returning.session.ask({ type: 'back' });
  await table.until(() => !returning.view.state.devices[device].benched);
  assert.deepEqual(host.view.own.doubts, []);
});

test('a host that keeps a call out of the log is replaced, though it withholds its link too', async () => {
  const table = await started('consulto', 3);
  const [host, guest] = table.devices;
  await table.until(() => need(host.view.state).seat > 0 && need(host.view.state).kind === 'move');
  host.overhear = (message) => !['roll', 'link'].includes(message.t) && message;
  await table.until(() => guest.view.state.host !== 0, 30_000);
});

test('with two devices, a roll waits for its witness for as long as it takes', async () => {
  const table = await started('consulto', 2);
  const [host, guest] = table.devices;
  guest.rewrite = (message) =>
    message.t === 'status' ? { ...message, choice: host.key } : !['link', 'canvass'].includes(message.t) && message;
  await table.until(() => host.view.owing.length);
  await table.world.run(20_000);
  const { rollCount } = host.view.state;
  guest.rewrite = undefined;
  await table.until(() => host.view.state.rollCount > rollCount, 3000);
  assert.deepEqual(host.view.state.marks, []);
});

test('a result is not waited for long where a device does not sign it', async () => {
  const table = await started('consulto', 2, { alter: (services) => (services.games = SHORT_GAMES) });
  const [host, guest] = table.devices;
  guest.rewrite = (message) => message.entry?.type !== 'result' && message;
  await table.until(() => isOver(host.view.state));
  let isSettled = false;
  void host.session.signed().then(() => (isSettled = true));
  await table.world.run(2000);
  assert.equal(isSettled, false);
  await table.until(() => isSettled, 2000);
});

for (const [ally, signs, host] of [
  ['signs against it', true, 0],
  ['will not sign', false, 2],
])
  test(`a takeover is ${signs ? 'given up' : 'accepted'} where the host's only ally ${ally}`, async () => {
    const { cheater, leaver, meet } = await goneAlone({ inspect });
    cheater.outgoing.add((message) => (signs || message.t !== 'denials') && message);
    await meet();
    assert.equal(leaver.view.state.host, host);
  });

for (const ahead of [1, 70])
  test(`a slow check of two pages gives way to a guest that is ${ahead} ahead`, async () => {
    const table = await started('consulto', 4);
    const [host, bad, other, victim] = table.devices;
    const [cheater, junk] = [new Cheater(table, bad), 'A'.repeat(86)];
    for (const each of table.devices) each.idle = true;
    await table.world.run(2000);
    const { vault } = victim.services;
    const { firstForged } = vault;
    let isChecking = false;
    vault.firstForged = (claims) =>
      claims.some(([, , sig]) => sig === junk) ? new Promise(() => (isChecking = true)) : firstForged(claims);
    const { length, head } = victim.view.state;
    const entries = Array(8).fill({ type: 'door', locked: true, by: bad.view.me, at: length, sig: junk });
    cheater.outgoing.add((m, to) => (m.t === 'status' && to === victim ? { ...m, length: length + 500 } : m));
    cheater.incoming.add((m, from) => {
      if (m.t !== 'pull' || from !== victim) return m;
      const [[at, base]] = m.probes;
      cheater.send({ t: 'page', from: at, base, entries, seal: at > length ? junk : undefined }, [victim]);
    });
    await table.until(() => isChecking);
    let isHidden = true;
    victim.overhear = (m, from) =>
      m.t === 'status' && isHidden && from !== bad
        ? { ...m, length, head }
        : (from !== host || !['entries', 'page'].includes(m.t)) && m;
    for (let count = 1; count <= ahead; count++) {
      host.session.ask({ type: 'door', locked: false });
      await table.until(() => other.view.state.length >= length + count);
    }
    isHidden = false;
    await table.until(() => victim.view.state.length >= length + ahead, 6000);
  });

test('those tests have taken every transition', () => {
  const all = TABLE_CHARTS.flatMap(({ root }) => statesOf(root)).flatMap(transitionsOf);
  assert.ok(all.length > 50);
  assert.deepEqual(
    all.filter((transition) => !walked.has(transition)).map((each) => `${each.source.id}: ${labelOf(each)}`),
    [],
  );
});
