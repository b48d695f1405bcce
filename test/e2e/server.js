import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../../scripts/run.js';

export const CLI = join(ROOT, 'dist/lib/cli.js');

/** Starts `dicelink serve` on the loopback address, or whatever `command` starts, and reads its first URL. */
export async function serve({
  port = 0,
  command = [process.execPath, CLI, 'serve', '--host', '127.0.0.1', '--port', `${port}`],
  cwd,
} = {}) {
  const child = spawn(command[0], command.slice(1), { cwd, stdio: ['ignore', 'pipe', 'inherit'], detached: true });
  const exited = once(child, 'exit');
  let output = '';
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (data) => (output += data).includes('Ctrl-C') && resolve());
    exited.then(() => reject(new Error(`The server did not start:\n${output}`)));
  });
  const url = /http:\/\/\S+/.exec(output)[0];
  return {
    url,
    output,
    child,
    port: Number(new URL(url).port),
    async stop() {
      if (child.exitCode === null && !child.signalCode) process.kill(-child.pid, 'SIGINT');
      return (await exited)[0];
    },
  };
}

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.png': 'image/png',
};

/** A plain file server. `pages` maps a path to `{ body, headers }`, and `folder` is served under `prefix`, with its 404 page. */
export async function staticServer({ folder, prefix = '/', pages = {}, gzip = false, port = 0 }) {
  const packed = {};
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const body =
      pages[path]?.body ??
      (folder && path.startsWith(prefix) && (await readFile(join(folder, path.slice(prefix.length))).catch(() => {})));
    const excuse = !body && folder && (await readFile(join(folder, '404.html')).catch(() => {}));
    if (excuse) return response.writeHead(404, { 'content-type': TYPES['.html'] }).end(excuse);
    response.writeHead(body ? 200 : 404, {
      'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
      ...(gzip && { 'content-encoding': 'gzip' }),
      ...pages[path]?.headers,
    });
    response.end(gzip ? (packed[path] ??= gzipSync(body || '', { level: 9 })) : body || '');
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://localhost:${server.address().port}${prefix}`,
    pages,
    stop: () => (server.closeAllConnections(), server.close()),
  };
}
