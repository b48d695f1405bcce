import assert from 'node:assert/strict';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { test } from 'node:test';
import { CLI, serve } from '../e2e/server.js';

test('--port 0 takes another port where the first one picked is busy for UDP', async (t) => {
  // A port that a server has just had is free for both.
  const first = await serve();
  await first.stop();
  const socket = createSocket('udp4').bind(first.port, '127.0.0.1');
  t.after(() => socket.close());
  await once(socket, 'listening');
  const pickItFirst = `
    import { Server } from 'node:net';
    const { listen } = Server.prototype;
    Server.prototype.listen = function (_, host) {
      Server.prototype.listen = listen;
      return this.listen(${first.port}, host);
    };`;
  const preload = `data:text/javascript,${encodeURIComponent(pickItFirst)}`;
  const server = await serve({
    command: [process.execPath, '--import', preload, CLI, 'serve', '--host', '127.0.0.1', '--port', '0'],
  });
  t.after(server.stop);
  assert.notEqual(server.port, first.port);
  assert.equal((await fetch(server.url)).status, 200);
});
