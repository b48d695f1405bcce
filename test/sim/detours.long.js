// Cheats with votes and forks that are sound entry by entry: starving a guest, outdating requests, leading in a circle.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { createVault } from '../../src/fair/vault.ts';
import { objection } from '../../src/log/apply.ts';
import { Branch } from '../../src/log/branch.ts';
import { due } from '../../src/log/due.ts';
import { sealDigest, signRequest, voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { readRecord } from '../../src/log/record-reader.ts';
import { writeRecord } from '../../src/log/record-writer.ts';
import { deviceOf } from '../../src/log/state.ts';
import { range } from '../../src/util/lists.ts';
import { settingsFor } from '../support/bot-player.js';
import { Cheater, Forgery } from '../../testing/cheater.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

const isTurnOf = ({ view: { state, me } }) => due(state)?.kind === 'move' && due(state).devices[0] === me;
const agree = (table) => new Set(table.views.map(({ state }) => state.head)).size === 1;
const marks = ({ view: { state, me, own } }) =>
  fairnessOf(state, me, own).marks.map(({ kind, device, against }) => ({ kind, device, against }));

/** The host keeps its log from `victim`. With `canvass` it also asks it for a vote once a second, and never uses it. */
async function blinded({ canvass, settings = {}, turn = 1 }) {
  const table = Object.assign(new SimTable(3, 3), { games: SHORT_GAMES, thinking: 600 });
  const [host, other, victim] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('consulto', settings, undefined, 9000);
  await table.until(() => table.views.every(({ state }) => state.rollCount > 3));
  table.devices[turn].idle = true;
  await table.until(() => isTurnOf(table.devices[turn]) && agree(table));
  await table.world.run(1500);
  const { term, length, head } = victim.view.state;
  cheater.outgoing.add((message, to) =>
    to !== victim
      ? message
      : message.t === 'status'
        ? { ...message, length, head }
        : !['entries', 'page'].includes(message.t) && message,
  );
  const again = () => {
    cheater.send({ t: 'canvass', term: term + 1, tip: { term, length, head } }, [victim]);
    cheater.after(1000, again);
  };
  if (canvass) again();
  await table.world.run(500);
  // Any harmless entry puts the victim one behind.
  host.session.ask({ type: 'commit', ...(await cheater.vault.commitChain()) });
  await table.world.run(1000);
  table.devices[turn].idle = false;
  return { table, cheater, host, other, victim };
}

for (const canvass of [false, true]) {
  const how = `${canvass ? 'canvasses and starves' : 'starves'} a guest`;
  test(`a host that ${how} cannot get it dropped`, async () => {
    const { table, cheater, other, victim } = await blinded({ canvass });
    await table.world.run(20_000);
    const { away } = other.view.state.devices[victim.view.me];
    cheater.relent();
    table.hasty = true;
    assert.ok(await table.finish());
    assert.ok(!away, 'Promise 6: an honest device is left out');
  });

  test(`a host that ${how}, and ignores requests, can be got past`, async () => {
    const { table, cheater, other } = await blinded({ canvass });
    cheater.incoming.add((message) => !['request', 'plea', 'roll', 'link'].includes(message.t) && message);
    const { step } = other.view.state;
    const moved = await table.world.run(120_000, () => other.view.state.step > step + 2);
    assert.ok(moved, 'Promise 7: 120 s and no way on');
  });
}

test('with the turn timer, a host cannot get a bot into the seat of a guest', async () => {
  const { table, other, victim } = await blinded({ canvass: true, settings: { timer: 30 } });
  const botMoves = () => other.view.state.games[0].seats.find(({ device }) => device === victim.view.me).botMoves;
  await table.world.run(120_000, () => botMoves() > 1);
  assert.equal(botMoves(), 0);
});

test('the others cannot get an honest device named for two requests', async () => {
  const table = Object.assign(new SimTable(3, 4), { games: SHORT_GAMES, thinking: 600 });
  const [h, s1, s2, victim] = table.devices;
  const gang = [h, s1, s2];
  for (const device of gang) new Cheater(table, device);
  await table.start('consulto', {}, undefined, 9000);
  const mayKeep = ({ state }) => state.play.can({ type: 'ROLL', keep: [0], seat: due(state).seat });
  await table.until(() => isTurnOf(victim) && mayKeep(victim.view));
  for (const device of table.devices) device.idle = true;
  await table.world.run(2000);
  assert.ok(isTurnOf(victim) && mayKeep(victim.view) && agree(table));
  const [me, { seat }] = [victim.view.me, due(victim.view.state)];
  const numberOf = new Map(gang.map((device) => [device, device.view.me]));

  // From here on the gang is played by hand.
  let log = await h.cheater.fork();
  let [host, seal] = [h, log.oldSeal];
  const [requests, rolls] = [[], []];
  const entries = () => log.branch.lines.map(({ entry }) => entry);
  const status = (device) => {
    const { term, length, head } = log.state;
    const duty = device === host ? 'hosts' : 'follows';
    device.cheater.send(
      { t: 'status', term, length, head, host: host.key, choice: host.key, promise: term, duty, misses: [] },
      [victim],
    );
  };
  for (const device of gang) {
    device.cheater.outgoing.add((message) => message.t === 'hello' && message);
    device.cheater.incoming.add((message, from) => {
      if (from !== victim) return message.t === 'hello' && message;
      if (message.t === 'request' || message.t === 'plea') requests.push(message.entry);
      if (message.t === 'roll' && !rolls.some(({ sig }) => sig === message.entry.sig)) rolls.push(message.entry);
      if (message.t === 'pull') {
        const [at] = message.probes.find(([length, head]) => log.heads[length] === head);
        device.cheater.send({ t: 'page', from: at, base: log.heads[at], entries: entries().slice(at), seal }, [victim]);
      }
      return ['hello', 'status'].includes(message.t) && message;
    });
    const beat = () => (status(device), device.cheater.after(500, beat));
    beat();
  }
  const sealOf = (device, state) => device.cheater.vault.sign(sealDigest(state));
  const sign = (device, body, on = log) =>
    signRequest(device.cheater.vault, { ...body, by: numberOf.get(device), at: on.state.length }, on.state.head);
  const put = async (entry) => {
    const from = log.state.length;
    if (!(await log.push(entry, true))) return false;
    seal = await sealOf(host, log.state);
    host.cheater.send({ t: 'entries', from, entries: [entry], seal }, [victim]);
    return true;
  };
  const add = async (device, body) => assert.ok(await put(await sign(device, body)), JSON.stringify(body));
  const commit = async (device) => add(device, { type: 'commit', ...(await device.cheater.vault.commitChain()) });
  const serve = async (done) => {
    while (!done()) {
      await table.until(() => requests.length, 5000);
      const entry = requests.shift();
      if (log.heads[entry.at]) await put(entry);
    }
  };
  const debt = () => log.state.devices[me].paidAt - log.state.step;
  const isBack = () => !log.state.seats[seat].level && log.state.devices[me].chain;

  // 1. Forced rulings make the victim spend its whole ration, the reserve too.
  await add(s2, { type: 'out' });
  while (debt() < 320) {
    await add(h, { type: 'rule', ruling: debt() < 310 ? 'replace' : 'away', device: me, force: true });
    await serve(isBack);
  }
  await commit(h);
  await commit(s1);
  await table.until(() => victim.view.state.head === log.state.head);
  const point = { log, seal, head: log.state.head, length: log.state.length };

  // 2. Its player rolls.
  victim.session.ask({ type: 'move', seat, move: { type: 'ROLL', keep: [] } });
  await table.until(() => rolls.length === 1, 5000);

  // 3. A detour in a later term, in which its notes forget the chain.
  const branch = new Branch(table.tools);
  for (const line of log.branch.lines.slice(0, -1)) await branch.add(line.entry, line);
  const detour = new Forgery(s2.cheater, branch, await sealOf(h, branch.state));
  assert.ok(await detour.elect({ without: [numberOf.get(h), numberOf.get(s1), me] }));
  [log, host, seal] = [detour, s2, await sealOf(s2, detour.state)];
  await table.until(() => victim.view.state.term === 1, 10_000);
  for (let left = 6; left--;) (await commit(s2), await table.world.run(600));

  // 4. Back to the very same head, where its player keeps another die.
  [log, host, seal] = [point.log, h, point.seal];
  await table.until(() => victim.view.state.head === point.head, 20_000);
  await table.world.run(1000);
  victim.session.ask({ type: 'move', seat, move: { type: 'ROLL', keep: [0] } });
  await table.world.run(3000);
  assert.equal(rolls.filter(({ at }) => at === point.length).length, 1);
});

/** The host stocks up on votes for one head, and every 2 s replaces its `host` entry by the next. */
async function treadmill(settings) {
  const table = Object.assign(new SimTable(3, 3), { games: SHORT_GAMES, thinking: 600 });
  const [host, other, victim] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('consulto', settings, undefined, 9000);
  await table.until(() => table.views.every(({ state }) => state.rollCount > 3));
  const box = ({ state }) =>
    Object.keys(state.play.context.sheets[due(state).seat]).length === 0 &&
    state.play.can({ type: 'SCORE', box: 'chance', seat: due(state).seat });
  await table.until(() => isTurnOf(victim) && box(victim.view));
  victim.idle = true;
  const since = table.world.now;
  await table.world.run(1000);
  assert.ok(agree(table) && isTurnOf(victim));
  const { term, length, head, step } = host.view.state;
  const [votes, rules] = [new Map(), []];
  let shown;
  cheater.incoming.add((message, from) => {
    if (message.t === 'vote') votes.set(message.term, { by: from.view.me, sig: message.sig });
    if (message.t === 'request' && message.entry.type === 'rule') rules.push(message.entry);
    if (message.t === 'pull' && shown) cheater.send({ t: 'page', ...shown.batch, base: head }, [from]);
    return message.t === 'hello' && message;
  });
  cheater.outgoing.add((message) => message.t === 'hello' && message);
  const status = () =>
    cheater.send({
      t: 'status',
      ...(shown?.tip ?? { term, length, head }),
      host: host.key,
      choice: host.key,
      promise: 0,
      duty: 'hosts',
      misses: [],
    });
  const beat = () => (status(), cheater.after(500, beat));
  beat();
  for (let next = 1; next <= 80; next++) {
    cheater.send({ t: 'canvass', term: term + next, tip: { term, length, head } }, [other]);
    await table.world.run(20);
  }
  await table.until(() => votes.size === 80, 2000);
  let [forgery, next] = [undefined, 0];
  const show = async () => {
    const { tip, ...batch } = await forgery.sealed();
    shown = { tip, batch };
    status();
  };
  const turn = async () => {
    forgery = await cheater.fork(length);
    assert.ok(await forgery.elect({ term: term + ++next, votes: [votes.get(term + next)] }));
    await show();
  };
  await turn();
  await table.world.run(1000);
  // The player taps once, and its device goes on asking.
  victim.session.ask({ type: 'move', seat: due(victim.view.state).seat, move: { type: 'SCORE', box: 'chance' } });
  let hostNamed = false;
  const look = () => {
    hostNamed ||= [other, victim].some(({ view }) => holdupOf(view, true)?.devices.includes(0));
    return rules.length;
  };
  while (table.world.now - since < 120_000 && other.view.state.step === step) {
    if (await table.world.run(2000, look)) {
      const entry = rules.shift();
      if (forgery.heads[entry.at] && entry.at === forgery.state.length && (await forgery.push(entry, true))) {
        await forgery.add({ type: 'rule', ruling: entry.ruling, device: entry.device });
        await show();
        await table.world.run(1000);
        break;
      }
    } else await turn();
  }
  const waited = Math.round((table.world.now - since) / 1000);
  const replaced = !!other.view.state.devices[victim.view.me].replaced;
  return { waited, hostNamed, replaced };
}

test(`a host with a stock of votes cannot outdate every request`, async () => {
  const { waited, hostNamed } = await treadmill({});
  assert.ok(waited < 30 || hostNamed, 'Promise 7: the host is never named');
});
test(`a host with a stock of votes cannot get the waiting player replaced`, async () => {
  assert.ok(!(await treadmill({ timer: 30 })).replaced, 'Promise 6: an honest device is replaced');
});

test('a roller that names a device which has stepped out is named with it', async () => {
  const table = Object.assign(new SimTable(3, 4), { games: SHORT_GAMES, thinking: 600 });
  const [host, roller, sleeper] = table.devices;
  const cheater = new Cheater(table, roller);
  await table.start('consulto', {}, undefined, 9000);
  await table.until(
    () => table.views.every(({ state }) => state.rollCount > 4) && !isTurnOf(roller) && !roller.view.state.roll,
  );
  roller.idle = true;
  await table.until(() => isTurnOf(roller) && agree(table));
  await table.world.run(1000);
  const early = await cheater.fork();
  sleeper.session.rest(true);
  await table.until(() => table.views.every(({ state }) => state.devices[sleeper.view.me].away));
  sleeper.node.frozenUntil = table.world.now + 60_000;
  await table.world.run(3000);
  cheater.send({ t: 'roll', entry: await early.sign(await early.move(() => ({ type: 'ROLL', keep: [] }))) });
  await table.world.run(20_000);
  assert.deepEqual(marks(host), [
    { kind: 'dropped', device: sleeper.view.me, against: [sleeper.view.me, host.view.me, roller.view.me] },
  ]);
});

for (const [count, split] of [
  [3, 'on a fork'],
  [4, 'on a fork'],
  [3, 'a term ahead'],
])
  test(`a host of ${count} cannot remove a guest that it has put ${split}`, async () => {
    const table = Object.assign(new SimTable(3, count), { thinking: 600 });
    const cheater = new Cheater(table, table.devices[0]);
    await table.start('consulto', {}, undefined, 9000);
    await table.until(() => table.views.every(({ state }) => state.rollCount > 4));
    const [host, victim, ...rest] = table.devices;
    for (const device of table.devices) device.idle = true;
    await table.world.run(3000);
    assert.ok(agree(table));
    const { term, length, head } = host.view.state;
    const [votes, heard] = [[], new Map()];
    cheater.incoming.add((message, other) => {
      if (message.t === 'vote') votes.push({ by: other.view.me, sig: message.sig });
      if (message.t === 'status') heard.set(other, message);
      return undefined;
    });
    cheater.outgoing.add((message) => message.t === 'status' && { ...message, term, length, head, promise: 0 });
    const batch = async (forgery) => {
      const { from, entries, seal } = await forgery.sealed();
      return { t: 'entries', from, entries, seal };
    };
    cheater.send({ t: 'canvass', term: term + 1, tip: { term, length, head } }, rest);
    await table.until(() => votes.length === rest.length, 3000);
    const [decoy, forgery] = [await cheater.fork(), await cheater.fork()];
    assert.ok(await (split === 'on a fork' ? decoy.commit() : decoy.elect({ votes })));
    cheater.send(await batch(decoy), [victim]);
    await table.until(() => heard.get(victim)?.length === length + 1, 3000);
    await table.world.run(table.world.delay);
    assert.ok(await forgery.elect({ votes }));
    if (split === 'on a fork') {
      cheater.send(await batch(forgery), rest);
      await table.world.run(table.world.delay * 1.5);
    }
    assert.ok(await forgery.add({ type: 'rule', ruling: 'remove', device: victim.view.me, force: true }));
    const whole = await batch(forgery);
    if (split === 'on a fork') {
      cheater.send({ ...heard.get(victim), term: term + 1, head: forgery.heads[length + 1], duty: 'hosts' }, rest);
      Object.assign(whole, { from: length + 1, entries: whole.entries.slice(1) });
    }
    cheater.send(whole, rest);
    await table.world.run(15_000);
    assert.ok(
      !rest[0].view.state.devices[victim.view.me].removed && !victim.view.ending,
      'Promise 6: an honest device was removed',
    );
  });

test("a record cannot pin a foul on a key that it gives the culprit's number later", async () => {
  const table = new SimTable(3, 1);
  const [host] = table.devices;
  const cheater = new Cheater(table, host);
  table.boot(host, { name: 'Pip', settings: settingsFor('consulto'), online: true });
  const honest = table.addWatcher();
  await table.world.run(3000);
  const forgery = await cheater.fork();
  const sybil = async () => {
    const vault = createVault(table.suite, table.bytes);
    const { key } = await vault.open(forgery.state.table);
    const add = async (body) => {
      const { length: at, head } = forgery.state;
      const who = body.type === 'join' ? { key } : { by: deviceOf(forgery.state, key) };
      assert.ok(await forgery.push(await signRequest(vault, { ...body, ...who, at }, head)), body.type);
    };
    await add({ type: 'join', name: 'Sybil' });
    return Object.assign(add, { vault, key });
  };
  for (const _ of range(62)) await (await sybil())({ type: 'remove', seat: 1 });
  const heir = await sybil();
  // The first host seals one entry with a false signature, hands over, and is cleared from the lobby.
  const junk = await cheater.vault.sign('junk');
  assert.ok(await forgery.push({ type: 'sit', name: 'X', by: 63, at: forgery.state.length, sig: junk }));
  const votes = [{ by: 0, sig: await cheater.vault.sign(voteDigest(1, heir.key, forgery.state)) }];
  await heir({ type: 'host', version: 2, term: 1, votes, without: [], seal: (await forgery.sealed()).seal });
  await heir({ type: 'remove', seat: 0 });
  // Its number passes to the honest key, which has signed no entry at all.
  assert.ok(await forgery.push({ type: 'join', key: honest.key, name: 'Honest', at: forgery.state.length, sig: junk }));
  const text = await writeRecord(
    forgery.branch.lines.map(({ entry }) => entry),
    await heir.vault.sign(sealDigest(forgery.state)),
  );
  const { foul, state } = await readRecord(text, table.tools);
  assert.equal(state.devices[foul.device].key, host.key);
});

test('no game starts that the log has no room for', async () => {
  const table = new SimTable(3, 2);
  table.beforeStart = () => {
    const [{ state }] = table.views;
    const objectionAt = (length) => objection({ ...state, length }, { type: 'start', by: 0, at: length }, table.games);
    assert.deepEqual([40_000, 40_001].map(objectionAt), [undefined, 'long']);
  };
  await table.start('consulto');
});
