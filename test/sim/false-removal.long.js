// A removal that only its player is shown. That device must stay until the two histories have met.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { signRequest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { Cheater } from '../../testing/cheater.ts';
import { inMidTrick, seatOf, started } from './card-table.js';
import { SimTable } from './table.js';

const badge = ({ view: { state, me, own } }) => fairnessOf(state, me, own);

const timer = 15;
test(`two of four get no hand by showing a removal to its player alone`, async () => {
  const { table, devices } = await started(4, 'nokosu', { timer });
  table.referee = undefined;
  const [host, friend, victim, fourth] = devices;
  const [cheater, second] = [new Cheater(table, host), new Cheater(table, friend)];
  await inMidTrick(table);
  for (const each of devices) each.idle = true;
  await table.world.run(1500);
  const [device, seat, hand] = [victim.view.me, seatOf(victim), victim.view.hands[seatOf(victim)]];

  // For the victim only: the fourth is forced away, which makes the two a majority of those who are in.
  const log = await cheater.fork();
  assert.ok(await log.add({ type: 'rule', ruling: 'away', device: fourth.view.me, force: true }), 'setup');
  assert.ok(await log.add({ type: 'rule', ruling: 'remove', device }), 'setup');
  const body = { type: 'rule', ruling: 'remove', device, by: friend.view.me, at: log.state.length };
  assert.ok(await log.push(await signRequest(second.vault, body, log.state.head)), 'setup');
  const { tip } = await log.sealed();
  second.outgoing.add((m, to) => (to !== victim ? m : m.t === 'status' ? { ...m, ...tip } : m.t !== 'page' && m));
  await table.world.run(1200);
  await log.publish([victim]);
  await table.world.run(3000);
  // Its player tries again, twice.
  for (let tries = 0; tries < 2; tries++) {
    table.kill(victim, true);
    table.boot(victim);
    await table.world.run(3000);
  }

  for (const each of [host, friend]) each.session.ask({ type: 'rule', ruling: 'replace', device });
  await table.world.run(1000 * timer + 20_000, () => host.view.hands[seat]);
  assert.deepEqual(table.errors, []);
  assert.notDeepEqual(host.view.hands[seat], hand, 'the host reads the hand, and no honest player has tapped');
});

const add = async (log, body) => assert.ok(await log.add(body), 'setup');
const seatIn = (log, { view }) => log.state.seats.findIndex(({ device }) => device === view.me);

const LOBBIES = {
  'removes one guest': (log, victim) => add(log, { type: 'remove', seat: seatIn(log, victim) }),
  'unseats one guest': (log, victim) => add(log, { type: 'unseat', seat: seatIn(log, victim) }),
  async 'removes both guests and renews the invite'(log, victim, other) {
    for (const each of [victim, other]) await add(log, { type: 'remove', seat: seatIn(log, each) });
    await add(log, { type: 'door', locked: false, pass: 'A'.repeat(43) });
  },
};

for (const [what, fill] of Object.entries(LOBBIES))
  for (const game of ['consulto', 'nokosu'])
    test(`a host that ${what} in one lobby, and starts ${game} in another, causes no mark against a guest`, async () => {
      const table = new SimTable(1, 3);
      const [host, other, victim] = table.devices;
      const cheater = new Cheater(table, host);
      table.boot(host, { name: 'Pip', settings: table.settingsFor(game, { timer: 15 }), online: true });
      for (const guest of [other, victim]) table.boot(guest);
      await table.until(() => host.view.state?.seats.length === 3);
      await table.world.run(8000);

      const log = await cheater.fork();
      await fill(log, victim, other);
      await log.publish([victim], 60_000);
      await table.until(() => seatOf(victim) < 0);
      cheater.send({ t: 'bye', why: 'removed' }, [victim]);
      host.session.ask({ type: 'start' });
      await table.world.run(90_000);
      assert.deepEqual(table.errors, []);
      const { marks } = badge(other);
      assert.deepEqual(
        marks.filter(({ device, against }) => ![device, ...against].includes(host.view.me)),
        [],
      );
    });

test('a guest that is unseated, and then sent away as a watcher, still stops', async () => {
  const table = new SimTable(1, 3);
  const [host, ...guests] = table.devices;
  table.boot(host, { name: 'Pip', settings: table.settingsFor('consulto'), online: true });
  for (const guest of guests) table.boot(guest);
  await table.until(() => host.view.state?.seats.length === 3);
  await table.world.run(8000);
  host.session.ask({ type: 'unseat', seat: seatOf(guests[0]) });
  await table.until(() => seatOf(guests[0]) < 0);
  host.session.removeWatcher(guests[0].key);
  await table.until(() => guests[0].view.ending, 2000);
  assert.deepEqual(guests[0].view.ending, { kind: 'dismissed', why: 'removed' });
});
