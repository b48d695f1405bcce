// One port for everything: the site, the broker and the list of tables over TCP, and STUN over UDP.
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import express, { type ErrorRequestHandler } from 'express';
import { lanAddresses, urlHost } from './addresses.ts';
import { BROKER_CLIENTS, createBroker } from './broker.ts';
import { siteFiles } from './files.ts';
import { tableList } from './listings.ts';
import { startStun } from './stun.ts';

export interface ServerOptions {
  port: number;
  host?: string;
  /** The folder of the built site. */
  site: string;
}

export interface RunningServer {
  port: number;
  /** Absent if it listens everywhere. */
  host?: string;
  close(): Promise<void>;
}

const refuse: ErrorRequestHandler = (error: { status?: number }, _request, response, _next) =>
  void response.sendStatus(error.status ?? 400);

export async function startServer({ port, host: asked, site }: ServerOptions): Promise<RunningServer> {
  const host =
    !asked || asked === '0.0.0.0' || asked === '::'
      ? undefined
      : asked === 'localhost'
        ? '127.0.0.1'
        : (await lookup(asked)).address;
  const app = express().disable('x-powered-by');
  const server = createServer({ headersTimeout: 10_000, requestTimeout: 20_000 }, app);
  server.maxConnections = BROKER_CLIENTS + 1000;
  const broker = createBroker(server);
  app.use('/tables', tableList());
  app.use('/peerjs', broker.app);
  app.use(siteFiles(site, () => urlHost(lanAddresses(host)[0]?.address ?? '')));
  app.use(refuse);

  await once(server.listen(port, asked === '0.0.0.0' ? asked : host), 'listening');
  const taken = (server.address() as AddressInfo).port;
  const stun = await startStun(taken, host).catch((error: unknown) => {
    server.close();
    throw error;
  });
  broker.start();
  return {
    port: taken,
    host,
    async close() {
      stun.close();
      broker.close();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
