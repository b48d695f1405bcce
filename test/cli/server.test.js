import assert from 'node:assert/strict';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { WebSocket } from 'ws';
import { bindingResponse } from '../../cli/stun.ts';
import { CLI, serve } from '../e2e/server.js';

// The transaction id of the sample messages in RFC 5769.
const BINDING_REQUEST = Buffer.from('000100002112a442b7e7a701bc34d686fa87dfae', 'hex');

let server;
let clients = 0;
before(async () => (server = await serve()));
after(() => server.stop());

async function brokerClient() {
  const id = `client${clients++}`;
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/peerjs/peerjs?key=peerjs&id=${id}&token=t`).on(
    'error',
    () => {},
  );
  assert.equal(JSON.parse((await once(socket, 'message'))[0]).type, 'OPEN');
  return Object.assign(socket, { id });
}

/** The status of a request that `fetch` would tidy up or refuse to send. */
async function rawStatus(line, port = server.port) {
  const socket = connect(port, '127.0.0.1');
  socket.write(`${line} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
  const [answer] = await once(socket, 'data');
  socket.destroy();
  return Number(`${answer}`.split(' ')[1]);
}

// Whatever a test has done, the site and the broker still work.
afterEach(async () => {
  assert.equal((await fetch(server.url)).status, 200);
  const [caller, callee] = [await brokerClient(), await brokerClient()];
  caller.send(JSON.stringify({ type: 'OFFER', dst: callee.id, payload: {} }));
  assert.equal(JSON.parse((await once(callee, 'message'))[0]).src, caller.id);
  for (const socket of [caller, callee]) socket.terminate();
});

test('files come compressed, with cache and security headers', async () => {
  const hashed = readdirSync('dist/site/embed').find((name) => name.startsWith('base-'));
  const [page, script, chunk] = await Promise.all(
    ['', 'embed/dicelink.js', `embed/${hashed}`].map(async (path) =>
      Object.fromEntries((await fetch(server.url + path)).headers),
    ),
  );
  assert.match(page['content-security-policy'], /default-src 'self'/);
  assert.deepEqual(
    [
      page['x-content-type-options'],
      page['content-encoding'],
      script['cache-control'],
      script['access-control-allow-origin'],
    ],
    ['nosniff', 'gzip', 'no-cache', '*'],
  );
  assert.match(chunk['cache-control'], /immutable/);
  assert.equal(
    (
      await fetch(`${server.url}embed/dicelink.js`, {
        headers: { 'if-none-match': script.etag, 'cache-control': 'max-age=0' },
      })
    ).status,
    304,
  );
});

test('no path leads outside the site, and a malformed one is refused', async () => {
  for (const path of [
    '/../../package.json',
    '/embed/%2e%2e/%2e%2e/lib/cli.js',
    '/..%5c..%5cpackage.json',
    '/%00',
    '/embed/',
  ])
    assert.equal(await rawStatus(`GET ${path}`), 404, path);
  for (const line of ['GET /%E0%A4%A', 'GET /peerjs/%/id', 'NONSENSE']) assert.equal(await rawStatus(line), 400, line);
  assert.equal(await rawStatus('POST /'), 405);
  assert.equal(await rawStatus('GET /peerjs/peerjs/peers'), 401);
});

test('a frame that is not JSON, or not a message, harms nobody', async () => {
  const socket = await brokerClient();
  for (const frame of ['{', 'null', '7', '{"type":"OFFER","dst":{}}', Buffer.from([255, 0])]) socket.send(frame);
  socket.close();
  await once(socket, 'close');
});

test('a 10 MB frame or a flood of frames ends only its own connection', async () => {
  for (const frames of [['x'.repeat(10_000_000)], Array(5000).fill('{"type":"HEARTBEAT"}')]) {
    const socket = await brokerClient();
    for (const frame of frames) socket.send(frame);
    await new Promise((resolve) => socket.on('close', resolve));
  }
});

