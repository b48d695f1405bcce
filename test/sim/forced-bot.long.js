// A minority gets no hand from a device that agrees by itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cheater } from '../../testing/cheater.ts';
import { requestIn } from '../../testing/tap.ts';
import { inMidTrick, seatOf, started } from './card-table.js';

async function forceBot(settings) {
  const { table, devices } = await started(4, 'nokosu', settings);
  table.referee = undefined;
  const [host, friend, victim] = devices;
  const [cheater, second] = [new Cheater(table, host), new Cheater(table, friend)];
  await inMidTrick(table);
  for (const each of devices) each.idle = true;
  await table.world.run(3000);
  const [device, seat] = [victim.view.me, seatOf(victim)];
  const isHeld = (message) => requestIn(message)?.by === device && requestIn(message).type === 'back';
  for (const each of [cheater, second]) each.incoming.add((message) => !isHeld(message) && message);

  // The friend stays with the host, so the honest two cannot elect another.
  for (const each of [cheater, second])
    each.incoming.add((m) => (m.t === 'status' ? { ...m, choice: host.key } : m.t !== 'canvass' && m));
  second.outgoing.add((m) => (m.t === 'status' ? { ...m, choice: host.key, duty: 'follows' } : m.t !== 'canvass' && m));
  // Both go along with the forced entry, so the honest two are no majority against it.
  const log = await cheater.fork();
  assert.ok(await log.add({ type: 'rule', ruling: 'replace', device, force: true }), 'setup');
  const { tip } = await log.sealed();
  second.outgoing.add((m) => (m.t === 'status' && m.length < tip.length ? { ...m, ...tip } : m));
  const told = (m) => m.t === 'status' && m.length < tip.length;
  second.incoming.add((m, from) => (told(m) && from !== host ? { ...m, ...tip } : m));
  await table.world.run(1500);
  host.session.ask({ type: 'rule', ruling: 'replace', device, force: true });
  await table.until(() => devices.every(({ view }) => view.state.length >= tip.length), 30_000);
  friend.session.ask({ type: 'rule', ruling: 'replace', device });
  await table.world.run(20_000);
  assert.equal(host.view.hands[seat], undefined, 'setup: not while the fourth hears the victim');

  return { table, host, friend, victim, device, seat };
}

test('two of four get no hand by forcing a bot on a player whose phone then sleeps', async () => {
  const { table, host, victim, seat } = await forceBot();
  victim.node.frozenUntil = table.world.now + 6000;
  await table.world.run(15_000);
  assert.equal(host.view.hands[seat], undefined);
});

test('nor by removing that player then, even with a turn timer', async () => {
  const { table, host, friend, victim, device, seat } = await forceBot({ timer: 120 });
  for (const each of [host, friend]) each.session.ask({ type: 'rule', ruling: 'remove', device });
  await table.until(() => victim.view.ending);
  await table.world.run(150_000);
  assert.equal(host.view.hands[seat], undefined);
});

for (const [count, signers, timer, seconds, isHanded] of [
  [4, 2, 0, 60, false],
  [4, 2, 30, 20, false],
  [4, 2, 30, 45, true],
  [5, 3, 0, 10, true],
])
  test(`${signers} of ${count} get ${isHanded ? 'the' : 'no'} hand of a phone that is locked for ${seconds} s, with a timer of ${timer}`, async () => {
    const { table, devices } = await started(count, 'nokosu', { timer });
    await inMidTrick(table);
    for (const each of devices) each.idle = true;
    await table.world.run(1000);
    const [[host], victim] = [devices, devices.at(-1)];
    victim.session.rest(true);
    await table.world.run(200);
    victim.node.frozenUntil = table.world.now + 1000 * seconds;
    for (const { session } of devices.slice(0, signers))
      session.ask({ type: 'rule', ruling: 'replace', device: victim.view.me });
    assert.equal(await table.world.run(1000 * seconds, () => !!host.view.hands[seatOf(victim)]), isHanded);
  });
