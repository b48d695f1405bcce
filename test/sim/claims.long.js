// A witness leaves while it owes a link, and answers each signature for dropping it with a claim to its old seat.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEVICE_PATIENCE } from '../../machines/table/debts.ts';
import { due } from '../../src/log/due.ts';
import { signRequest } from '../../src/log/entry.ts';
import { seatOf } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

for (const [seed, count, delay] of [
  [1, 3, 10],
  [3, 3, 100],
])
  test(`claims do not put a drop off: seed ${seed}, ${count} devices, delay ${delay}`, async () => {
    const table = new SimTable(seed, count);
    table.world.delay = delay;
    const [host, cheat] = table.devices;
    const cheater = new Cheater(table, cheat);
    await table.start('consulto', {}, count, 6000);
    await table.until(() => host.view.state.play.matches({ roll: 'ready' }) && due(host.view.state).seat === 0);
    cheater.outgoing.add((m) => m.t !== 'link' && m);
    cheater.incoming.add((m) => m.t !== 'link' && m);
    await table.until(() => host.store.rows.at(-1).lines.at(-1).entry.link);
    await table.world.run(300);
    const [began, { rollCount }, me] = [table.world.now, host.view.state, cheat.view.me];
    const seat = seatOf(host.view.state, me);
    cheat.session.ask({ type: 'remove', seat });
    let [head, claims] = ['', 0];
    const poll = async () => {
      cheater.after(2, poll);
      const { state } = host.view;
      if (state.head === head || !state.motions.some(({ ruling }) => ruling === 'drop')) return;
      head = state.head;
      claims++;
      const claim = { type: 'claim', key: cheat.key, name: 'X', seat, at: state.length };
      cheater.send({ t: 'request', entry: await signRequest(cheater.vault, claim, head) }, [host]);
    };
    cheater.after(13_000, poll);
    await table.world.run(120_000, () => host.view.state.rollCount > rollCount);
    assert.ok(claims > 0, 'setup');
    assert.ok(table.world.now - began < DEVICE_PATIENCE + 2000);
  });
