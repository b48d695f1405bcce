// A cheater keeps a branch that an honest device once hosted and gave up, and shows it again in mid-game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { signRequest } from '../../src/log/entry.ts';
import { isPlaying } from '../../src/log/rulings.ts';
import { seatOf } from '../../src/log/state.ts';
import { settingsFor } from '../support/bot-player.js';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

async function playAsThree(table, host, guest, third) {
  table.boot(third);
  await table.until(() => third.view.state?.seats.length === 3);
  await table.world.run(10_000);
  host.session.ask({ type: 'start' });
  await table.until(() => [guest, third].every(({ view }) => view.state.rolls.length >= 15));
  for (const each of table.devices) each.idle = true;
  await table.world.run(6000);
}

async function assertGameGoesOn(table, ...honest) {
  await table.world.run(30_000);
  for (const { view } of honest) assert.ok(isPlaying(view.state) && seatOf(view.state, view.me) >= 0);
}

async function takeOver(seed, isShielded) {
  const table = new SimTable(seed, 3);
  const [bad, guest, third] = table.devices;
  const cheater = new Cheater(table, bad);
  table.boot(bad, { name: 'Pip', settings: settingsFor('consulto'), online: true });
  table.boot(guest);
  await table.until(() => guest.view.state?.seats.length === 2);
  await table.world.run(6000);
  const early = cheater.lines.length;
  // The host falls silent in the lobby, and its guest takes the way that its screen offers.
  const mute = () => false;
  cheater.outgoing.add(mute);
  await table.until(() => guest.view.mayGoOn);
  guest.session.goOn();
  await table.until(() => guest.view.role === 'hosting');
  cheater.outgoing.delete(mute);
  await table.until(() => bad.view.state.host === 1);
  bad.session.sit('Pip');
  await table.until(() => seatOf(bad.view.state, 0) >= 0);
  await table.world.run(2000);
  const kept = await cheater.fork();
  const keptLines = cheater.lines.slice(early);
  // With two devices, it can take the lobby back.
  const main = await cheater.fork(early);
  assert.ok(await main.elect({ without: [1], term: kept.state.term + 1 }));
  await main.adopt();
  await table.until(() => guest.view.state.host === 0);
  await table.world.run(3000);
  guest.session.sit('Tumble');
  await table.until(() => seatOf(guest.view.state, 1) >= 0);
  await playAsThree(table, bad, guest, third);

  const term = bad.view.state.term + 1;
  const forgery = isShielded ? kept : await cheater.fork(early);
  assert.ok(await forgery.elect({ without: [1], term }));
  if (isShielded)
    Object.assign(forgery, { from: early, entries: [...keptLines.map(({ entry }) => entry), ...forgery.entries] });
  await forgery.adopt();
  await assertGameGoesOn(table, guest, third);
}

test('a forced takeover is refused behind one that an honest guest made in the lobby', () => takeOver(1, true));
test('so is the same takeover alone', () => takeOver(1, false));

for (const seed of [1, 2])
  test(`an abandoned election cannot be revived, seed ${seed}`, async () => {
    const table = new SimTable(seed, 5);
    const [bad, guest, a, b, third] = table.devices;
    const [cheater] = [bad, a, b].map((device) => new Cheater(table, device));
    table.boot(bad, { name: 'Pip', settings: settingsFor('consulto'), online: true });
    for (const [index, device] of [guest, a, b].entries()) {
      table.boot(device);
      await table.until(() => device.view.state?.seats.length === index + 2);
    }
    await table.world.run(6000);
    const main = await cheater.fork();
    cheater.outgoing.add(() => false);
    await table.until(() => guest.view.role === 'hosting');
    cheater.outgoing.clear();
    await table.until(() => bad.view.state.host === 1);
    await table.world.run(1000);
    const kept = { lines: cheater.lines, seal: table.sealOn(bad.view.state.head) };
    const install = (device, rows) => {
      table.kill(device, true);
      device.store.rows = [{ from: 0, ...rows }];
      Object.assign(device.store.notes, { promise: 0, closedTerms: [], pending: undefined, own: undefined });
      table.boot(device);
    };
    // The cheater's two other keys sign for the old term again, which takes the guest back to it.
    await main.commit();
    for (const [by, device] of [
      [2, a],
      [3, b],
    ]) {
      const body = { type: 'commit', ...(await device.services.vault.commitChain()), by, at: main.state.length };
      assert.ok(await main.push(await signRequest(device.services.vault, body, main.state.head)));
    }
    const { seal } = await main.sealed();
    cheater.outgoing.clear();
    const deaf = (message, from) => !(from === guest && ['page', 'entries', 'canvass'].includes(message.t)) && message;
    for (const device of [bad, a, b])
      (device.cheater.incoming.add(deaf), install(device, { lines: main.branch.lines, seal }));
    await table.until(() => guest.view.state.term === 0);
    cheater.incoming.clear();
    await table.world.run(6000);
    // They leave the lobby for good.
    for (const [seat, device] of [
      [3, b],
      [2, a],
    ]) {
      bad.session.ask({ type: 'remove', seat });
      await table.until(() => guest.view.state.seats.length === seat);
      table.kill(device, true);
    }
    await playAsThree(table, bad, guest, third);
    install(bad, kept);
    await assertGameGoesOn(table, guest, third);
  });
