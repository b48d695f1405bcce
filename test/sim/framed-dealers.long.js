// A host makes each guest in turn seem to stall for 10 s, so as not to be named for a slow deal.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { sealDigest } from '../../src/log/entry.ts';
import { need } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

async function stretch(seed, delay, callsAway) {
  const table = new SimTable(seed, 3);
  const { world } = table;
  world.delay = delay;
  new Referee(table);
  const [host] = table.devices;
  const cheater = new Cheater(table, host);
  let makeStep;
  table.alter = ({ vault }, device) => {
    if (device === host) [makeStep, vault.makeStep] = [vault.makeStep, async () => undefined];
  };
  await table.start('nokosu', {}, 3, 6000);
  const guests = table.honest.sort((a, b) => a.view.me - b.view.me);
  await table.until(() => table.devices.every(({ view }) => need(view.state).kind === 'deal'));
  const began = world.now;
  await world.run(4 * delay + 50);

  // From here on the host keeps its log by hand.
  const log = await cheater.fork();
  const [asked, beats, shown] = [new Map(), new Map(), new Map(guests.map((guest) => [guest, log.from]))];
  const tipAt = (length) => ({ term: 0, length, head: log.heads[length] });
  cheater.incoming.add((m, from) => {
    if (m.t === 'status') beats.set(from, world.now);
    if (m.t === 'request' && m.entry.by === from.view.me) asked.set(from, m.entry);
    return m.t === 'status' && m;
  });
  cheater.outgoing.add((m, to) => m.t === 'status' && { ...m, ...tipAt(shown.get(to)), duty: 'hosts' });
  const show = async (guest, length = log.state.length) => {
    for (let from = shown.get(guest); from < length; from++) {
      const seal = await cheater.vault.sign(sealDigest(tipAt(from + 1)));
      cheater.send({ t: 'entries', from, entries: [log.entries[from - log.from]], seal }, [guest]);
    }
    shown.set(guest, length);
  };
  const ownSteps = async () => {
    const owed = log.state.tasks.find(({ device, deck }) => device === log.me && deck === (log.state.deck ?? deck));
    if (!owed) return;
    assert.ok(await log.add({ ...(await makeStep(owed.deck, log.me, owed.task)), deck: owed.deck.number }));
  };
  const requestOf = async (guest, type) => (await table.until(() => asked.get(guest)?.type === type), asked.get(guest));
  const beatOf = async (guest, last = beats.get(guest)) => table.until(() => beats.get(guest) !== last);
  const runTo = (time) => world.run(Math.max(0, time - world.now));

  const seen = guests.map(() => ({ host: undefined, honest: new Set(), dealt: undefined }));
  const look = () => {
    for (const [index, { view }] of guests.entries()) {
      if (need(view.state).kind !== 'deal') seen[index].dealt ??= Math.round(world.now - began);
      if (seen[index].dealt) continue;
      const { devices = [], ways = [] } = holdupOf(view, true) ?? {};
      if (devices.includes(log.me)) seen[index].host ??= Math.round(world.now - began);
      for (const way of ways) seen[index].honest.add(`${way.id} ${way.device}`);
    }
    world.at(world.now + 50, look);
  };
  look();

  await ownSteps();
  let open = ownSteps;
  const [first, second] = guests;
  try {
    for (const [victim, other, type] of [
      [first, second, 'shuffle'],
      [second, first, 'shuffle'],
      [first, second, 'split'],
      [second, first, 'share'],
    ]) {
      if (callsAway) assert.ok(await log.add({ type: 'rule', ruling: 'away', device: victim.view.me }));
      const before = log.state.length;
      await open();
      if (type !== 'shuffle') await ownSteps();
      await beatOf(other);
      const start = world.now;
      await show(other);
      if (type !== 'shuffle') {
        assert.ok(await log.push(await requestOf(other, type)));
        await show(other);
      }
      // The victim answers the call just before the other guest tells it that its step is due.
      await runTo(start + 1200);
      await show(victim, before);
      if (callsAway) {
        const answer = await requestOf(victim, 'commit');
        await runTo(start + 4500);
        await beatOf(other);
        assert.ok(await log.push(answer));
        await show(other);
      }
      const step = await requestOf(victim, type);
      await runTo(start + (callsAway ? 10_300 : 8500));
      open = async () => assert.ok(await log.push(step));
    }
    await open();
    for (const guest of guests) await show(guest);
    await world.run(1000);
  } catch (error) {
    // The script ends where the guests have replaced the host.
    if (guests.every(({ view }) => view.state.host === log.me)) throw error;
  }
  for (const { host, dealt } of seen)
    assert.ok(
      Math.min(host ?? Infinity, dealt ?? Infinity) <= 30_000,
      `Promise 7: the deal took ${dealt} ms, and the host was not named`,
    );
  assert.deepEqual(table.errors, []);
}

for (const [seed, delay] of [
  [1, 10],
  [3, 50],
])
  test(`a host that makes dealers seem to stall is named within 30 s: seed ${seed}`, () => stretch(seed, delay, true));
test('so is one that only holds their steps back', () => stretch(1, 10, false));
