// A signature for a bot, given while its player slept, that a host keeps until long after.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { weight } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { seatOf } from './card-table.js';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

test('two of four cannot use a signature for a bot a minute after its player is back', async () => {
  const table = new SimTable(2, 4);
  new Referee(table);
  const [host, ally] = table.devices;
  const cheaters = [host, ally].map((device) => new Cheater(table, device));
  await table.start('nokosu', { timer: 15 }, 4, 6000);
  const [victim, other] = table.honest;
  await table.until(() => host.view.state.play.matches('trick') && due(host.view.state).devices[0] === victim.view.me);
  for (const device of table.devices) device.idle = true;
  const device = victim.view.me;
  let holds = false;
  const isCall = (m) => m.entry?.type === 'rule' && m.entry.by === ally.view.me;
  // Both say that they miss nobody and want this host, and neither votes.
  for (const each of cheaters) {
    each.outgoing.add((m) => (m.t === 'status' ? { ...m, misses: [], choice: host.key } : m));
    each.incoming.add((m) => (m.t === 'status' ? { ...m, misses: [], choice: host.key } : m.t !== 'canvass' && m));
  }
  cheaters[1].incoming.add((m) => m.t !== 'plea' && m);
  cheaters[0].incoming.add((m) => !(isCall(m) || (holds && m.entry)) && m);
  cheaters[1].outgoing.add((m) => !isCall(m) && m);
  victim.node.frozenUntil = table.world.now + 22_000;
  await table.until(() => motionOn(host.view.state, 'replace', device)?.signers.includes(other.view.me), 22_000);
  // The host logs nothing more, and goes on saying that it hosts.
  holds = true;
  await table.until(() => hearEachOther([victim, other]) && table.world.now > victim.node.frozenUntil + 2000);
  await table.world.run(60_000);
  const log = await cheaters[0].fork();
  assert.ok(other.view.present.includes(device) && weight(other.view.state, device), `setup ${table.describe()}`);
  const body = { type: 'rule', ruling: 'replace', device };
  await log.add(body, true);
  const second = await cheaters[1].fork();
  if (weight(log.state, device)) assert.ok(await log.push(await second.sign(body)));
  assert.ok(!weight(log.state, device), 'setup');
  for (const each of cheaters) each.relent();
  await log.adopt();
  await table.world.run(10_000);
  assert.deepEqual(table.errors, []);
  assert.equal(host.view.hands[seatOf(victim)], undefined);

  // The table is not stuck for that: the signer's player can still agree.
  for (const ask of holdupOf(other.view, true).ways[0].asks) other.session.ask(ask);
  await table.until(() => host.view.hands[seatOf(victim)], 5000);
});
