// A signature to finish a roll without a witness outlasts that witness's return.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { Cheater } from '../../testing/cheater.ts';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

/** `locks`: the phone steps out as it should. `wait`: how long all have heard each other when the host acts. */
async function play({ seed, count, locks, wait, keepsLink, honestHost }) {
  const table = new SimTable(seed, count);
  const [host, roller, victim] = table.devices;
  const others = table.devices.filter((each) => each !== host && each !== victim);
  const cheater = new Cheater(table, host);
  // The altered host's machines sign no ruling by themselves.
  let ports;
  table.inspect = (event, device) => {
    if (device === host && event.type === '@xstate.snapshot') ports ??= event.snapshot.context?.ports;
  };
  await table.start('consulto', {}, count, 6000);
  await table.until(
    () =>
      host.view.state.rolls.length > 3 &&
      host.view.state.play.matches({ roll: 'ready' }) &&
      due(host.view.state).devices[0] === roller.view.me,
  );
  for (const each of table.devices) each.idle = true;
  await table.world.run(2000);
  const [me, altered, number] = [victim.view.me, host.view.me, host.view.state.rollCount];

  if (!honestHost) {
    ports.propose = () => {};
    // Its own machines never learn that the victim is missing, never sign a ruling, and never finish the roll.
    cheater.incoming.add((m) => {
      if (m.entry?.type === 'out' || m.t === 'link') return false;
      return m.t === 'status' ? { ...m, misses: [] } : m;
    });
    cheater.outgoing.add((m) => (m.t === 'status' ? { ...m, misses: [] } : !(keepsLink && m.t === 'link') && m));
  }
  if (locks) victim.session.rest(true);
  await table.world.run(200);
  victim.node.frozenUntil = table.world.now + 19_000;
  if (locks) table.world.at(table.world.now + 1, () => victim.session.rest(false), victim.node);
  roller.session.ask({ type: 'move', seat: due(roller.view.state).seat, move: { type: 'ROLL', keep: [] } });

  if (honestHost) await table.world.run(30_000);
  else {
    await table.until(() => roller.view.state.roll);
    await table.until(() =>
      others.every(({ view }) => motionOn(roller.view.state, 'drop', me)?.signers.includes(view.me)),
    );
    await table.until(
      () => !table.world.isFrozen(victim.node) && hearEachOther(table.devices) && victim.store.notes.own.served,
    );
    await table.world.run(wait);
    assert.ok(hearEachOther(table.devices) && roller.view.present.includes(me), 'setup: all hear each other');
    assert.equal(roller.view.state.host, altered, 'setup: still host');

    const [whole, cut] = [await cheater.fork(), await cheater.fork()];
    assert.ok(await whole.links(), 'setup: the host has every link');
    assert.ok(await cut.add({ type: 'rule', ruling: 'drop', device: me }), 'setup: drop');
    const witnesses = cut.state.roll.witnesses.filter(({ device }) => device !== cut.state.roll.device);
    const links = whole.entries[0].links.map((link, index) => (witnesses[index].device === me ? null : link));
    assert.ok(await cut.push({ type: 'links', links, sigs: links.map(() => null) }), 'setup: links');
    cheater.relent();
    await cut.adopt();
    await table.world.run(20_000);
  }
  assert.deepEqual(table.errors, []);
  const seen = table.honest.map(({ view: { state, me, own } }) => ({
    dice: `${state.rolls.find((roll) => roll.number === number).values}`,
    host: state.host,
    marks: fairnessOf(state, me, own).marks.map(({ kind, device, against }) => ({ kind, device, against })),
  }));
  return { seen, altered };
}

test('control: under an honest host a locked phone causes no mark', async () => {
  const { seen } = await play({ seed: 1, count: 3, locks: true, honestHost: true });
  assert.deepEqual(
    seen.flatMap(({ marks }) => marks),
    [],
  );
});

for (const given of [
  { seed: 1, count: 3, wait: 3000 },
  { seed: 2, count: 3, wait: 3000, locks: true },
  { seed: 3, count: 4, wait: 3000 },
  { seed: 1, count: 3, wait: 6000 },
  { seed: 1, count: 3, wait: 12_000, keepsLink: true },
])
  test(`a host that drops a witness which is back and has revealed is named: ${JSON.stringify(given)}`, async () => {
    const { seen, altered } = await play(given);
    for (const { marks } of seen)
      assert.ok(
        marks.some(({ device, against }) => [device, ...against].includes(altered)),
        'Promise 6: no mark names the host',
      );
  });
