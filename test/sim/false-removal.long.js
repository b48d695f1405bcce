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

for (const [game, seed] of [
  ['consulto', 1],
  ['nokosu', 1],
])
  test(`a host that tells one guest "removed" and the other "start" is named: ${game} ${seed}`, async () => {
    const table = new SimTable(seed, 3);
    const [host] = table.devices;
    const cheater = new Cheater(table, host);
    table.boot(host, { name: 'Pip', settings: table.settingsFor(game, { timer: 15 }), online: true });
    for (const guest of table.devices.slice(1)) table.boot(guest);
    await table.until(() => host.view.state?.seats.length === 3);
    await table.world.run(8000);
    const [, other, victim] = table.devices;

    const log = await cheater.fork();
    assert.ok(await log.add({ type: 'remove', seat: seatOf(victim) }), 'setup');
    await log.publish([victim]);
    host.session.ask({ type: 'start' });
    await table.world.run(90_000);
    const marks = badge(other).marks.map(({ kind, device, against }) => ({ kind, device, against }));
    assert.deepEqual(table.errors, []);
    assert.deepEqual(
      marks.filter(({ device, against }) => ![device, ...against].includes(host.view.me)),
      [],
    );
  });
