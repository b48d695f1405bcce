// A guest keeps its shuffle of the next deck back until another player has gone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { Cheater } from '../../testing/cheater.ts';
import { inMidTrick, standIn, vanish } from './card-table.js';
import { SimTable } from './table.js';

for (const holds of [false, true])
  test(`any mark names a guest that ${holds ? 'holds its shuffle back' : 'shuffles (control)'}`, async () => {
    const table = new SimTable(5, 3);
    await table.start('nokosu', { rounds: 2 }, 3, 6000);
    const [host] = table.devices;
    const [leaver, guest] = [1, 2].map((seat) =>
      table.devices.find(({ view }) => view.me === host.view.state.seats[seat].device),
    );
    const cheater = new Cheater(table, guest);
    const first = (host.view.state.deck ?? host.view.state.nextDeck).number;
    const { makeStep } = cheater.vault;
    let isHolding = holds;
    cheater.vault.makeStep = async (deck, me, task) =>
      isHolding && task.type === 'shuffle' && deck.number > first ? undefined : makeStep(deck, me, task);
    await inMidTrick(table);
    for (const each of table.devices) each.idle = true;
    await table.world.run(5000);
    assert.ok(table.honest.every(({ view }) => !holdupOf(view, true)?.devices.includes(guest.view.me)));
    vanish(table, leaver);
    isHolding = false;
    await table.world.run(8000);
    await standIn(table, [host, guest], leaver);
    for (const each of table.devices) each.idle = false;
    assert.ok(await table.finish());
    const marks = host.view.state.marks.map(({ kind, device, against }) => ({ kind, device, against }));
    assert.equal(marks.length, Number(holds));
    assert.ok(
      marks.every(({ device, against }) => [device, ...against].includes(guest.view.me)),
      'Promise 6',
    );
  });
