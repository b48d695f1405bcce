// Each cheat that worked against format 1 ends refused, or marked against the cheater on every honest screen and in
// every honest record. The referee watches all the while.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { signRequest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { writeRecord } from '../../src/log/record-writer.ts';
import { isOver } from '../../src/log/state.ts';
import { range } from '../../src/util/lists.ts';
import { linesOf } from '../../testing/memory-store.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SHORT_GAMES } from './short-games.js';
import { conclude, simulateCheating } from './simulate.js';
import { SimTable } from './table.js';
import { TRICKS } from '../../testing/tricks.ts';

async function tableWith(count, altered, { game = 'consulto', inLobby } = {}) {
  const table = Object.assign(new SimTable(3, count), { games: SHORT_GAMES, thinking: 600 });
  const referee = new Referee(table);
  const cheater = new Cheater(table, table.devices[altered]);
  if (inLobby) table.beforeStart = () => inLobby(cheater, table);
  await table.start(game, {}, undefined, 9000);
  await table.until(() => table.views.every(({ state }) => state.rollCount > 2 || state.dealt));
  referee.isStrict = count > 2;
  return { table, referee, cheater };
}

const levels = (table) => table.honest.map(({ view: { state, me, own } }) => fairnessOf(state, me, own).level);

async function assertRefused({ table, referee }) {
  await conclude(table, referee);
  for (const { view } of table.honest)
    assert.deepEqual(
      view.state.games[0].seats
        .map(({ witnessed, botMoves }) => [witnessed, botMoves])
        .filter((_, seat) => view.state.seats[seat].device === view.me),
      [[view.state.games[0].rolls, 0]],
      'it witnessed every roll, and made its own moves',
    );
}

async function assertMarked({ table, referee, cheater }, kind) {
  await conclude(table, referee);
  await table.world.run(3000);
  const { me } = cheater.view;
  const isIt = (mark) => mark.kind === kind && mark.against.includes(me);
  for (const { session } of table.honest) {
    const { state, me: own, own: notes } = session.view;
    const { level, marks } = fairnessOf(state, own, notes);
    assert.equal(level, 'marked');
    assert.ok(marks.some(isIt), JSON.stringify(marks));
    const reading = await referee.reads(await session.record());
    assert.ok(reading.foul ? reading.foul.device === me : reading.state.marks.some(isIt));
  }
}

for (const ruling of ['away', 'replace']) {
  test(`a host that signs "${ruling}" alone for each guest is refused`, async () => {
    const setting = await tableWith(3, 0);
    await TRICKS.clearTheTable(setting.cheater, { ruling, force: false });
    await assertRefused(setting);
  });

  test(`a host that forces "${ruling}" on guests who hear each other is refused, and loses its office`, async () => {
    const setting = await tableWith(3, 0);
    await TRICKS.clearTheTable(setting.cheater, { ruling });
    await assertRefused(setting);
    assert.notEqual(setting.table.honest[0].view.state.host, 0);
  });

  test(`with two devices, a host that forces "${ruling}" and plays on is marked`, async () => {
    const setting = await tableWith(2, 0);
    await TRICKS.clearTheTable(setting.cheater, { ruling });
    await assertMarked(setting, 'forced');
  });
}

test('a host that re-elects itself with old votes and a padded log is refused', async () => {
  const setting = await tableWith(3, 0);
  const { table, cheater } = setting;
  await table.until(() => new Set(table.views.map(({ state }) => state.head)).size === 1);
  await TRICKS.hoardVotes(cheater, { wait: 6000 });
  await table.until(() => cheater.view.state?.term === 1);
  assert.deepEqual(levels(table), ['fair', 'fair']);
  await assertRefused(setting);
  assert.ok(table.honest.every(({ view }) => view.own.doubts.every(({ kind }) => kind !== 'taken-back')));
});

