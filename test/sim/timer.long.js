// Cheats that set the turn timer of honest devices to work.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rulingOn } from '../../machines/holdup.ts';
import { choiceDue, due } from '../../src/log/due.ts';
import { signRequest } from '../../src/log/entry.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { weight } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

for (const seed of [2, 7])
  test(`two of four cannot read the hand of a player whom the fourth hears, seed ${seed}`, async () => {
    const table = new SimTable(seed, 4);
    const [host, friend, bystander, victim] = table.devices;
    const [cheater, helper] = [host, friend].map((device) => new Cheater(table, device));
    await table.start('nokosu', { timer: 15 }, 4, 6000);
    await table.until(() => victim.view.state.play.matches('trick'), 300_000);
    host.idle = friend.idle = true;
    await table.world.run(2000);
    const seat = victim.view.state.seats.findIndex(({ device }) => device === victim.view.me);
    const hand = victim.view.hands[seat];

    // Both say nothing to the victim. The host ignores a plea of its friend, so the bystander stops backing it.
    for (const each of [cheater, helper]) each.outgoing.add((m, to) => to !== victim && m);
    const salt = friend.key;
    cheater.incoming.add((m) => m.entry?.salt !== salt && m);
    const plead = async () => {
      const { state, me } = friend.view;
      const body = { type: 'commit', salt, tip: salt, by: me, at: state.length };
      helper.send({ t: 'plea', entry: await signRequest(helper.vault, body, state.head) }, [bystander]);
      helper.after(1000, plead);
    };
    await plead();
    await table.world.run(10_000);
    host.idle = friend.idle = false;

    let wasAlwaysHeard = true;
    await table.world.run(110_000, () => {
      wasAlwaysHeard &&= bystander.view.present.includes(victim.view.me);
      return host.view.hands[seat];
    });
    const learnt = host.view.hands[seat];
    await table.world.run(3000);
    const { state } = victim.view;
    const hidden = hand.filter((card) => !Object.values(state.deck?.shown ?? {}).includes(card));
    assert.deepEqual(table.errors, []);
    assert.ok(wasAlwaysHeard);
    assert.ok(
      !hidden.some((card) => learnt?.includes(card)),
      'Promise 2: two of four have read the hand, and nobody tapped',
    );
  });

async function stalled(seed, timer) {
  const table = Object.assign(new SimTable(seed, 3), { hasty: true });
  const [host, guest, bad] = table.devices;
  const cheater = new Cheater(table, bad);
  cheater.outgoing.add((message) => message.t !== 'status' && message);
  bad.idle = true;
  table.alter = (services, device) => device === bad && (services.think = () => new Promise(() => {}));
  await table.start('consulto', { timer });
  const loop = async () => {
    // Signed ahead and sent again and again, so that it comes before the bot's move.
    const { state, me } = bad.view;
    const entry = await signRequest(cheater.vault, { type: 'back', by: me, at: state.length }, state.head);
    if (state.motions.some(({ ruling }) => ruling === 'replace') || !weight(state, me))
      cheater.send({ t: 'request', entry }, [host]);
    cheater.after(10, loop);
  };
  loop();
  await table.until(
    () =>
      due(host.view.state)?.seat === host.view.state.seats.findIndex(({ device }) => device === bad.view.me) &&
      !due(host.view.state).automatic,
  );
  return { table, host, guest, bad };
}

for (const seed of [1]) {
  test(`with the turn timer, the other two can still remove it after eight minutes, seed ${seed}`, async () => {
    const { table, host, guest, bad } = await stalled(seed, 15);
    await table.world.run(8 * 60_000);
    const { step } = host.view.state;
    for (const { view, session } of [host, guest]) session.ask(rulingOn(view, 'remove', bad.view.me));
    table.takesWays = true;
    const wentOn = await table.world.run(60_000, () => host.view.state.step !== step);
    assert.deepEqual(table.errors, []);
    assert.ok(wentOn, 'Promise 7: the rest have no way to go on');
  });
}

for (const [count, altered, asleepIn, seed] of [
  [3, 0, 'deck', 1],
  [4, 0, 'deck', 3],
  [3, 1, 'deck', 2],
  [3, 0, 'move', 1],
  [4, 1, 'move', 2],
])
  test(`device ${altered} of ${count} cannot complete a call for a bot once its player is back from a ${asleepIn}`, async () => {
    const table = new SimTable(seed, count);
    const [cheater, other, victim] = [table.devices[altered], table.devices[1 - altered], table.devices.at(-1)];
    new Cheater(table, cheater);
    table.inspect = ({ snapshot }, device) => {
      if (device === cheater && snapshot?.context?.ports) snapshot.context.ports.propose = () => {};
    };
    for (const each of table.devices) each.idle = true;
    await table.start('nokosu', { timer: 15 }, count, 6000);
    const { me } = victim.view;
    const wanted = () => due(other.view.state);
    await table.until(() => wanted()?.kind === asleepIn && !wanted().automatic && wanted().devices.includes(me));
    victim.node.frozenUntil = table.world.now + 18_000;
    await table.world.run(17_900);
    assert.ok(motionOn(other.view.state, 'replace', me).signers.includes(other.view.me));
    await table.world.run(5000);
    cheater.session.ask({ type: 'rule', ruling: 'replace', device: me });
    await table.world.run(3000);
    assert.deepEqual([weight(other.view.state, me), !!other.view.state.devices[me].replaced], [1, false]);
  });

for (const [seed, hold, wait] of [
  [1, 5000, 5000],
  [2, 5000, 25_000],
  [1, 0, 25_000],
])
  test(`a call for a bot is not completed ${hold + wait} ms after its player is back: commit held ${hold} ms, seed ${seed}`, async () => {
    const table = new SimTable(seed, 3);
    const [bad, other, victim] = table.devices;
    const cheater = new Cheater(table, bad);
    table.inspect = ({ snapshot }, device) => {
      if (device === bad && snapshot?.context?.ports) snapshot.context.ports.propose = () => {};
    };
    victim.idle = true;
    await table.start('consulto', { timer: 60 }, 3, 6000);
    const { me } = victim.view;
    await table.until(() => choiceDue(other.view.state, me), 300_000);
    victim.session.leave();
    await table.world.run(500);
    table.kill(victim, true);
    await table.until(() => motionOn(other.view.state, 'replace', me));
    let since;
    cheater.incoming.add(
      (m) => !(m.entry?.type === 'commit' && table.world.now < (since ??= table.world.now) + hold) && m,
    );
    table.boot(victim);
    await table.until(() => since && !other.view.state.devices[me].away);
    await table.world.run(wait);
    bad.session.ask({ type: 'rule', ruling: 'replace', device: me });
    await table.world.run(3000);
    assert.equal(weight(victim.view.state, me), 1);
  });
