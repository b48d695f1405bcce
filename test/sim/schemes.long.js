// Cheats that take preparation: throwaway keys, forks across games, calls that starve a request, and an older table.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createVault } from '../../src/fair/vault.ts';
import { due } from '../../src/log/due.ts';
import { sealDigest, signRequest, voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { readRecord } from '../../src/log/record-reader.ts';
import { deviceOf, isOver } from '../../src/log/state.ts';
import { readInvite } from '../../src/net/invite.ts';
import { range } from '../../src/util/lists.ts';
import { settingsFor } from '../support/bot-player.js';
import { Cheater } from '../../testing/cheater.ts';
import { realSuite } from './real-suite.js';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

const badge = ({ view: { state, me, own } }) => fairnessOf(state, me, own);
const isTurnOf = ({ view: { state, me } }) => due(state)?.kind === 'move' && due(state).devices[0] === me;
const agree = (table) => new Set(table.views.map(({ state }) => state.head)).size === 1;

async function tableWith(count, altered, game = 'consulto', settings = {}) {
  const table = Object.assign(new SimTable(3, count), { games: SHORT_GAMES, thinking: 600 });
  const cheater = new Cheater(table, table.devices[altered]);
  await table.start(game, settings, undefined, 9000);
  return { table, cheater };
}

/** A throwaway key that signs into a forgery. */
async function sybil(table, first) {
  const vault = createVault(table.suite, table.bytes);
  const { key } = await vault.open(first.state.table);
  const add = async (body, forgery = first) => {
    const { length: at, head } = forgery.state;
    const who = body.type === 'join' ? { key } : { by: deviceOf(forgery.state, key) };
    assert.ok(await forgery.push(await signRequest(vault, { ...body, ...who, at }, head)), body.type);
  };
  await add({ type: 'join', name: 'Sybil' });
  return Object.assign(add, { vault, key });
}

test('notes under a number that is used again do not hide a retried roll', async () => {
  const table = Object.assign(new SimTable(3, 1), { games: SHORT_GAMES, thinking: 600 });
  const [host] = table.devices;
  const cheater = new Cheater(table, host);
  table.boot(host, { name: 'Pip', settings: settingsFor('consulto'), online: true });
  await table.world.run(2000);
  let forgery = await cheater.fork();
  for (const index of range(63)) {
    const add = await sybil(table, forgery);
    if (index < 2) for (const id of range(8)) await add({ type: 'note', id, kind: 'retried', game: 0, against: [] });
    await add({ type: 'remove', seat: 1 });
  }
  await forgery.add({ type: 'bot', name: 'Bot', level: 1 });
  await forgery.add({ type: 'start' });
  await forgery.commit();
  await forgery.play(200);
  assert.ok(isOver(forgery.state));
  await forgery.add({ type: 'lobby' });
  await forgery.add({ type: 'remove', seat: 1 });
  await forgery.adopt();
  const victims = range(2).map(() => table.addDevice());
  for (const victim of victims) table.boot(victim);
  await table.until(() => victims.every(({ view }) => view.me >= 0));
  await table.world.run(9000);
  host.idle = true;
  host.session.ask({ type: 'start' });
  await table.until(() => host.view.state.play && isTurnOf(host) && agree(table));
  await table.world.run(2000);
  if (!host.view.state.rolls.length) host.session.ask({ type: 'move', seat: 0, move: { type: 'ROLL', keep: [] } });
  await table.world.run(3000);
  await table.until(() => isTurnOf(host) && agree(table));
  if (!host.view.state.play.can({ type: 'ROLL', keep: [0], seat: 0 })) {
    host.session.ask({ type: 'move', seat: 0, move: { type: 'ROLL', keep: [] } });
    await table.world.run(3000);
  }

  // It calls a roll, reads the dice from the links, and then keeps other dice.
  const deaf = (message) => !['roll', 'link'].includes(message.t) && message;
  cheater.incoming.add(deaf);
  const trial = await cheater.fork();
  const call = await trial.sign(await trial.move(() => ({ type: 'ROLL', keep: [] })));
  cheater.send({ t: 'roll', entry: call });
  await table.world.run(800);
  await trial.push(call);
  assert.ok(await trial.links());
  forgery = await cheater.fork();
  assert.ok(await forgery.add(await forgery.move(() => ({ type: 'ROLL', keep: [0] }))));
  assert.ok(await forgery.links());
  await forgery.adopt();
  await table.world.run(1500);
  cheater.relent();
  table.hasty = true;
  assert.ok(await table.finish());
  for (const victim of victims) {
    const { state } = await readRecord(await victim.session.record(), table.tools);
    assert.equal(badge(victim).level, 'marked');
    const own = state.marks.filter(({ device }) => state.devices[device].key === victim.key);
    assert.deepEqual(
      own.map(({ kind, game, against }) => [kind, game, against]),
      [['retried', 1, [0]]],
    );
  }
});

/** The host answers each commitment of the victim with a new call that it is away, in the same batch. */
function starve(table, cheater, victim) {
  const { replica } = cheater.ports;
  const { append } = replica;
  const device = victim.view.me;
  const own = async (branch, body) => {
    const { length: at, head } = branch.state;
    await branch.add(await signRequest(cheater.vault, { ...body, by: cheater.view.me, at }, head));
  };
  replica.append = (fill) =>
    append.call(replica, async (branch) => {
      await fill(branch);
      const { motions, devices } = branch.state;
      const isCalled = motions.some((motion) => motion.ruling === 'away' && motion.device === device);
      if (!isCalled && !devices[device].away && !cheater.hasRelented)
        await own(branch, { type: 'rule', ruling: 'away', device });
    });
  const seen = new Map();
  cheater.incoming.add((message) => {
    const { by, sig, type } = message.entry ?? {};
    if (by !== device || type !== 'commit') return message;
    if (!seen.has(sig)) seen.set(sig, table.world.now);
    return table.world.now - seen.get(sig) > 900 && message;
  });
  return replica.append(async () => {});
}

async function starvingTable(game, settings) {
  const table = Object.assign(new SimTable(3, 3), { games: SHORT_GAMES, thinking: 600 });
  const cheater = new Cheater(table, table.devices[0]);
  table.inspect = ({ actorRef, type }, device) => {
    if (device === cheater.device && type === '@xstate.snapshot')
      cheater.ports ??= actorRef.getSnapshot().context?.ports;
  };
  await table.start(game, settings, undefined, 9000);
  return { table, cheater, victim: table.devices[1], other: table.devices[2] };
}

test('a host cannot keep a move back by calling its player away again and again', async () => {
  const { table, cheater, victim, other } = await starvingTable('consulto', { timer: 30 });
  await table.until(() => table.views.every(({ state }) => state.rollCount > 3));
  victim.idle = true;
  await table.until(() => isTurnOf(victim) && agree(table));
  await starve(table, cheater, victim);
  await table.world.run(500);
  victim.idle = false;
  await table.until(() => !isTurnOf(victim) && isTurnOf(other), 20_000);
  assert.equal(other.view.state.games[0].seats[victim.view.me].botMoves, 0);
});

test('nor its shares of a deal', async () => {
  const { table, cheater, victim, other } = await starvingTable('nokosu', { rounds: 2 });
  // The call comes in the batch that ends the round.
  const { replica } = cheater.ports;
  const { append } = replica;
  let isOn;
  replica.append = (fill) =>
    append.call(replica, async (branch) => {
      await fill(branch);
      if (isOn || due(branch.state)?.kind !== 'deck' || !branch.state.lastHands) return;
      isOn = true;
      const { length: at, head } = branch.state;
      await branch.add(
        await signRequest(cheater.vault, { type: 'rule', ruling: 'away', device: victim.view.me, by: 0, at }, head),
      );
      void starve(table, cheater, victim);
    });
  await table.until(() => isOver(other.view.state), 200_000);
  assert.ok(isOn);
  assert.deepEqual(other.view.state.marks, []);
});

async function storedTable(file) {
  const stored = JSON.parse(
    readFileSync(new URL(`../fixtures/v1/tables/${file}.json`, import.meta.url), 'utf8'),
  ).devices;
  const table = Object.assign(new SimTable(1, stored.length, realSuite), { hasty: true });
  table.invite = readInvite(stored[0].row.invite);
  for (const [index, device] of table.devices.entries())
    Object.assign(device.store, { notes: stored[index].row, rows: stored[index].batches });
  const cheater = new Cheater(table, table.devices[0]);
  const rows = [...stored[0].batches];
  table.noteSeal(rows.at(-1).lines.at(-1).head, rows.at(-1).seal);
  table.world.groups.set(cheater.device, 1);
  for (const device of table.devices) table.boot(device);
  await table.world.run(100);
  return { table, cheater, forgery: await cheater.fork(rows.at(-1).from + rows.at(-1).lines.length) };
}

test('a host that leaves format 1 in its last term can still be replaced', async () => {
  const { table, cheater, forgery } = await storedTable('over');
  const guests = forgery.state.devices.map((_, device) => device).filter((device) => device !== forgery.me);
  for (const device of guests) for (const type of ['away', 'replace']) assert.ok(await forgery.add({ type, device }));
  assert.ok(
    await forgery.add({ type: 'host', term: 2 ** 40, votes: [], without: [], seal: (await forgery.sealed()).seal }),
  );
  table.world.groups.clear();
  await forgery.adopt();
  await table.world.run(15_000);
  await table.rematch();
  await table.world.run(8000);
  const honest = table.devices.slice(1);
  cheater.incoming.add((message) => !['request', 'plea', 'roll', 'link'].includes(message.t) && message);
  await table.until(() => honest.every(({ view }) => view.state.host !== forgery.me), 30_000);
});

test('a game that is taken back whole is marked when it is played again', async () => {
  const { table, cheater } = await tableWith(2, 0);
  const victim = table.devices[1];
  assert.ok(await table.finish());
  const late = cheater.lines.findLastIndex(({ entry }) => entry.type === 'links') + 1;
  const openings = [];
  for (const attempt of range(3)) {
    await table.rematch();
    await table.until(() => victim.view.state.rolls.length > 3 && agree(table));
    for (const device of table.devices) device.idle = attempt < 2;
    await table.world.run(3000);
    openings.push(
      victim.view.state.rolls
        .slice(0, 4)
        .map(({ values }) => values.join(''))
        .join(),
    );
    assert.equal(victim.view.state.games.length, 2);
    if (attempt < 2) {
      const forgery = await cheater.fork(late);
      assert.ok(await forgery.elect({ term: cheater.view.state.term + 1, without: [victim.view.me] }));
      await forgery.adopt();
      await table.until(() => victim.view.state.games.length === 1);
      await table.world.run(3000);
      for (const device of table.devices) device.idle = false;
    }
    assert.ok(await table.finish());
  }
  const { state } = await readRecord(await victim.session.record(), table.tools);
  assert.equal(new Set(openings).size, 3);
  assert.equal(badge(victim).level, 'marked');
  assert.ok(state.marks.some(({ kind, game, against }) => kind === 'taken-back' && game === 1 && against.includes(0)));
});

test('a fork in the lobby does not turn an accusation on whoever gets the number', async () => {
  const table = Object.assign(new SimTable(3, 1), { games: SHORT_GAMES });
  const [host] = table.devices;
  const cheater = new Cheater(table, host);
  table.boot(host, { name: 'Pip', settings: settingsFor('consulto'), online: true });
  await table.world.run(2000);
  let forgery = await cheater.fork();
  const puppet = await sybil(table, forgery);
  await forgery.adopt();
  const accuser = table.addDevice();
  table.boot(accuser);
  await table.until(() => accuser.view.me === 2);
  await table.world.run(6000);

  // Its second key takes office and seals junk.
  forgery = await cheater.fork();
  const sig = await cheater.vault.sign(voteDigest(1, puppet.key, forgery.state));
  await puppet(
    { type: 'host', version: 2, term: 1, votes: [{ by: 0, sig }], without: [], seal: forgery.oldSeal },
    forgery,
  );
  await forgery.push({ type: 'junk' });
  const { tip, from, entries } = await forgery.sealed();
  cheater.send({ t: 'entries', from, entries, seal: await puppet.vault.sign(sealDigest(tip)) }, [accuser]);
  await table.until(() => accuser.view.own.doubts.length, 3000);

  // It begins the lobby again, and lets a friend have number 1.
  forgery = await cheater.fork(1);
  assert.ok(await forgery.elect({ term: 2 }));
  const friend = table.addDevice();
  const hold = (message) => message.entry?.key !== accuser.key && message;
  cheater.incoming.add(hold);
  await forgery.adopt();
  table.boot(friend);
  await table.until(() => friend.view.me === 1);
  cheater.incoming.delete(hold);
  await table.until(() => friend.view.state.marks.length);
  await table.world.run(1000);
  const { state } = await readRecord(await accuser.session.record(), table.tools);
  assert.deepEqual(
    state.marks.map(({ kind, against }) => [kind, against]),
    [['accused', []]],
  );
});

test('the marks of a guest that leaves in mid-roll all name it', async () => {
  const table = Object.assign(new SimTable(3, 3), { thinking: 600 });
  const cheater = new Cheater(table, table.devices[2]);
  cheater.outgoing.add((message) => !(message.t === 'link' && cheater.view.state.dealt) && message);
  await table.start('nokosu', {}, undefined, 9000);
  await table.until(() => table.views[0].state.roll && table.views[0].state.dealt);
  const { me, state } = cheater.view;
  cheater.device.session.ask({ type: 'remove', seat: state.seats.findIndex(({ device }) => device === me) });
  await table.world.run(20_000);
  const { marks } = badge(table.devices[0]);
  assert.ok(marks.length && marks.every(({ device, against }) => [device, ...against].includes(me)));
});