test('with two devices, that takes moves back under a mark', async () => {
  const setting = await tableWith(2, 0);
  const { table, cheater } = setting;
  await table.until(() => new Set(table.views.map(({ state }) => state.head)).size === 1);
  await TRICKS.hoardVotes(cheater, { wait: 4000 });
  await assertMarked(setting, 'taken-back');
});

test('a host that takes its log back within one term is caught by its own seals', async () => {
  const setting = await tableWith(3, 0);
  await TRICKS.rewind(setting.cheater, { to: setting.cheater.lines.length - 4 });
  await assertMarked(setting, 'accused');
});

test('a host that calls the deal doctored, so as to read every hand, gets no key and is marked', async () => {
  const setting = await tableWith(3, 0, { game: 'nokosu' });
  const { table, referee, cheater } = setting;
  const forgery = await cheater.fork();
  await forgery.add({ type: 'challenge' });
  await forgery.publish();
  await table.world.run(15_000);
  assert.deepEqual(levels(table), ['marked', 'marked']);
  assert.ok(cheater.received.every(({ entry }) => !['key', 'part'].includes(entry?.type)));
  for (const { session } of table.honest) assert.equal((await referee.reads(await session.record())).foul.device, 0);
});

test('a host that claims that witnesses dropped is caught, and the roll gives the dice of all links', async () => {
  const setting = await tableWith(4, 0);
  await setting.table.until(() => due(setting.cheater.view.state)?.seat === 1);
  await TRICKS.pickAResult(setting.cheater, { way: 'claim' });
  await assertMarked(setting, 'accused');
  assert.ok(setting.table.honest[0].view.state.rolls.every(({ mark }) => !mark));
});

test('a host that forces witnesses out of a roll is refused', async () => {
  const setting = await tableWith(4, 0);
  await setting.table.until(() => due(setting.cheater.view.state)?.seat === 1);
  await TRICKS.pickAResult(setting.cheater, { way: 'force' });
  await assertRefused(setting);
  assert.ok(setting.table.honest[0].view.state.term > 0);
});

test('a roller that asks twice at one point is caught by its own signatures', async () => {
  const setting = await tableWith(3, 1);
  const { table, cheater } = setting;
  const isItsTurn = ({ state, me }) => state.seats[state.play.context.turn].device === me;
  await table.until(() => !isItsTurn(cheater.view));
  cheater.device.idle = true;
  await table.until(() => isItsTurn(cheater.view) && !cheater.view.state.roll);
  cheater.device.session.ask({
    type: 'move',
    seat: cheater.view.state.play.context.turn,
    move: { type: 'ROLL', keep: [] },
  });
  await table.world.run(2000);
  const forgery = await cheater.fork();
  for (const keep of [[0], [1]]) {
    const entry = await forgery.sign(await forgery.move(() => ({ type: 'ROLL', keep })));
    cheater.send({ t: 'roll', entry }, [cheater.others[keep[0]]]);
  }
  cheater.filter(cheater.incoming, (message) => message.t !== 'roll' && message, 3000);
  cheater.device.idle = false;
  await conclude(table, setting.referee);
  await table.world.run(2000);
  assert.deepEqual(levels(table), ['marked', 'marked']);
  assert.ok(table.honest[0].view.state.marks.some(({ against }) => against.includes(cheater.view.me)));
});

test('a guest that sits three times has one vote', async () => {
  const sitAgain = async (cheater, table) => {
    await table.until(() => cheater.view.me >= 0);
    for (const name of ['Kit', 'Jinx']) cheater.device.session.sit(name);
    await table.until(() => table.views[0].state.seats.length === 5);
  };
  const setting = await tableWith(3, 1, { inLobby: sitAgain });
  const { table, cheater } = setting;
  await table.world.run(4000);
  const forgery = await cheater.fork(cheater.lines.findLastIndex(({ head }, at) => at < 20 && table.sealOn(head)) + 1);
  assert.equal(await forgery.elect({}), false);
  await forgery.publish();
  await assertRefused(setting);
  assert.deepEqual(levels(table), ['fair', 'fair']);
});

