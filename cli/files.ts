// The site's files, read once at the start. A request only ever looks up a name, so no path can lead elsewhere.
import { createHash } from 'node:crypto';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { RequestHandler } from 'express';
import { SERVER_META } from '../src/net/lan.ts';

interface File {
  body: Buffer;
  gzipped?: Buffer;
  tag: string;
}

const policy = (connect: string, ancestors: string): string =>
  `default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; worker-src 'self' blob:; connect-src ${connect} ws: wss:; object-src 'none'; base-uri 'none'; form-action 'none'${ancestors}`;
const POLICY = policy("'self'", "; frame-ancestors 'self'");
/** Any page may frame this one, and its replay may come from anywhere. */
const FRAME = { path: '/embed/frame.html', policy: policy('http: https:', '') };
/** The build puts a hash of the content in these names. */
const HASHED = /-[\w-]{8}\.\w+$/;

const ESCAPED_INVITE = /^(.*?)%(?:25)*23dicelink(?:=|%(?:25)*3D)(.*)/i;

const toFile = (body: Buffer, compress: boolean): File => ({
  body,
  gzipped: compress ? gzipSync(body, { level: 9 }) : undefined,
  tag: `W/"${createHash('sha256').update(body).digest('base64url').slice(0, 16)}"`,
});

/** The tag tells a page's tables to use this server's broker. It follows the title, or else ends the page. */
export const withServerTag = (page: string, address: string): string =>
  page.replace(/<\/title>|$/i, `$&<meta name="${SERVER_META}" content="${address}">`);

/** `lanAddress` is asked for each page, since a laptop may change networks. */
export function siteFiles(folder: string, lanAddress: () => string): RequestHandler {
  const names = (readdirSync(folder, { recursive: true }) as string[]).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  const files = new Map(
    names.map((name) => [
      `/${name.split(sep).join('/')}`,
      toFile(readFileSync(join(folder, name)), extname(name) !== '.png'),
    ]),
  );

  return (request, response) => {
    response.set({
      'X-Content-Type-Options': 'nosniff',
      'Referrer-Policy': 'no-referrer',
      'Content-Security-Policy': request.path === FRAME.path ? FRAME.policy : POLICY,
    });
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return void response.set('Allow', 'GET, HEAD').sendStatus(405);
    // Some mail and chat apps escape an invite's "#".
    const [, page, code] = ESCAPED_INVITE.exec(request.path) ?? [];
    if (code && (page === '/' || files.has(page))) return response.redirect(`${page}#dicelink=${code}`);
    const path = request.path === '/' ? '/index.html' : decodeURIComponent(request.path);
    let file = files.get(path);
    if (!file) return void response.sendStatus(404);
    if (path.endsWith('.html')) file = toFile(Buffer.from(withServerTag(file.body.toString(), lanAddress())), true);
    // Posts on other origins load the embed as modules, which needs CORS.
    else response.set('Access-Control-Allow-Origin', '*');

    response
      .type(extname(path))
      .vary('Accept-Encoding')
      .set({ ETag: file.tag, 'Cache-Control': HASHED.test(path) ? 'public, max-age=31536000, immutable' : 'no-cache' });
    const gzipped = request.headers['accept-encoding'] && request.acceptsEncodings('gzip') && file.gzipped;
    if (gzipped) response.set('Content-Encoding', 'gzip');
    response.send(gzipped || file.body);
  };
}
