// A host whose chain has run out keeps the next one back, first as host and then as guest.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { CHAIN_LENGTH } from '../../src/fair/dice.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

for (const seed of [3, 4])
  test(`a host that keeps its next chain back across a change of host is named within 30 s: seed ${seed}`, async () => {
    const table = new SimTable(seed, 4);
    const { world } = table;
    world.delay = 30;
    const [host, ...guests] = table.devices;
    const cheater = new Cheater(table, host);
    const sleep = (ms) => new Promise((resolve) => world.at(world.now + ms, resolve));
    // Players roll again where they may. It works where the turn after the last link is a guest’s, with a roll left.
    const think = table.think.bind(table);
    table.think = (view, hasty) =>
      view.context.rollsLeft && host.view.state.rollCount >= CHAIN_LENGTH - 1
        ? { type: 'ROLL', keep: [] }
        : think(view, hasty);
    await table.start('consulto', {}, 4, 9000);
    await table.until(() => host.view.state.rollCount === CHAIN_LENGTH - 1, 600_000);
    await world.run(100);
    const [held, released, votes] = [new Set(), new Set(), []];
    cheater.incoming.add((message, from) => {
      if (message.t === 'vote') return void votes.push({ by: from.view.me, sig: message.sig });
      if (message.t !== 'link' || released.has(message.link)) return message;
      if (!held.has(message.link))
        cheater.after(7500, () => (released.add(message.link), from.wires.get(host)(message)));
      held.add(message.link);
      return false;
    });
    // Its own machines make no request meanwhile, so the test signs what it needs.
    const { vault } = host.services;
    const { commitChain } = vault;
    let gate;
    vault.commitChain = async () => (await (gate ??= sleep(26_500)), commitChain());
    await table.until(() => guests.every(({ view }) => view.state.rollCount === CHAIN_LENGTH));
    cheater.after(17_000, async () => {
      const { term, length, head } = host.view.state;
      cheater.send({ t: 'canvass', term: term + 1, tip: { term, length, head } });
      await sleep(200);
      const entry = await (await cheater.fork()).sign({ type: 'door', locked: false });
      guests[0].wires.get(host)({ t: 'request', entry });
      await sleep(2000);
      const log = await cheater.fork(length);
      assert.ok(await log.elect({ votes }), 'setup');
      await log.publish(guests, 1100);
    });
    const since = world.now;
    const named = guests.map(() => undefined);
    const steps = [[0, guests[0].view.state.step]];
    const look = (view, at) => {
      const now = Math.round(world.now - since);
      if (!at && view.state.step !== steps.at(-1)[1]) steps.push([now, view.state.step]);
      if (holdupOf(view, true)?.devices.includes(0)) named[at] = [named[at]?.[0] ?? now, now];
    };
    const referee = new Referee(table);
    referee.sees = (device, view) => guests.includes(device) && look(view, guests.indexOf(device));
    await world.run(
      60_000,
      () => (guests.forEach(({ view }, at) => look(view, at)), guests[0].view.state.rollCount > CHAIN_LENGTH),
    );
    const waited = Math.max(...steps.slice(1).map(([now], at) => now - steps[at][0]));
    assert.ok(waited <= 30_000 || named.every((times) => times?.[0] <= 30_000), 'a guest names nobody');
  });
