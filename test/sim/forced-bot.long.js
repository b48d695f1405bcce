// A forced bot must not pass for a majority's ruling, even once its player has committed again.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cheater } from '../../testing/cheater.ts';
import { requestIn } from '../../testing/tap.ts';
import { inMidTrick, seatOf, started } from './card-table.js';

for (const held of [['commit', 'back'], ['back']])
  test(`two of four get no hand by force, without a tap or a majority; the host holds ${held}`, async () => {
    const { table, devices } = await started(4);
    table.referee = undefined;
    const [host, friend, victim] = devices;
    const [cheater, second] = [new Cheater(table, host), new Cheater(table, friend)];
    await inMidTrick(table);
    for (const each of devices) each.idle = true;
    await table.world.run(3000);
    const [device, seat] = [victim.view.me, seatOf(victim)];
    const isHeld = (message) => requestIn(message)?.by === device && held.includes(requestIn(message).type);
    for (const each of [cheater, second]) each.incoming.add((message) => !isHeld(message) && message);

    // The friend stays with the host, so the honest two cannot elect another.
    for (const each of [cheater, second])
      each.incoming.add((m) => (m.t === 'status' ? { ...m, choice: host.key } : m.t !== 'canvass' && m));
    second.outgoing.add((m) =>
      m.t === 'status' ? { ...m, choice: host.key, duty: 'follows' } : m.t !== 'canvass' && m,
    );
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

    // The victim's phone sleeps for six seconds.
    victim.node.frozenUntil = table.world.now + 6000;
    await table.world.run(15_000);
    assert.equal(host.view.hands[seat], undefined);
  });
