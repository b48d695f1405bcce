// A host may clear its lobby. So an altered one goes back to before the start, and removes everyone there.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { POLL_TIME, denialDigest } from '../../machines/table/denials.ts';
import { createVault } from '../../src/fair/vault.ts';
import { sealDigest, signRequest } from '../../src/log/entry.ts';
import { hearEachOther, midGame } from './mid-game.js';

const lobbyOf = (cheater) => cheater.fork(cheater.lines.findIndex(({ entry }) => entry.type === 'start'));

/** With a `term`, the host then elects itself in it. */
async function emptiedLobby(cheater, term) {
  const log = await lobbyOf(cheater);
  while (log.state.seats.length > 1) assert.ok(await log.add({ type: 'remove', seat: 1 }), 'setup');
  log.oldSeal = (await log.sealed()).seal;
  if (term) assert.ok(await log.elect({ term }), 'setup');
  return log;
}

function assertAllPlay(devices) {
  for (const { view } of devices) assert.ok(view.state.play && !view.ending, 'Promise 6');
}

async function depose(table, cheater) {
  const mute = () => false;
  cheater.outgoing.add(mute);
  await table.until(() => table.honest.every(({ view }) => view.state.term > 0));
  cheater.outgoing.delete(mute);
}

/** Gives a nonce for each dissent, and the list of the times at which it does. */
function answerDissents(cheater) {
  const { table } = cheater;
  const times = [];
  cheater.incoming.add((message, from) => {
    if (message.t !== 'dissent') return message;
    times.push(table.world.now);
    cheater.send({ ...message, t: 'poll', nonce: table.bytes(32) }, [from]);
  });
  return times;
}

async function seatGhost(table, log) {
  const ghost = createVault(table.suite, table.bytes);
  const { key } = await ghost.open(log.state.table);
  const add = async (entry) =>
    assert.ok(await log.push(await signRequest(ghost, { ...entry, at: log.state.length }, log.state.head)), 'setup');
  await add({ type: 'join', key, name: 'Ghost' });
  return { ghost, key, add };
}

/** Seats a made-up key in the forgery, shows it, and has that key deny the first entry that it replaces. */
async function outvoteByGhost(table, cheater, log) {
  const { honest } = table;
  const { ghost, key } = await seatGhost(table, log);
  let answered = 0;
  cheater.incoming.add((message, from) => {
    if (message.t !== 'poll') return message;
    const { nonce } = message;
    answered++;
    void ghost
      .sign(denialDigest(nonce, message))
      .then((sig) => cheater.send({ t: 'denials', nonce, signed: [{ key, sig }] }, [from]));
  });
  await log.publish(honest, 600_000);
  await table.world.run(6000);
  cheater.send({ t: 'dissent', length: log.from + 1, head: cheater.lines[log.from].head });
  await table.world.run(30_000, () => assertAllPlay(honest));
  assert.ok(answered, 'setup');
}

for (const count of [3, 5])
  test(`a deposed host of ${count} cannot bring its own majority of denials`, async () => {
    const { table, cheater } = await midGame(1, count, 0);
    const log = await emptiedLobby(cheater);
    await depose(table, cheater);
    await outvoteByGhost(table, cheater, log);
  });

test('nor can one that leaves the others their seats', async () => {
  const { table, cheater } = await midGame(1, 3, 0);
  const log = await lobbyOf(cheater);
  assert.ok(await log.add({ type: 'remove', seat: 2 }), 'setup');
  await depose(table, cheater);
  await outvoteByGhost(table, cheater, log);
});

const RETURNS = {
  reloaded: (table, device) => (table.kill(device, true), table.boot(device), table.world.run(100)),
  woken: (table, device) => ((device.node.frozenUntil = table.world.now + 3500), table.world.run(4100)),
};

for (const [how, comeBack] of Object.entries(RETURNS))
  for (const count of [3, 4, 5])
    test(`a guest of ${count} that has just ${how} does not take it`, async () => {
      const { table, cheater, honest } = await midGame(1, count, 0);
      const [victim] = honest;
      const log = await emptiedLobby(cheater, 1);
      await comeBack(table, victim);
      await table.until(() => victim.view.state && hearEachOther(table.devices));
      await log.publish([victim], 1000);
      await table.world.run(1000);
      await log.publish(honest, 30_000);
      await table.world.run(30_000, () => assertAllPlay(honest));
    });

test('a guest that took it while cut off gets back to the others by a reload', async () => {
  const { table, cheater, honest } = await midGame(1, 5, 0);
  const [victim] = honest;
  const log = await emptiedLobby(cheater, 1);
  victim.overhear = (message, from) => !!from.cheater && !('frame' in message) && message;
  await table.until(() => victim.view.present.length === 2);
  await log.publish([victim], 2000);
  await table.until(() => victim.view.ending);
  victim.overhear = undefined;
  await RETURNS.reloaded(table, victim);
  await table.world.run(30_000);
  assertAllPlay(honest);
});

