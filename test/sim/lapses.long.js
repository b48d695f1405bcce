// Altered devices that turn a short lapse, of the host's or of an honest guest's, against the others.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { requestDigest, voteDigest, witnessDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { rosterAt } from '../../src/log/rolls.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

/** The host starts without a dice chain and with a guest in the first seat, and seems to leave office every 10 s. */
async function flickeringHost(count, settings, isShown) {
  const table = new SimTable(1, count);
  const [host] = table.devices;
  const cheater = new Cheater(table, host);
  // The log refuses this commitment, so the host's own charts never get one in.
  table.alter = ({ vault }, device) =>
    device === host && (vault.commitChain = async () => ({ type: 'lobby', salt: table.bytes(32) }));
  table.beforeStart = () => host.session.ask({ type: 'swap', seat: 0, other: 1 });
  await table.start('consulto', settings, undefined, 9000);
  assert.ok(!host.view.state.devices[0].chain, 'setup');
  const first = table.devices.find(({ view }) => view.me === 1);
  let status;
  cheater.outgoing.add((message) => (message.t === 'status' ? (status = { ...message, duty: 'none' }) : message));
  const to = cheater.others.filter((other) => isShown(other === first));
  for (let time = 10_000; time < 100_000; time += 10_000) {
    cheater.after(time, () => cheater.send({ ...status, host: undefined }, to));
    cheater.after(time + 50, () => cheater.send(status, to));
  }
  return { table, host, first };
}

for (const count of [3, 4]) {
  test(`a flickering host without a chain is named, and the first player is not: ${count} devices`, async () => {
    const { table } = await flickeringHost(count, {}, () => true);
    const named = new Set();
    const hasRolled = await table.world.run(45_000, () => {
      for (const { view } of table.honest) for (const device of view.late) named.add(device);
      return table.honest.every(({ view }) => view.state.rollCount);
    });
    assert.deepEqual([hasRolled, [...named]], [true, [0]]);
  });

  test(`a flickering host without a chain gets no guest replaced by the timer: ${count} devices`, async () => {
    const { table, host, first } = await flickeringHost(count, { timer: 30 }, (isFirst) => isFirst);
    const isMoved = () => host.view.state.motions.some(({ ruling, device }) => ruling === 'replace' && device === 1);
    assert.ok(!(await table.world.run(70_000, isMoved)));
    assert.ok(first.view.state.rollCount > 0);
  });
}

const SCORE = { type: 'SCORE', box: 'chance' };
const hostMayScore = ({ view: { state } }) => due(state)?.seat === 0 && state.play.can({ ...SCORE, seat: 0 });

/** A guest pleads to the other guest just as the host reloads, and votes late if that leads to a ballot. */
async function pleaInAReload(losesEveryCopy, signsForHost) {
  const table = Object.assign(new SimTable(3, 3), { thinking: 600 });
  const [host] = table.devices;
  await table.start('consulto', {}, undefined, 9000);
  const [guest, altered] = [1, 2].map((number) => table.devices.find(({ view }) => view.me === number));
  const cheater = new Cheater(table, altered);
  await table.until(() => hostMayScore(host));
  for (const each of table.devices) each.idle = true;
  await table.world.run(1500);
  const entry = await (await cheater.fork()).sign({ type: 'rule', ruling: 'remove', device: 0 });
  if (losesEveryCopy) host.overhear = (message) => message.entry?.sig !== entry.sig && message;
  table.kill(host, true);
  cheater.send({ t: 'plea', entry }, [guest]);
  await table.world.run(300);
  table.boot(host);

  // It agrees with whoever it talks to.
  const told = new Map();
  let hasVoted;
  cheater.outgoing.add((message, to) =>
    message.t === 'status' && told.has(to) ? { ...told.get(to), duty: 'follows', misses: [] } : message,
  );
  cheater.incoming.add((message, from) => {
    if (message.t === 'status') told.set(from, message);
    if (message.t !== 'canvass' || hasVoted) return message.t !== 'canvass' && message;
    hasVoted = true;
    host.session.ask({ type: 'move', seat: 0, move: SCORE });
    if (signsForHost)
      cheater.after(300, async () => {
        const commit = await (await cheater.fork()).sign({ type: 'commit', ...(await cheater.vault.commitChain()) });
        cheater.send({ t: 'request', entry: commit }, [host]);
      });
    const { term, tip } = message;
    const vote = async () => ({ t: 'vote', term, sig: await cheater.vault.sign(voteDigest(term, guest.key, tip)) });
    cheater.after(900, async () => cheater.send(await vote(), [guest]));
    cheater.incoming.add((later, sender) => (sender === host || later.t === 'status') && later);
  });
  await table.world.run(25_000);
  return [host.view, guest.view];
}

