// A player that sends requests but no status is "gone" on every screen, and yet takes its seat back each time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { signRequest } from '../../src/log/entry.ts';
import { weight } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

for (const [seed, count, game, hides] of [
  [3, 3, 'consulto', true],
  [3, 3, 'nokosu', true],
  [3, 3, 'consulto', false],
])
  test(`the ways on offer get past a player that ${hides ? 'sends no status' : 'is heard'}: ${game}, ${count} devices`, async () => {
    const table = new SimTable(seed, count);
    table.alter = (services) => (services.pace = () => 700);
    const [host, cheat] = table.devices;
    const cheater = new Cheater(table, cheat);
    await table.start(game);
    const me = cheat.view.me;
    cheat.idle = true;
    const isTurn = (wanted) => wanted?.kind === 'move' && !wanted.automatic && wanted.devices[0] === me;
    await table.until(() => isTurn(due(host.view.state)));
    let back;
    cheater.outgoing.add(
      (message) => (['hello', 'pull'].includes(message.t) || (!hides && message.t === 'status')) && message,
    );
    if (hides) {
      // The others forget its last status 20 s after its connections have closed.
      table.kill(cheat, true);
      await table.world.run(23_000);
      table.boot(cheat);
    }
    const poll = async () => {
      cheater.after(300, poll);
      const { state } = cheat.view;
      if (!state) return;
      const { last } = state.devices[me];
      if (back?.last !== last)
        back = {
          last,
          entry: await signRequest(cheater.vault, { type: 'back', by: me, at: state.length }, state.head),
        };
      if (!weight(state, me)) cheater.send({ t: 'request', entry: back.entry }, [host]);
      for (const other of table.honest) cheater.send({ t: 'gesture', step: 0, marked: [] }, [other]);
    };
    cheater.after(1, poll);
    table.takesWays = true;
    const { step } = host.view.state;
    const offered = new Set();
    const moved = await table.world.run(300_000, () => {
      for (const { view } of table.honest) for (const { id } of holdupOf(view, true)?.ways ?? []) offered.add(id);
      return host.view.state.step > step;
    });
    const taps = table.story.filter((line) => line.includes('takes the way')).length;
    assert.deepEqual(table.errors, []);
    assert.ok(moved, `Promise 7: no move in 5 minutes, though the others took ${taps} ways (${[...offered]})`);
  });
