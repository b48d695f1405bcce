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
import { ownSite } from './own-site.ts';
import { startStun } from './stun.ts';

export interface ServerOptions {
  port: number;
  host?: string;
  /** The folder of the built site. */
  site: string;
  /** An author's folder, whose files come before the site's. */
  ownSite?: string;
}

export interface RunningServer {
  port: number;
  /** Absent if it listens everywhere. */
  host?: string;
  close(): Promise<void>;
}

const refuse: ErrorRequestHandler = (error: { status?: number }, _request, response, _next) =>
  void response.sendStatus(error.status ?? 400);

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { port, host: asked, site } = options;
  const host =
    !asked || asked === '0.0.0.0' || asked === '::'
      ? undefined
      : asked === 'localhost'
        ? '127.0.0.1'
        : (await lookup(asked)).address;
  const lanAddress = (): string => urlHost(lanAddresses(host)[0]?.address ?? '');
  const own = options.ownSite === undefined ? [] : ownSite(options.ownSite, lanAddress);
  const app = express().disable('x-powered-by');
  const server = createServer({ headersTimeout: 10_000, requestTimeout: 20_000 }, app);
  server.maxConnections = BROKER_CLIENTS + 1000;
  const broker = createBroker(server);
  app.use('/tables', tableList());
  app.use('/peerjs', broker.app);
  app.use(...own, siteFiles(site, lanAddress));
  app.use(refuse);

  const listen = async (triesLeft: number): Promise<[number, { close(): void }]> => {
    await once(server.listen(port, asked === '0.0.0.0' ? asked : host), 'listening');
    const taken = (server.address() as AddressInfo).port;
    try {
      return [taken, await startStun(taken, host)];
    } catch (error) {
      server.close();
      if (!triesLeft) throw error;
      return listen(triesLeft - 1);
    }
  };
  // For port 0 the system picks one that is free for TCP, and may be busy for UDP.
  const [taken, stun] = await listen(port ? 0 : 20);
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