test('a game that a guest appends to a saved file, under the real names, is marked against it', async () => {
  const { table, referee, cheater } = await tableWith(3, 1);
  await conclude(table, referee);
  await table.world.run(2000);
  const forgery = await cheater.fork();
  await forgery.elect({ without: [0, 1, 2].filter((device) => device !== forgery.me) });
  for (const type of ['lobby', 'start']) await forgery.add({ type });
  await forgery.commit();
  await forgery.play(200);
  assert.ok(isOver(forgery.state));
  const entries = forgery.branch.lines.map(({ entry }) => entry);
  const { state } = await referee.reads(await writeRecord(entries, (await forgery.sealed()).seal));
  assert.deepEqual(new Set(state.marks.map(({ game, against }) => `${game} ${against}`)), new Set([`1 ${forgery.me}`]));
  for (const { device, witnessed, botMoves, signed } of state.games[1].seats)
    if (device !== forgery.me) assert.deepEqual([witnessed, botMoves > 0, signed], [0, true, false]);
});

test('a copy of an honest move at the end of a file names nobody, unless the host has sealed it', async () => {
  const { table, referee, cheater } = await tableWith(3, 0);
  const entries = cheater.lines.map(({ entry }) => entry);
  const copy = entries.findLast(({ type, by }) => type === 'move' && by !== 0) ?? entries.findLast(({ by }) => by);
  const forgery = await cheater.fork();
  await forgery.push(copy);
  const blamed = async (seal) => (await referee.reads(await writeRecord([...entries, copy], seal))).foul.device;
  assert.equal(await blamed(table.sealOn(cheater.view.state.head)), null);
  assert.equal(await blamed((await forgery.sealed()).seal), 0);
});

test('a status with an enormous promise does not keep the others from electing', async () => {
  const setting = await tableWith(4, 1);
  const { table, cheater } = setting;
  setting.referee.isStrict = false;
  TRICKS.boast(cheater, { claims: { promise: 2 ** 40 }, lasting: 60_000 });
  await table.world.run(2000);
  table.kill(table.devices[0], false);
  await table.until(() => table.devices[2].view.state.term === 1, 15_000);
});

test('a link that is withheld behind a commit every 3 s holds a roll up for 15 s, and the mark names that device', async () => {
  const setting = await tableWith(3, 1);
  const { table, cheater } = setting;
  await TRICKS.withholdLinks(cheater, { lasting: 25_000 });
  await table.until(
    () => holdupOf(table.views[0], true)?.devices.includes(cheater.view.me) && table.views[0].state.roll,
  );
  await table.until(() => table.views[0].state.rolls.some(({ otherwise }) => otherwise), 20_000);
  await assertMarked(setting, 'dropped');
});

test('watchers that claim a high term change nothing', async () => {
  const setting = await tableWith(3, 1);
  const { table } = setting;
  for (const watcher of range(4).map(() => new Cheater(table, table.addWatcher()))) {
    await table.until(() => watcher.view.state);
    TRICKS.boast(watcher, {
      claims: { term: 2 ** 40, promise: 2 ** 40, duty: 'hosts', choice: watcher.device.key },
      lasting: 1e6,
    });
  }
  await assertRefused(setting);
  assert.deepEqual([levels(table), table.views[0].state.term], [['fair', 'fair'], 0]);
});

test('a host that fills the log with commits is caught at its ration', async () => {
  const setting = await tableWith(3, 0);
  const { table, cheater } = setting;
  await TRICKS.chatter(cheater, { count: 200 });
  await table.until(() => cheater.view.role === 'hosting' && table.views[1].state.length > 200);
  await TRICKS.chatter(cheater, { count: 200 });
  await assertMarked(setting, 'accused');
  assert.ok(table.honest[0].view.state.length < 2 * LIMITS.chores);
});

