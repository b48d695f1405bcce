// A host stretches a deal to just under its deadline, has itself voted out, and goes on stalling as a guest.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { requestIn } from '../../testing/tap.ts';
import { isDealing, withAlteredDealer } from './altered-dealer.js';

async function stall(seed, count, abdicates) {
  const { table, world, referee, host, guests, cheater, sleep } = withAlteredDealer(seed, count);
  const waits = new Map();
  table.alter = ({ vault }, device) => {
    if (device !== host) return;
    const { makeStep } = vault;
    // No step ahead of the deal, and 5.4 s for each of its own four.
    vault.makeStep = async (deck, me, task) => {
      if (!isDealing(host)) return undefined;
      if (!waits.has(task.type)) waits.set(task.type, sleep(5400));
      await waits.get(task.type);
      return makeStep(deck, me, task);
    };
  };
  // It sits last, and as host holds each guest's shuffle back.
  table.beforeStart = () => host.session.ask({ type: 'swap', seat: 0, other: count - 1 });
  const [held, released, votes] = [new Set(), new Set(), []];
  cheater.incoming.add((message, from) => {
    if (message.t === 'vote') return void votes.push({ by: from.view.me, sig: message.sig });
    const entry = requestIn(message);
    if (entry?.type !== 'shuffle' || released.has(entry.sig)) return message;
    const isLast = entry.by === host.view.state.seats[count - 2].device;
    const release = () => (released.add(entry.sig), from.wires.get(host)({ t: 'request', entry }));
    if (!held.has(entry.sig)) cheater.after(16_000 / (count - 1), release);
    if (!held.has(entry.sig) && isLast && abdicates) cheater.after(500, abdicate);
    held.add(entry.sig);
    return false;
  });
  // Guests vote for the host that they have. It logs one idle entry, and then shows an election that drops it.
  // They refuse that and elect another host, without a notice, a mark, or a deadline that has passed.
  async function abdicate() {
    const { term, length, head } = host.view.state;
    cheater.send({ t: 'canvass', term: term + 1, tip: { term, length, head } });
    await sleep(200);
    host.session.ask({ type: 'door', locked: false });
    await sleep(16_000 / (count - 1) - 2000);
    const log = await cheater.fork(length);
    assert.ok(await log.elect({ votes }), 'setup');
    await log.publish(guests, 1100);
  }
  await table.start('nokosu', {}, count, 9000);
  await table.until(() => guests.every(isDealing));
  const since = world.now;
  const verdicts = new Set();
  table.errors.push = (error) => verdicts.add(error.message);
  // By guest: when its screen first and last named the altered device, at any change of the screen or the world.
  const named = guests.map(() => undefined);
  const look = (view, at) => {
    if (!holdupOf(view, true)?.devices.includes(0)) return;
    const now = Math.round(world.now - since);
    named[at] = [named[at]?.[0] ?? now, now];
  };
  const sees = referee.sees.bind(referee);
  referee.sees = (device, view) => (guests.includes(device) && look(view, guests.indexOf(device)), sees(device, view));
  await world.run(90_000, () => (guests.forEach(({ view }, at) => look(view, at)), !guests.some(isDealing)));
  const { state } = guests[0].view;
  return {
    dealtAfter: Math.round(world.now - since),
    named,
    host: state.host,
    marks: state.marks.map(({ kind }) => kind),
    notices: guests.map(({ view }) => view.notices.map(({ kind }) => kind)),
    referee: [...verdicts],
  };
}

for (const abdicates of [false, true])
  for (const [seed, count] of [
    [1, 3],
    [2, 3],
    [3, 4],
    [4, 5],
  ])
    test(`a host that stretches a deal ${abdicates ? 'and has itself voted out ' : ''}is named within 30 s: seed ${seed}, ${count} devices`, async () => {
      const found = await stall(seed, count, abdicates);
      assert.ok(
        found.dealtAfter <= 30_000 || found.named.every((times) => times?.[0] <= 30_000),
        'a guest names nobody',
      );
      assert.deepEqual(found.referee, []);
    });
