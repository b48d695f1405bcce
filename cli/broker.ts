// PeerServer, with the limits that it lacks.
import type { Server } from 'node:http';
import express, { type Express } from 'express';
import { ExpressPeerServer } from 'peer';
import { WebSocketServer, type WebSocket } from 'ws';
import { allowance } from '../src/net/allowance.ts';

export const BROKER_CLIENTS = 4000;
/** An offer is about 1 kB. */
const FRAME_BYTES = 16 * 1024;
/** Calling a full table takes about 150 frames. PeerServer queues frames for absent ids, so this bounds its memory. */
const FRAMES_PER_SECOND = 100;
const FRAME_BURST = 600;
const UNREAD_BYTES = 1024 * 1024;
/** PeerJS appends "peerjs" to the path that it is given, and people give it either `/` or `/peerjs`. */
const SOCKET_PATH = /^(\/peerjs){1,2}\?/;

function limit(socket: WebSocket): void {
  const allows = allowance(FRAMES_PER_SECOND, FRAME_BURST);
  socket.on('message', () => {
    if (!allows(performance.now()) || socket.bufferedAmount > UNREAD_BYTES) socket.terminate();
  });
}

/** `start` sets timers that never stop, so it waits until the port is won. */
export function createBroker(server: Server): { app: Express; start(): void; close(): void } {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: FRAME_BYTES });
  const app = express().disable('x-powered-by');
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => {});
    if (!SOCKET_PATH.test(request.url ?? ''))
      return void socket.end('HTTP/1.1 404 Not Found\r\n\r\n', () => socket.destroy());
    sockets.handleUpgrade(request, socket, head, (client) => {
      limit(client);
      sockets.emit('connection', client, request);
    });
  });
  return {
    app,
    start() {
      const peers = ExpressPeerServer(server, {
        concurrent_limit: BROKER_CLIENTS,
        createWebSocketServer: () => sockets,
      });
      // A frame that is not JSON, or too large, costs only its sender.
      peers.on('error', () => {});
      app.use(peers.disable('x-powered-by'));
    },
    close: () => sockets.clients.forEach((client) => client.terminate()),
  };
}