test('a true denial of one late entry, by a guest that is behind, does not let it in', async () => {
  const { table, cheater, honest } = await midGame(1, 3, 0);
  const { world } = table;
  const log = await lobbyOf(cheater);
  await log.commit();
  await depose(table, cheater);
  await table.until(() => cheater.view.state.term > 0 && !honest[0].view.state.devices[0].away);
  await world.run(8000);
  const host = honest.find(({ view }) => view.role === 'hosting');
  const guest = honest.find((each) => each !== host);
  const last = (t) => cheater.received.findLast((message) => message.t === t);

  cheater.outgoing.add((message, to) => !('frame' in message) && (to !== guest || message.t !== 'page') && message);
  world.cuts = [honest];
  cheater.device.session.ask({ type: 'commit', ...(await cheater.vault.commitChain()) });
  await table.until(() => host.view.state.length > guest.view.state.length);
  const { length, head } = host.view.state;
  cheater.send({ t: 'dissent', length, head }, [host]);
  await table.until(() => last('poll'));
  for (let left = 30; left-- && !last('denials'); await world.run(250)) cheater.send(last('poll'), [guest]);
  world.cuts = [];
  await table.until(() => hearEachOther(honest) && guest.view.state.head === host.view.state.head, 6000);
  cheater.send(last('denials'), [host]);
  await world.run(300);
  await log.publish([host], 10_000);
  await world.run(20_000, () => assertAllPlay(honest));
});

test("a host that makes its guest plead at the full rate does not silence that guest's ally", async () => {
  const { table, cheater, honest } = await midGame(1, 3, 0, 10);
  const [{ world }, [victim], { key, session }] = [table, honest, cheater.device];
  const log = await emptiedLobby(cheater, 500);
  const polls = answerDissents(cheater);
  await log.publish([victim], 1500);
  await table.until(() => polls.length);
  await world.run(1600);

  // A call to log the guest as away makes it ask for a commit, again each time that its host seems to return.
  cheater.filter(cheater.incoming, (message) => !['request', 'plea'].includes(message.t) && message, 7000);
  session.ask({ type: 'rule', ruling: 'away', device: victim.view.me });
  await world.run(100);
  for (let isOn = false; world.now < polls[0] + POLL_TIME + 100; isOn = !isOn) {
    const { term, length, head } = cheater.view.state;
    const status = { t: 'status', term, length, head, host: key, choice: key, promise: 0, misses: [] };
    cheater.send({ ...status, duty: isOn ? 'hosts' : 'none' }, [victim]);
    await world.run(5);
  }
  await log.publish([victim], 5000);
  await world.run(20_000, () => assertAllPlay(honest));
});

const NAPS = {
  sleeps: (table, device) => (device.node.frozenUntil = table.world.now + 2500),
  reloads: (table, device) => (table.kill(device, true), table.boot(device)),
};

for (const [how, nap] of Object.entries(NAPS))
  test(`an ally that ${how} at any point of a poll still counts`, async () => {
    for (const wait of [0, 1500, 3000, 4900]) {
      const { table, cheater, honest } = await midGame(1, 3, 0, 20);
      const polls = answerDissents(cheater);
      await (await emptiedLobby(cheater, 500)).publish([honest[0]], 1000);
      await table.until(() => polls.length);
      await table.world.run(wait);
      nap(table, honest[1]);
      await table.world.run(6000);
      await (await emptiedLobby(cheater, 500)).publish([honest[0]], 60_000);
      await table.world.run(40_000, () => assertAllPlay(honest));
    }
  });

test('its sender is no ally against it, so a guest that has just reloaded still waits for a true one', async () => {
  const { table, cheater, honest } = await midGame(1, 3, 0);
  const [{ world }, [victim, ally]] = [table, honest];
  const log = await emptiedLobby(cheater);
  const { ghost, add } = await seatGhost(table, log);
  const takeover = { type: 'host', version: 2, by: 3, term: 500, votes: [], without: [0] };
  await add({ ...takeover, seal: (await log.sealed()).seal });
  const seal = await ghost.sign(sealDigest(log.state));
  const page = { t: 'page', from: log.from, base: log.heads[log.from], entries: log.entries, seal };
  cheater.outgoing.add((message, to) => {
    if ('frame' in message || to !== victim) return !('frame' in message) && message;
    return message.t === 'status' ? { ...message, length: 5000 } : message.t === 'page' ? page : message;
  });
  answerDissents(cheater);
  let first;
  victim.overhear = (message, from) => {
    if (message.t === 'status' && from === cheater.device) first ??= world.now;
    return !(message.t === 'status' && from === ally && !(world.now > first + 500)) && message;
  };
  await RETURNS.reloaded(table, victim);
  await world.run(30_000, () => assertAllPlay(honest));
});
