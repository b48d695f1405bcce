import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { statusOf } from '../../machines/table/heartbeat.ts';
import { digest } from '../../src/fair/digest.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { decode, encode } from '../../src/net/wire.ts';
import { range } from '../../src/util/lists.ts';
import { SimTable } from './table.js';

test('a status that misses every seat, and a host without one, is no nonsense', () => {
  const devices = range(LIMITS.seats + 1).map((device) => ({ key: digest('key', device) }));
  const seats = range(LIMITS.seats).map((seat) => ({ device: seat + 1 }));
  const state = { term: 0, length: 9, head: digest('head'), host: 0, devices, seats };
  const status = statusOf({ state, reached: [], votedTerm: 0, duty: 'none' });
  assert.deepEqual(decode(encode(status)).misses, range(LIMITS.seats + 1));
});

test('a host that keeps changing its status does not keep a guest from tending its connections', async () => {
  const table = new SimTable(1, 3);
  const [host, guest] = table.devices;
  let mesh;
  table.inspect = ({ snapshot }, device) => device === guest && (mesh ??= snapshot?.context?.ports?.mesh);
  await table.start('consulto', {}, 3, 6000);
  for (const device of table.devices) device.idle = true;
  await table.world.run(2000);
  let status;
  host.rewrite = (message) => (message.t === 'status' ? void (status = message) : message);
  await table.until(() => status);
  const sweep = mock.method(mesh, 'sweep');
  for (const count of range(20)) {
    host.wires.get(guest)({ ...status, duty: count % 2 ? 'hosts' : 'none' });
    await table.world.run(250);
  }
  assert.equal(sweep.mock.callCount(), 5);
});