test('a bad listing is refused', async () => {
  const put = async (body) =>
    (await fetch(`${server.url}tables/token`, { method: 'PUT', headers: { 'content-type': 'application/json' }, body }))
      .status;
  assert.deepEqual([await put('{'), await put('{}'), await put(`"${'x'.repeat(9000)}"`)], [400, 400, 413]);
});

test('a listing keeps no number or name that harms the list, and one client cannot fill it', async () => {
  const put = async (token, seats) => {
    const body = `{"name":"a\\u202eb","game":"any","invite":"code","seats":${seats}}`;
    const request = { method: 'PUT', headers: { 'content-type': 'application/json' }, body };
    return (await fetch(`${server.url}tables/${token}`, request)).status;
  };
  for (const seats of ['1e999', -1, 1.5]) assert.equal(await put('bad', seats), 400);
  const statuses = [];
  for (const token of 'abcdea') statuses.push(await put(token, 2));
  assert.deepEqual(statuses, [204, 204, 204, 204, 429, 204]);
  const listed = await (await fetch(`${server.url}tables`)).json();
  assert.deepEqual(
    listed.map(({ name }) => name),
    Array(4).fill('ab'),
  );
});

test("an invite whose # was escaped leads to this server's page, and to no other", async () => {
  const { headers } = await fetch(`${server.url}demo.html%23dicelink%3Dcode`, { redirect: 'manual' });
  assert.equal(headers.get('location'), '/demo.html#dicelink=code');
  assert.equal(await rawStatus('GET //elsewhere.example/%23dicelink=code'), 404);
});

test('stray UDP packets get no answer, and a binding request gets its address', async () => {
  const socket = createSocket('udp4');
  for (const packet of [Buffer.alloc(0), Buffer.alloc(1400, 7), BINDING_REQUEST.subarray(0, 19), BINDING_REQUEST])
    socket.send(packet, server.port, '127.0.0.1');
  const [answer] = await once(socket, 'message');
  assert.deepEqual(answer, bindingResponse(BINDING_REQUEST, '127.0.0.1', socket.address().port));
  socket.close();
});

test('addresses are masked as in the samples of RFC 5769', () => {
  const attribute = (address) => bindingResponse(BINDING_REQUEST, address, 32853).subarray(20).toString('hex');
  assert.equal(attribute('192.0.2.1'), '002000080001a147e112a643');
  assert.equal(attribute('2001:db8:1234:5678:11:2233:4455:6677'), '002000140002a1470113a9faa5d3f179bc25f4b5bed2b9d9');
});

test('--site serves a folder as it is now, before the own pages, and nothing hidden or outside it', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'dicelink-site-'));
  const site = join(folder, 'my site');
  mkdirSync(join(site, 'sub'), { recursive: true });
  const files = {
    '../secret.html': '',
    '.env': '',
    'index.html': '<p>Mine',
    'sub/index.html': '<TITLE>A</TITLE><p>$&',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(site, name), text);
  const own = await serve({
    command: [process.execPath, CLI, 'serve', '--site', site, '--host', '127.0.0.1', '--port', '0'],
  });
  t.after(() => (rmSync(folder, { recursive: true }), own.stop()));
  const text = async (path) => (await fetch(own.url + path)).text();
  assert.match(await text(''), /^<p>Mine<meta name="dicelink-server"/);
  assert.match(await text('sub'), /^<TITLE>A<\/TITLE><meta name="dicelink-server"[^>]+><p>\$&$/);
  writeFileSync(join(site, 'new.js'), 'fresh');
  assert.equal(await text('new.js'), 'fresh');
  assert.match(await text('embed/index.js'), /registerGame/);
  for (const path of ['/.env', '/../secret.html', '/%2e%2e/secret.html', '/sub/..%2f..%2fsecret.html', '/%00.html'])
    assert.equal(await rawStatus(`GET ${path}`, own.port), 404, path);
  assert.equal(await rawStatus('GET /%', own.port), 400);
});
