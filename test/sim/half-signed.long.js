// One altered guest among three, no network faults. It gets one honest guest to sign "away" on it, and is heard by the
// honest host again before that signs too. The host now has no cause to sign, which must not count against it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { signRequest } from '../../src/log/entry.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { Cheater } from '../../testing/cheater.ts';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

const screen = ({ view }) => holdupOf(view, true);

async function scene(seed, game, { motion = true, out = false } = {}) {
  const table = new SimTable(seed, 3);
  table.world.delay = 60;
  const [host, guest, altered] = table.devices;
  const cheater = new Cheater(table, altered);
  await table.start(game, {}, 3, 6000);
  const x = altered.view.me;
  await table.until(() => {
    const wanted = due(host.view.state);
    return host.view.state.rolls.length && wanted?.kind === 'move' && !wanted.automatic && wanted.devices[0] === x;
  });
  altered.idle = true;
  const start = table.world.now;
  const mute = new Set();
  let status;
  // It stays with its host.
  cheater.outgoing.add((m) => (m.t === 'status' ? { ...m, choice: host.key, duty: 'follows' } : m.t !== 'vote' && m));
  // It does not answer the call.
  cheater.outgoing.add((m) => m.entry?.type !== 'commit' && m);
  cheater.outgoing.add((m, other) => (m.t === 'status' && (status = m), mute.has(other) ? undefined : m));
  await table.world.run(1500);
  const toHost = altered.wires.get(host);
  if (motion) mute.add(host);
  await table.world.run(1500);
  mute.add(guest);
  cheater.send(status, [guest]);
  // It times this by its own last message: the guest misses it 4.2 s after that.
  await table.world.run(4220);
  mute.delete(host);
  toHost(status);
  await table.world.run(1000);
  assert.deepEqual(motionOn(host.view.state, 'away', x)?.signers, motion ? [guest.view.me] : undefined, 'setup');
  if (out) {
    const { state } = host.view;
    const entry = await signRequest(cheater.vault, { type: 'out', by: x, at: state.length }, state.head);
    cheater.send({ t: 'request', entry }, [host]);
  }
  return { table, host, guest, altered, cheater, mute, x, start };
}

for (const game of ['consulto', 'nokosu'])
  for (const seed of [1, 2])
    for (const motion of [false, true])
      test(`promise 7: ${game}, seed ${seed}, ${motion ? 'half a ruling' : 'control'}`, async () => {
        const { table, host, guest, x, start } = await scene(seed, game, { motion });
        const { step } = host.view.state;
        // The players take each way that is offered against the altered device.
        const hasMoved = () => host.view.state.step !== step;
        while (!hasMoved() && table.world.now - start < 300_000) {
          await table.world.run(2000);
          for (const device of [host, guest])
            for (const body of screen(device)?.ways.find((way) => way.device === x)?.asks ?? [])
              device.session.ask(body);
        }
        assert.ok(hearEachOther([host, guest]));
        assert.deepEqual(table.errors, []);
        const waited = Math.round(table.world.now - start);
        assert.ok(hasMoved(), `the game has stood still for ${waited} ms`);
      });

for (const game of ['consulto', 'nokosu'])
  for (const out of [false, true])
    test(`promise 6: ${game}, the guest keeps its honest host${out ? ', altered device out' : ''}`, async () => {
      const { table, host, guest, mute, x, start } = await scene(1, game, { out });
      await table.world.run(35_000 - (table.world.now - start));
      if (screen(guest)?.ways.some(({ id }) => id === 'go-on')) guest.session.goOn();
      // The altered device does not back the host against that.
      mute.add(host);
      let wasReplaced = false;
      await table.world.run(20_000, () => void (wasReplaced ||= !!host.view.state.seats[0].level));
      assert.ok(hearEachOther([host, guest]));
      assert.deepEqual(table.errors, []);
      const marks = host.view.state.marks.map(({ kind, device, against }) => ({ kind, device, against }));
      assert.ok(!wasReplaced, 'the honest host has lost its seat to a bot');
      assert.ok(marks.every(({ device, against }) => [device, ...against].includes(x)));
    });
