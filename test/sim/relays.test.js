// Devices that cannot reach each other, and the third that carries their traffic.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toText } from '../../src/fair/digest.ts';
import { encode } from '../../src/net/wire.ts';
import { range } from '../../src/util/lists.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

const allHear = ({ honest }) => honest.every(({ view }) => view.present.length === view.state.devices.length);
const complaints = ({ views }) => views.flatMap(({ notices }) => notices);

function tableOf(count, ...cuts) {
  const table = Object.assign(new SimTable(1, count), { games: SHORT_GAMES });
  table.world.cuts = cuts.map((pair) => pair.map((index) => table.devices[index]));
  return table;
}

for (const game of ['consulto', 'nokosu'])
  test(`a guest that cannot reach the host enters through another, and ${game} ends with no mark`, async () => {
    const table = tableOf(3, [0, 2]);
    const referee = new Referee(table);
    await table.start(game, {}, undefined, 3000);
    assert.ok(await table.finish(), table.describe());
    const { marks, term, games } = table.views[2].state;
    assert.deepEqual([marks, term, complaints(table)], [[], 0, []]);
    assert.ok(games[0].seats.every(({ witnessed }) => witnessed === games[0].rolls));
    await referee.readsRecordOf(table.devices[2]);
  });

test('a direct channel takes over from a carrier once there is one', async () => {
  const table = tableOf(3, [0, 2]);
  await table.start('consulto');
  for (const device of table.devices) device.idle = true;
  let carried = 0;
  table.devices[1].overhear = (message) => ((carried += message.t === 'relay'), message);
  await table.world.run(5000);
  assert.ok(carried > 0);
  table.world.cuts = [];
  await table.world.run(40_000);
  carried = 0;
  await table.world.run(5000);
  assert.deepEqual([carried, allHear(table)], [0, true]);
});

test('a carrier that forges gets nobody blamed and no word through, and another takes its place', async () => {
  const table = tableOf(4, [0, 3]);
  await table.start('consulto', {}, undefined, 3000);
  for (const device of table.devices) device.idle = true;
  await table.until(() => allHear(table));
  let carrier;
  for (const device of table.devices)
    device.overhear = (message) => (message.t === 'relay' && message.frame.data && (carrier = device), message);
  await table.until(() => carrier);
  const lies = [{ t: 'chat', text: 'forged' }, { t: 'bye', why: 'removed' }, { t: 'junk' }];
  let forged = 0;
  new Cheater(table, carrier).outgoing.add((message) =>
    message.frame?.sig
      ? { ...message, frame: { ...message.frame, data: toText(encode(lies[forged++ % 3])) } }
      : message,
  );
  await table.world.run(20_000);
  assert.ok(forged > 0);
  assert.ok(allHear(table), table.describe());
  assert.deepEqual([complaints(table), table.views.flatMap(({ chat }) => chat)], [[], []]);
});

test('watchers cannot make a carrier flood a player', async () => {
  const table = tableOf(3);
  const [, carrier, victim] = table.devices;
  await table.start('consulto');
  for (const device of table.devices) device.idle = true;
  const watchers = range(4).map(() => new Cheater(table, table.addWatcher()));
  await table.until(() => watchers.every(({ device }) => device.wires.has(carrier)));
  let passed = 0;
  victim.overhear = (message) => ((passed += message.t === 'relayed'), message);
  const junk = { t: 'relay', key: victim.key, frame: { id: victim.key, nonce: victim.key } };
  for (const _ of range(40)) {
    for (const watcher of watchers) for (const _ of range(30)) watcher.send(junk, [carrier]);
    await table.world.run(100);
  }
  assert.ok(passed > 0);
  assert.deepEqual([complaints(table), allHear({ honest: [victim] }) || victim.view.present], [[], true]);
});

test("the host's new broker reaches the guests and outlasts a reload; a guest's reaches nobody", async () => {
  const table = tableOf(3);
  const [host, guest, other] = table.devices;
  await table.start('consulto');
  guest.session.move(['https://guest.example/']);
  host.session.move(['https://host.example/']);
  await table.world.run(1000);
  table.kill(host, true);
  table.kill(other, true);
  table.boot(other);
  await table.until(() => other.view.state);
  assert.deepEqual(other.view.invite.spares, ['https://host.example/']);
});

test('a host cannot make its guests drop each other with a broker whose address grows when it is read', async () => {
  const table = tableOf(3);
  const [host, ...guests] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('consulto');
  cheater.send({ t: 'brokers', spares: [`https://broker.example/${'é'.repeat(100)}`] });
  await table.world.run(1000);
  table.kill(guests[0], true);
  table.boot(guests[0]);
  await table.world.run(5000);
  assert.deepEqual([complaints(table), allHear(table)], [[], true]);
});
