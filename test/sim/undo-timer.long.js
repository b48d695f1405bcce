// An undo that is asked for, and comes to nothing, while the next player's turn timer runs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

for (const timer of [30, 60])
  test(`an undo and a leave just before a timer of ${timer} s ends cost the next player no seat`, async () => {
    const table = new SimTable(2, 4);
    await table.start('consulto', { timer }, 4, 6000);
    const [host] = table.devices;
    const [leaver, next] = [1, 2].map((seat) =>
      table.devices.find(({ view }) => view.me === host.view.state.seats[seat].device),
    );
    const cheater = new Cheater(table, leaver);
    await table.until(() => due(host.view.state)?.seat === 1 && host.view.state.play.matches('roll'));
    next.idle = true;
    await table.until(() => next.view.state.undo?.device === leaver.view.me);
    await table.world.run(timer * 1000 - 3000);
    const { turnEnds } = next.view;

    const log = await cheater.fork();
    for (const body of [{ type: 'undo' }, { type: 'remove', seat: 1 }]) assert.ok(await log.add(body), 'setup');
    for (const entry of log.entries) cheater.send({ t: 'request', entry }, [host]);
    await table.world.run(2000);
    assert.equal(next.view.turnEnds, turnEnds);
    assert.ok(!(await table.world.run(timer * 1000, () => next.view.state.seats[2].level)), 'a bot has the seat');
  });
