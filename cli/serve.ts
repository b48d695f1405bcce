// `dicelink serve`
import { renderANSI, renderUnicodeCompact } from 'uqr';
import { lanAddresses, urlHost } from './addresses.ts';
import { startServer, type ServerOptions } from './server.ts';
import { UsageError } from './terminal.ts';

function explain({ code, message }: NodeJS.ErrnoException, { port, host }: ServerOptions): string {
  if (code === 'EADDRINUSE')
    return `Port ${port} is busy. Stop the program that uses it, or try --port ${port < 65535 ? port + 1 : 8080}.`;
  if (code === 'EACCES') return `You may not use port ${port}. Try --port 8080.`;
  return ['EADDRNOTAVAIL', 'ENOTFOUND', 'EAI_AGAIN', 'EINVAL'].includes(code ?? '')
    ? `--host ${host} is not an address of this computer.`
    : message;
}

export async function serve(options: ServerOptions): Promise<undefined> {
  const server = await startServer(options).catch((error: NodeJS.ErrnoException) => {
    throw error instanceof UsageError ? error : new Error(explain(error, options));
  });
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      console.log('\nStopped. Games that have begun go on between the players.');
      // PeerServer's timers cannot be stopped from outside.
      void server.close().then(() => process.exit(0));
    });
  }

  const url = (host: string): string => `http://${urlHost(host)}:${server.port}/`;
  const lan = lanAddresses(server.host);
  const lines = lan.map(({ address, name }) => `  ${url(address)}  (${name})`);
  if (!server.host || !lan.length) lines.push(`  ${url(server.host ?? 'localhost')}  (this computer only)`);
  const best = url(lan[0]?.address ?? server.host ?? 'localhost');
  const code = process.stdout.isTTY ? renderANSI(best, { border: 2 }) : renderUnicodeCompact(best, { border: 2 });
  console.log(`Dicelink is ready. Open:\n${lines.join('\n')}\n\n${code}\n\nPress Ctrl-C to stop.`);
}
