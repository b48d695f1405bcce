// A post on another origin than the server's.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/run.js';
import { test as base } from './fixtures.js';
import { staticServer } from './server.js';

export const fixture = (name) => readFileSync(join(ROOT, `test/fixtures/${name}.json`));
const RUDE_CSS = `* { color: red !important; font: italic 30px/3 serif !important; letter-spacing: 5px !important; text-transform: uppercase !important; text-align: right !important; }
  div, p, button, svg, input { display: none !important; } body { margin: 0; }`;

export const test = base.extend({
  blog: async ({ afterwards }, use) => {
    const blog = await staticServer({
      pages: {
        '/rude.css': { body: RUDE_CSS, headers: { 'content-type': 'text/css' } },
        '/game.json': { body: fixture('nokosu-v1'), headers: { 'access-control-allow-origin': '*' } },
      },
    });
    afterwards(blog.stop);
    await use(blog);
  },

  /** Puts a page there as it is written. `SCRIPT` is the script tag, and `SERVER` and `BROKER` are addresses. */
  plainPost: async ({ server, blog }, use) => {
    await use((markup) => {
      const written = markup
        .replace('SCRIPT', '<script src="SERVERembed/dicelink.js"></script>')
        .replaceAll('BROKER', 'SERVERpeerjs')
        .replaceAll('SERVER', server.url);
      blog.pages['/post.html'] = { body: `<!doctype html><html lang="en"><title>A post</title><body>${written}` };
      return `${blog.url}post.html`;
    });
  },

  /** Puts a post there with rude CSS, under the very policy that the docs give. */
  post: async ({ server, blog }, use) => {
    const documented = /^Content-Security-Policy: (.*)$/m.exec(
      readFileSync(join(ROOT, 'docs/embedding.md'), 'utf8'),
    )[1];
    const policy = documented
      .replaceAll('https://games.example.org', server.url.slice(0, -1))
      .replace('wss://0.peerjs.com', `ws://127.0.0.1:${server.port}`);
    await use((markup, head = `<script type="module" src="${server.url}embed/dicelink.js"></script>`) => {
      const body = `<!doctype html><html lang="en"><title>A post</title>${head}<link rel="stylesheet" href="rude.css">${markup.replaceAll('BROKER', `${server.url}peerjs`)}`;
      blog.pages['/post.html'] = { body, headers: { 'content-security-policy': policy } };
      return `${blog.url}post.html`;
    });
  },
});

export function record() {
  window.heard = [];
  for (const type of ['dicelink-invite', 'dicelink-move', 'dicelink-end'])
    document.addEventListener(type, ({ detail }) => window.heard.push({ type, ...detail }));
  document.addEventListener(
    'securitypolicyviolation',
    ({ violatedDirective, blockedURI }) =>
      blockedURI.endsWith('.ico') || reportError(new Error(`${violatedDirective} ${blockedURI}`)),
  );
}