test('a guest that does so is refused and named', async () => {
  const { table, cheater } = await tableWith(3, 1);
  for (const device of table.devices) device.idle = true;
  const tip = cheater.device.key;
  const isNamed = () => table.views[0].notices.some(({ reason }) => reason === 'chatter');
  const forgery = await cheater.fork();
  table.referee.isStrict = false;
  for (let tries = 0; !isNamed() && tries < 2 * LIMITS.chores; tries++) {
    const { length, head } = table.views[0].state;
    forgery.heads[length] = head;
    cheater.send({ t: 'request', entry: await forgery.sign({ type: 'commit', salt: tip, tip, at: length }) }, [
      table.devices[0],
    ]);
    await table.world.run(1.5 * table.world.delay);
  }
  assert.ok(isNamed());
  // It is that guest's turn, so it can spend its reserve too.
  assert.ok(table.views[0].state.length < LIMITS.chores + 64 + 60);
});

test('after a hundred keys have joined and left, a friend still gets a seat', async () => {
  const table = new SimTable(1, 1);
  const [host] = table.devices;
  table.boot(host, {
    name: 'Pip',
    settings: { game: 'consulto', variant: 'consulto', rounds: 0, hints: false, timer: 0 },
    online: true,
  });
  for (const _ of range(100)) {
    const sybil = table.addDevice();
    table.boot(sybil);
    await table.until(() => sybil.view.me >= 0);
    sybil.session.ask({ type: 'remove', seat: 1 });
    await table.until(() => host.view.state.seats.length === 1);
    table.kill(sybil, true);
  }
  const friend = table.addDevice();
  table.boot(friend);
  await table.until(() => friend.view.me >= 0);
  assert.equal(host.view.state.devices.length, LIMITS.devices);
  assert.ok(table.world.now > 400_000, 'they came in at a limited pace');
});

test('a host that ignores requests cannot hold on by being elected again and again', async () => {
  const { table, cheater } = await tableWith(3, 0);
  await TRICKS.cling(cheater, { times: 20 });
  await table.until(() => table.honest.every(({ view }) => view.state.host !== 0), 30_000);
});

test('a player that steps out and in on its turn does not shake off the call for a bot', async () => {
  const { table, cheater } = await tableWith(3, 2);
  TRICKS.dodge(cheater, { times: 60 });
  const device = cheater.view.me;
  await table.until(() => table.views[0].late.includes(device));
  for (const { session } of table.honest) {
    session.ask({ type: 'rule', ruling: 'replace', device });
    await table.world.run(7000);
  }
  assert.ok(table.views[0].state.devices[device].replaced);
});

test("calling a device away again and again uses up none of that device's ration", async () => {
  const { table, cheater } = await tableWith(3, 2);
  const { view } = table.devices[1];
  const paidAt = () => table.views[0].state.devices[view.me].paidAt;
  const before = paidAt();
  for (const _ of range(10)) {
    cheater.device.session.ask({ type: 'rule', ruling: 'away', device: view.me });
    await table.world.run(1500);
  }
  assert.ok(cheater.lines.filter(({ entry }) => entry.ruling === 'away').length > 5);
  assert.equal(paidAt(), before);
});

test('a null that is rewritten as 1e999 does not pass under the seal', async () => {
  const { table, referee, cheater } = await tableWith(3, 2);
  cheater.outgoing.add((message) => (message.t === 'link' ? { ...message, sig: undefined } : message));
  await table.world.run(8000);
  const text = await table.devices[0].session.record();
  const { foul } = await referee.reads(text.replace(/("sigs":\[[^\]]*)null/, '$11e999'));
  assert.deepEqual([foul.reason, foul.device], ['altered', null]);
});

test('junk that a host seals is held against it, and leaves every record readable', async () => {
  const setting = await tableWith(3, 0);
  const forgery = await setting.cheater.fork();
  await forgery.push({ type: 'junk', holds: range(15_000).map(() => []) });
  await forgery.publish();
  await assertMarked(setting, 'accused');
  assert.deepEqual(setting.table.honest[0].store.notes.own.proofs, []);
});