test('a plea that the host has lost is passed on again, and costs it no office', async () => {
  for (const view of await pleaInAReload(false))
    assert.deepEqual([view.state.term, holdupOf(view, true)?.cause === 'host'], [0, false]);
});

test('a voter cannot keep two honest hosts apart, and is named for the move that its late vote took back', async () => {
  const [old, heir] = await pleaInAReload(true);
  assert.deepEqual([old.state.head, old.state.host], [heir.state.head, 1]);
  const { marks } = fairnessOf(old.state, old.me, old.own);
  assert.ok(marks.length && marks.every(({ against }) => against.includes(2)), JSON.stringify(marks));
});

test('nor by signing for the old host after its vote', async () => {
  const [old, heir] = await pleaInAReload(true, true);
  assert.equal(old.state.head, heir.state.head);
  assert.equal(old.state.play.context.turn, 1, "the host's move stands");
});

for (const [timer, tapAt] of [
  [15, 14_500],
  [0, 12_000],
])
  test(`a host that sits on a call and gives its link late gets no roller named or ruled on: timer ${timer}`, async () => {
    const table = Object.assign(new SimTable(3, 3), { thinking: 600 });
    const { world } = table;
    const cheater = new Cheater(table, table.devices[0]);
    await table.start('consulto', { timer }, undefined, 9000);
    const [other, roller] = [1, 2].map((number) => table.devices.find(({ view }) => view.me === number));
    await table.until(() => other.view.state.play.can({ ...SCORE, seat: 2 }));
    for (const each of table.devices) each.idle = true;
    cheater.incoming.add((message) => !['roll', 'link', 'request', 'plea', 'canvass'].includes(message.t) && message);
    await world.run(tapAt);
    const log = await cheater.fork();
    roller.session.ask({ type: 'move', seat: 2, move: { type: 'ROLL', keep: [] } });
    cheater.after(7700, async () => {
      const { entry } = cheater.received.findLast(({ t }) => t === 'roll');
      const own = rosterAt(log.state, entry.at).witnesses.find(({ device }) => device === 0);
      const link = await cheater.vault.link(own.salt, own.used);
      const sig = await cheater.vault.sign(witnessDigest(requestDigest(log.heads[entry.at], entry), link));
      cheater.send({ t: 'link', by: 0, link, sig });
    });
    const isBlamed = () => other.view.late.includes(2) || cheater.received.some(({ entry }) => entry?.device === 2);
    assert.ok(!(await world.run(17_000, isBlamed)));
    assert.ok(other.view.state.host === 1 && other.view.state.rollCount > log.state.rollCount);
  });

const marksOn = ({ view: { state, me, own } }) => fairnessOf(state, me, own).marks;

test('a host that allows lone rolls and steps out is named by their mark', async () => {
  const table = Object.assign(new SimTable(3, 3), { thinking: 600 });
  const [host] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('consulto', {}, undefined, 9000);
  const [roller, resting] = [1, 2].map((number) => table.devices.find(({ view }) => view.me === number));
  await table.until(() => roller.view.state.rollCount > 3 && due(roller.view.state)?.seat === 1);
  roller.idle = true;
  resting.session.rest(true);
  await table.until(() => host.view.state.devices[2].away);
  cheater.vault.commitChain = async () => ({ type: 'lobby', salt: table.bytes(32) });
  for (const type of ['alone', 'out']) host.session.ask({ type });
  await table.world.run(1000);
  roller.idle = false;
  await table.until(() => marksOn(roller).length);
  const [{ kind, against }] = marksOn(roller);
  assert.deepEqual([kind, against], ['alone', [1, 0, 2]]);
});

test("an heir that calls off a bot's roll is named by the mark", async () => {
  const table = Object.assign(new SimTable(3, 3), { thinking: 600 });
  const [host] = table.devices;
  await table.start('consulto', {}, 4, 9000);
  const [heir, witness] = [1, 2].map((number) => table.devices.find(({ view }) => view.me === number));
  await table.until(() => witness.view.state.rollCount > 4 && due(witness.view.state)?.seat === 2);
  const isBotsCall = ({ t, entry }) => t === 'roll' && entry.seat === 3;
  new Cheater(table, heir).incoming.add((message) => !isBotsCall(message) && message);
  await table.until(() => witness.store.notes.own.served?.entry.seat === 3);
  table.kill(host);
  await table.until(() => marksOn(witness).some(({ kind }) => kind === 'retried'));
  assert.ok(marksOn(witness).every(({ against }) => against.includes(1)));
});
