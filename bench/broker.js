// A crowd at the LAN server's broker.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { serve } from '../test/e2e/server.js';
import { number, repeat } from './report.js';

const CLIENTS = 2000;

export async function* broker() {
  const server = await serve();
  const memory = () => `${number(Number(execFileSync('ps', ['-o', 'rss=', '-p', `${server.child.pid}`])) / 1024)} MiB`;
  const idle = memory();
  const sockets = await repeat(CLIENTS, async (index) => {
    const socket = new WebSocket(`ws://127.0.0.1:${server.port}/peerjs/peerjs?key=peerjs&id=client${index}&token=t`);
    await once(socket, 'message');
    return socket;
  });
  const heard = sockets.map((socket) => once(socket, 'message', { signal: AbortSignal.timeout(10_000) }));
  sockets.forEach((socket, index) =>
    socket.send(
      JSON.stringify({ type: 'OFFER', dst: `client${(index + 1) % CLIENTS}`, payload: { sdp: 'x'.repeat(500) } }),
    ),
  );
  const reached = (await Promise.allSettled(heard)).filter(({ status }) => status === 'fulfilled').length;
  yield {
    what: 'broker clients that each pass on an offer',
    ours: number(reached),
    target: number(CLIENTS),
    holds: reached === CLIENTS,
  };
  yield { what: "the server's resident memory, idle; with them", ours: `${idle}; ${memory()}` };
  await server.stop();
}
