// Cheats with the moment at which a request is logged, and a deck that a device had no part in.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { choiceDue } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { deviceOf, seatOf, weight } from '../../src/log/state.ts';
import { settingsFor } from '../support/bot-player.js';
import { Cheater } from '../../testing/cheater.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

for (const isRevived of [false, true])
  test(`a lobby's remove ${isRevived ? 'that had been ruled out' : 'that the host holds'} takes no seat in the game`, async () => {
    const table = Object.assign(new SimTable(1, 3), { games: SHORT_GAMES, hasty: true });
    const [host, victim, third] = table.devices;
    const cheater = new Cheater(table, host);
    table.boot(host, { name: 'Pip', settings: settingsFor('consulto'), online: true });
    table.boot(victim);
    await table.until(() => host.view.state?.seats.length === 2);
    table.boot(third);
    await table.until(() => host.view.state.seats.length === 3);
    victim.session.sit('Second');
    await table.world.run(10_000); // All hear each other steadily.
    assert.equal(weight(victim.view.state, 1), 2);

    let kept;
    cheater.incoming.add((message) => (message.entry?.type === 'remove' ? void (kept = message.entry) : message));
    victim.session.ask({ type: 'remove', seat: 3 }); // The second person on that phone does not want to play after all.
    await table.until(() => kept);
    if (isRevived) {
      // Renumbering rules the request out. The second person stays, and half a minute later the game starts.
      host.session.ask({ type: 'swap', seat: 0, other: 2 });
      await table.world.run(30_000);
      assert.deepEqual(victim.view.asked, []);
    }
    const forgery = await cheater.fork();
    assert.ok(await forgery.add({ type: 'start' }));
    await forgery.push(kept, true);
    cheater.relent();
    await forgery.adopt();
    await table.until(() => [victim, third].every(({ view }) => view.state.play));
    await table.world.run(20_000);
    const { state, me, own } = third.view;
    const facts = { seats: state.seats, marks: state.marks, host: state.host, third: fairnessOf(state, me, own).level };
    assert.ok(weight(state, 1) > 0, `Promise 6: bots have an honest device's seats for good: ${JSON.stringify(facts)}`);
  });

test('the mark for a roll that a last signature calls off names that signer', async () => {
  const table = Object.assign(new SimTable(2, 3), { games: SHORT_GAMES, hasty: true });
  const [host, slow, bad] = table.devices;
  const { world } = table;
  world.delay = 30;
  slow.idle = true;
  await table.start('consulto', {}, 3, 6000);
  const cheater = new Cheater(table, bad);
  const { me } = slow.view;
  // The two honest devices hear each other, with 150 ms more in one direction.
  slow.rewrite = (message, other) =>
    other !== host ? message : void world.at(world.now + 150, () => slow.wires.get(host)(message));
  await table.until(() => choiceDue(slow.view.state, me));
  const offer = () => holdupOf(host.view, true)?.ways.find(({ id, device }) => id === 'stand-in' && device === me);
  await table.until(offer);
  host.session.ask(offer().asks[0]);
  await table.until(() => motionOn(bad.view.state, 'replace', me));
  await world.run(1000);
  const entry = await (await cheater.fork()).sign({ type: 'rule', ruling: 'replace', device: me });
  cheater.incoming.add((message) => (message.t === 'roll' && cheater.send({ t: 'request', entry }, [host]), message));
  slow.idle = false;
  await world.run(5000);
  const { marks } = fairnessOf(host.view.state, host.view.me, host.view.own);
  assert.ok(
    marks.every(({ device, against }) => [device, ...against].includes(bad.view.me)),
    `Promise 6: the marks do not name device ${bad.view.me}: ${JSON.stringify(marks)}`,
  );
});

for (const who of ['player that the host has unseated', 'watcher'])
  test(`a ${who} does not call a deal by others fair`, async () => {
    const table = Object.assign(new SimTable(5, who === 'watcher' ? 2 : 3), { games: SHORT_GAMES });
    const [host, friend] = table.devices;
    for (const device of [host, friend]) new Cheater(table, device);
    table.beforeStart = async () => {
      if (who === 'watcher') table.addWatcher();
      else
        host.session.ask({
          type: 'unseat',
          seat: seatOf(host.view.state, deviceOf(host.view.state, table.devices[2].key)),
        });
    };
    await table.start('pile', {}, 2, 3000);
    const honest = table.devices[2];
    await table.until(() => honest.view.state.dealt);
    const { state, me, own } = honest.view;
    assert.ok(!state.deck.dealers.includes(me));
    assert.notEqual(fairnessOf(state, me, own).level, 'fair', 'Promise 2: a deal by others is called fair');
  });