test('a host that is led away from its term and back seals no second history in it', async () => {
  const { table, cheater } = await tableWith(3, 0);
  const [, host, other] = table.devices.toSorted((a, b) => a.view.me - b.view.me);
  const friends = [cheater, new Cheater(table, other)];
  table.referee.isStrict = false;
  cheater.device.node.frozenUntil = table.world.now + 8000;
  await table.until(() => host.view.state.term === 1);
  const elected = host.view.state.length;
  // The voter signs nothing for the new term, so it can go back on its vote.
  friends[1].outgoing.add((message) => message.t === 'status' && message);
  await table.world.run(15_000);
  const lines = linesOf(host.store);
  const from = lines.findIndex(({ entry }) => entry.type === 'host');
  const forgery = await cheater.fork(from);
  await forgery.commit();
  const loyal = { type: 'commit', ...(await friends[1].vault.commitChain()), by: other.view.me, at: from + 1 };
  await forgery.push(await signRequest(friends[1].vault, loyal, forgery.state.head));
  let { tip, ...page } = await forgery.sealed();
  let leader = cheater.device.key;
  for (const friend of friends) {
    const claim = () => ({
      ...tip,
      host: leader,
      choice: leader,
      duty: leader === friend.device.key ? 'hosts' : 'follows',
    });
    friend.outgoing.add((message) => message.t === 'status' && { ...message, ...claim() });
    friend.incoming.add(
      ({ t }) => void (t === 'pull' && friend.send({ t: 'page', ...page, base: lines[from - 1].head }, [host])),
    );
  }
  await table.until(() => host.view.state.term === 0);
  [tip, leader] = [{ term: 1, length: elected, head: lines[elected - 1].head }, host.key];
  page = { from, entries: lines.slice(from, elected).map(({ entry }) => entry), seal: table.sealOn(tip.head) };
  await table.until(() => host.view.state.term === 1);
  await table.world.run(20_000);
  assert.equal(host.view.state.head, tip.head);
});

for (const [altered, who] of ['host', 'guest'].entries()) {
  test(`a falsely signed call from the ${who} ties no device up`, async () => {
    const setting = await tableWith(3, altered);
    const { table, cheater } = setting;
    await TRICKS.falseCall(cheater, { to: [cheater.others[0]], tries: 200 });
    await assertRefused(setting);
    assert.deepEqual(levels(table), ['fair', 'fair']);
    if (altered) assert.equal(table.views[0].state.term, 0);
  });
}

test('time that the host keeps a device waiting does not count against that device', async () => {
  const { table, cheater } = await tableWith(3, 0);
  const [slowed] = cheater.others;
  table.hasty = true;
  await table.until(() => table.views[0].state.play.context.sheets.every((sheet) => Object.keys(sheet).length));
  TRICKS.dawdle(cheater, { whom: [slowed], lasting: 120_000 });
  await table.until(() => isOver(cheater.view.state));
  for (const type of ['lobby', 'start']) cheater.device.session.ask({ type });
  await table.until(() => slowed.view.state.games[1]?.rolls);
  assert.ok(cheater.lines.every(({ entry }) => entry.type !== 'rule' || entry.by === 0));
});

test('a guest that pleads as fast as it may gets no honest device banned for passing that on', async () => {
  const { table, cheater } = await tableWith(3, 2);
  const [host, relay] = table.devices;
  const entry = await (await cheater.fork()).sign({ type: 'out' });
  let passedOn = 0;
  relay.rewrite = (message) => (message.entry?.sig === entry.sig ? void passedOn++ : message);
  for (const beat of range(800)) cheater.after(beat * 2.5, () => cheater.send({ t: 'plea', entry }, [relay]));
  await table.world.run(2500);
  assert.ok(passedOn > 0 && passedOn < 50, `${passedOn} pleas were passed on`);
  assert.ok(host.view.present.includes(relay.view.me));
});

