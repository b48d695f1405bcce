// Walks every transition of the table's charts, with real sessions in the simulated world.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TABLE_CHARTS, labelOf, statesOf, transitionsOf } from '../../scripts/charts.js';
import { need } from '../../src/log/state.ts';
import { decode, encode } from '../../src/net/wire.ts';
import { memoryStore } from '../support/memory-store.js';
import { simulate } from './simulate.js';
import { SimTable } from './table.js';

const walked = new Set();

function inspect(event) {
  if (event.type === '@xstate.microstep') for (const transition of event._transitions) walked.add(transition);
}

async function started(game, count, { settings, seats, alter } = {}) {
  const table = Object.assign(new SimTable(1, count), { inspect, alter });
  await table.start(game, settings, seats);
  return table;
}

/** Passes what a device sends through its `rewrite`, which may return nothing to drop a message. */
function rewriting(services, device) {
  const { network } = services;
  const tapped = (connection) => {
    const { send } = connection;
    connection.send = (bytes) => {
      const message = device.rewrite ? device.rewrite(decode(bytes)) : decode(bytes);
      if (message) send(encode(message));
    };
    return connection;
  };
  services.network = (ids, events) =>
    network(ids, { ...events, connection: (each) => events.connection(tapped(each)) });
}

test('games with lost connections, partitions, freezes and restarts end with no divergence, stall or lost move', async () => {
  for (let seed = 0; seed < 12; seed++) await simulate(seed, inspect);
});

test('a guest with no host says so, and may go on without one that has gone', async () => {
  const table = await started('consulto', 2);
  const [host, guest] = table.devices;
  table.kill(host, false);
  await table.until(() => guest.session.view.mayGoOn);
  guest.session.goOn();
  await table.until(() => guest.session.view.role === 'hosting');
  table.kill(guest, false);
  const late = { index: 2, store: memoryStore() };
  table.boot(late);
  await table.until(() => late.session.view.trouble === 'no-host');
});

test('an election whose votes are lost is held again', async () => {
  const table = await started('consulto', 3, { alter: rewriting });
  const [host, ...guests] = table.devices;
  await table.world.run(5000);
  for (const guest of guests) guest.rewrite = (message) => message.t !== 'vote' && message;
  table.kill(host, false);
  await table.until(() => guests.every(({ store }) => store.notes.promise > 1));
  for (const guest of guests) guest.rewrite = undefined;
  await table.until(() => guests.every(({ session }) => session.view.state.term > 1));
});

test('the turn timer moves for a player, for that turn alone, and a bot whose worker fails tries again', async () => {
  let failures = 0;
  const alter = (services) => {
    const { think } = services;
    services.think = (view) => (failures++ ? think(view) : Promise.reject(new Error('No worker')));
  };
  const table = await started('consulto', 1, { settings: { timer: 15 }, seats: 2, alter });
  table.devices[0].idle = true;
  const filled = () => Object.keys(table.views[0].state.play.context.sheets[0]).length;
  await table.until(() => filled() === 1);
  const lapsed = table.world.now;
  await table.until(() => filled() === 2);
  assert.ok(table.world.now - lapsed > 15_000);
});

test('a witness that answers but keeps its link back is logged as away, and the roll is marked', async () => {
  const table = await started('consulto', 3, { alter: rewriting });
  table.devices[2].rewrite = (message) => message.t !== 'link' && message;
  await table.until(() => table.views[0].state.rolls.some(({ mark }) => mark === 'dropped'));
});

test('a source that sends no pages is passed over, and one that sends false ones is shunned for a while', async () => {
  const table = await started('consulto', 2, { alter: rewriting });
  const [host] = table.devices;
  const late = { index: 2, store: memoryStore() };
  const pulls = [];
  late.rewrite = (message) => (message.t === 'pull' && pulls.push(table.world.now), message);
  host.rewrite = (message) => message.t !== 'page' && message;
  table.boot(late);
  await table.until(() => pulls.length === 2);
  const foreign = (entry) => (entry.type === 'open' ? { ...entry, table: entry.key } : entry);
  host.rewrite = (message) => (message.t === 'page' ? { ...message, entries: message.entries.map(foreign) } : message);
  await table.until(() => pulls.length === 3);
  assert.ok(pulls[2] - pulls[1] >= 10_000);
  host.rewrite = undefined;
  await table.until(() => late.session.view.state);
});

test('a long log comes in several pages', async () => {
  const table = await started('consulto', 1, { seats: 5 });
  await table.until(() => table.views[0].state.length > 300);
  const late = { index: 1, store: memoryStore() };
  table.boot(late);
  await table.until(() => late.session.view.state?.length > 300);
});

test('a device stops when it is removed, when it catches a foul, and when its worker fails', async () => {
  const table = await started('consulto', 4, {
    alter: (services, device) => rewriting((device.services = services), device),
  });
  const [host, ...guests] = table.devices;
  const ending = ({ session }) => session.view.ending?.kind;
  host.rewrite = (message) => message.t !== 'bye' && message;
  host.session.ask({
    type: 'remove',
    seat: host.session.view.state.seats.findIndex(({ device }) => device === guests[0].session.view.me),
  });
  await table.until(() => ending(guests[0]) === 'dismissed');

  guests[1].services.vault.sign = () => Promise.reject(new Error('No worker'));
  guests[1].session.sit('Kit');
  await table.until(() => ending(guests[1]) === 'crashed');

  host.rewrite = (message) => (message.t === 'entries' ? { ...message, seal: 'A'.repeat(86) } : message);
  await table.until(() => ending(guests[2]) === 'foul' && !guests[2].session.view.online);
});

test('a host that is cut off has its last move made again', async () => {
  const table = await started('consulto', 3);
  const [host] = table.devices;
  host.idle = true;
  const state = () => host.session.view.state;
  await table.until(() => need(state()).seat === 0 && !need(state()).automatic);
  await table.world.run(6000);
  table.world.groups.set(host, 'alone');
  host.session.ask({ type: 'move', seat: 0, move: { type: 'ROLL', keep: [] } });
  await table.until(() => table.views[1].state.term > 0);
  table.world.groups.clear();
  await table.until(() => state().rolls.at(-1).mark === 'again');
});

test('those tests have taken every transition', () => {
  const all = TABLE_CHARTS.flatMap(({ root }) => statesOf(root)).flatMap(transitionsOf);
  assert.ok(all.length > 50);
  assert.deepEqual(
    all.filter((transition) => !walked.has(transition)).map((each) => `${each.source.id}: ${labelOf(each)}`),
    [],
  );
});
