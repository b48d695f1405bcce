// A player whose seat a bot plays still has a vote on who hosts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { weight } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

/** The last of three has been away, and the others have agreed on a bot for it. */
async function withStandIn(altered) {
  const table = new SimTable(1, 3);
  const [host, other, absent] = table.devices;
  const cheater = new Cheater(table, table.devices[altered]);
  new Referee(table);
  await table.start('consulto', {}, 3, 6000);
  for (const each of table.devices) each.idle = true;
  await table.world.run(3000);
  const device = absent.view.me;
  table.kill(absent, true);
  await table.world.run(6000);
  for (const { session } of [host, other]) session.ask({ type: 'rule', ruling: 'replace', device });
  await table.until(() => !weight(other.view.state, device));
  return { table, cheater, host, other, absent, device };
}

test('a host that ignores a returning player is replaced, and nothing is marked', async () => {
  const { table, cheater, other, absent, device } = await withStandIn(0);
  cheater.incoming.add((message) => message.entry?.by !== device && message);
  cheater.outgoing.add((message) => message.t !== 'vote' && message);
  table.boot(absent);
  await table.until(() => weight(other.view.state, device), 20_000);
  assert.equal(other.view.role, 'hosting');
  assert.deepEqual(other.view.state.marks, []);
});

test('it cannot force a bot on the one player that is left either', async () => {
  const { table, cheater, other, absent, device } = await withStandIn(0);
  cheater.incoming.add((message) => message.entry?.by !== device && message);
  table.boot(absent);
  await table.until(() => absent.view.present.length === 3 && other.view.present.length === 3);
  const log = await cheater.fork();
  assert.ok(await log.add({ type: 'rule', ruling: 'replace', device: other.view.me, force: true }));
  await log.publish(undefined, 30_000);
  assert.ok(!(await table.world.run(30_000, () => !weight(other.view.state, other.view.me))));
});

test('where the host tells each of the two another history, they settle on the longer', async () => {
  const { table, cheater, other, absent, device } = await withStandIn(0);
  cheater.incoming.add((message) => message.entry?.by !== device && message);
  table.boot(absent);
  await table.until(() => absent.view.present.length === 3 && absent.view.state.head === other.view.state.head);
  const [short, long] = [await cheater.fork(), await cheater.fork()];
  for (const log of [short, long, long]) await log.commit();
  cheater.outgoing.add(() => false);
  await short.publish([other]);
  await long.publish([absent]);
  await table.until(() => absent.view.state.head === long.state.head && other.view.state.head === short.state.head);
  await table.until(() => weight(other.view.state, device), 20_000);
});

test('a stand-in that promises its vote and keeps it does not close the way on', async () => {
  const { table, cheater, host, other, absent } = await withStandIn(2);
  cheater.outgoing.add((message) => message.t !== 'vote' && !message.entry && message);
  table.boot(absent);
  await table.until(() => other.view.present.includes(absent.view.me));
  table.kill(host, false);
  await table.until(() => other.view.mayGoOn, 30_000);
  other.session.goOn();
  await table.until(() => other.view.role === 'hosting', 10_000);
});

test('a guest that has just reloaded waits to hear one whose seat a bot plays, before it takes a forced act', async () => {
  const { table, cheater, other, absent, device } = await withStandIn(0);
  cheater.incoming.add((message) => message.entry?.by !== device && message);
  cheater.outgoing.add((message) => !('frame' in message) && message);
  table.boot(absent);
  await table.until(() => absent.view.present.length === 3);
  const log = await cheater.fork();
  assert.ok(await log.add({ type: 'rule', ruling: 'remove', device, force: true }));
  table.kill(other, true);
  table.boot(other);
  const until = table.world.now + 2500;
  other.overhear = (message, from) => (from !== absent || message.t !== 'status' || table.world.now > until) && message;
  await table.until(() => other.view.role === 'following');
  assert.ok(!other.view.present.includes(device), 'setup');
  await log.publish([other, absent], 60_000);
  assert.ok(!(await table.world.run(40_000, () => other.view.state.devices[device].removed)));
});