test('a note from a saved game cannot be put into the log', async () => {
  const { cheater } = await tableWith(3, 0);
  const [saver] = cheater.others;
  const forgery = await cheater.fork();
  const doubts = [{ type: 'note', id: 0, kind: 'retried', game: 0, against: [] }];
  const entries = cheater.lines.map(({ entry }) => entry);
  const keyring = saver.services.vault;
  const file = await writeRecord(entries, forgery.oldSeal, { device: saver.view.me, doubts, proofs: [], keyring });
  await forgery.branch.add(JSON.parse(file).notes[0]);
  await assert.rejects(forgery.branch.checkSignatures(), { reason: 'signature' });
});

test("a newcomer without a log does not take a device's word that it was removed", async () => {
  const { table, cheater } = await tableWith(3, 1);
  const newcomer = table.addWatcher();
  const [host] = table.devices;
  host.rewrite = (message, other) =>
    other === newcomer && message.t === 'page' ? { t: 'bye', why: 'removed' } : message;
  await table.until(() => host.wires.has(newcomer));
  await table.world.run(2000);
  host.rewrite = undefined;
  await table.until(() => newcomer.view.state?.head === cheater.view.state.head, 20_000);
  assert.equal(newcomer.view.ending, undefined);
});

test('pages that never end are given up after as many as a record could fill', async () => {
  const { table, cheater } = await tableWith(3, 1);
  for (const device of table.devices) device.idle = true;
  await table.world.run(2000);
  const { length } = cheater.view.state;
  let furthest = 0;
  TRICKS.boast(cheater, { claims: { length: LIMITS.entries }, lasting: 200_000 });
  cheater.incoming.add((message, other) => {
    if (message.t !== 'pull') return message;
    const [from, base] = message.probes[0];
    furthest = Math.max(furthest, from - length);
    cheater.send({ t: 'page', from, base, entries: range(8).map(() => ({})) }, [other]);
  });
  table.world.delay = 10;
  await table.world.run(15_000);
  assert.equal(furthest, (8 * LIMITS.recordBytes) / LIMITS.messageBytes);
});

const SEEDS = {
  'a host that lies about its term to some, so that they cannot agree, is named': 256,
  'a host that delays its entries and then sits on its turn is named in time': 406,
  'a device that is removed while it shows a roll sees why it has stopped': 5827,
  'a roll that is made again after a host took it back is marked against that host': 5552,
  'a voter takes no more of the old term, so a host cannot split the table': 5554,
  'a new host does not go back to the old term on the word of its own voters': 6145,
  'nor do its voters': 1466,
};
/** A seed picks its tricks by their place in this list. The last does nothing in a game without cards. */
const LISTED = [...Object.keys(TRICKS).filter((name) => name !== 'divide'), 'restack'];
for (const [name, seed] of Object.entries(SEEDS)) test(name, () => simulateCheating(seed, undefined, LISTED));

const LATER_SEEDS = {
  'players who give up on a host at different times still agree on the next': 88,
  'a device that wakes to its forced removal goes by what the others have made of that': 2519,
};
for (const [name, seed] of Object.entries(LATER_SEEDS))
  test(name, () => simulateCheating(seed, undefined, [...Object.keys(TRICKS), 'restack']));

test('an old host that meets only a guest gets the finished game from it', async () => {
  const table = Object.assign(new SimTable(2, 3), { games: SHORT_GAMES, hasty: true });
  const [old, ...rest] = table.devices;
  new Cheater(table, old).relent();
  await table.start('consulto', {}, undefined, 5000);
  table.kill(old, true);
  table.takesWays = true;
  assert.ok(await table.finish());
  const host = rest.find(({ view }) => view.role === 'hosting');
  table.kill(host, true);
  table.boot(old);
  await table.until(() => old.view.state && isOver(old.view.state), 10_000);
});
