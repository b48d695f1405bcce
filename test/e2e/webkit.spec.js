// WebKitGTK over WebDriver. It has no WebRTC, so it plays against bots.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { onPath } from '../../scripts/chromium.js';
import { autoplay } from '../support/autoplay.js';
import { until } from '../support/until.js';
import { start, virtualScreen } from './desktop.js';
import { expect, test } from './fixtures.js';
import { readScreen } from './player.js';

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Gives the way to send a command to a new browser. */
async function webKit(afterwards) {
  const port = await freePort();
  start(afterwards, 'WebKitWebDriver', [`--port=${port}`], { env: await virtualScreen(afterwards) });
  const send = async (path, body) => {
    const response = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: 'POST', body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await until(() => send('/status').catch(() => {}));
  const { sessionId } = await send('/session', { capabilities: {} });
  return (path, body) => send(`/session/${sessionId}/${path}`, body);
}

/** Runs in the page. */
function find(id) {
  const search = (root) =>
    root.querySelector(`[data-testid="${id}"]:not([aria-disabled="true"])`) ??
    [...root.querySelectorAll('*')].reduce(
      (found, { shadowRoot }) => found ?? (shadowRoot && search(shadowRoot)),
      null,
    );
  return search(document);
}

/** Runs in the page: from now on a write stays in the middle of its transaction. */
function prolongWrites() {
  IDBTransaction.prototype.commit = function () {
    const goOn = () => (this.objectStore('tables').count().onsuccess = goOn);
    window.isWriting = !!goOn();
  };
}

test('WebKit finishes both games against bots, keeps them over a reload, and is told that it has no WebRTC', async ({
  server,
  afterwards,
}) => {
  test.skip(!onPath('WebKitWebDriver') || !onPath('Xvfb'), 'needs webkit2gtk-driver and Xvfb');
  const send = await webKit(afterwards);
  const run = (task, ...args) => send('execute/sync', { script: `return (${task})(...arguments)`, args });
  const the = (id) =>
    until(() => run(find, id)).catch(async () => expect((await run(readScreen)).controls).toContain(id));
  const click = async (id) => run((control) => control.click(), await the(id));
  const reaches = (phase, limit) => until(async () => (await run(readScreen)).phase === phase, limit);

  await send('url', { url: server.url });
  await run(() => void (localStorage['dicelink.preferences.v1'] = '{"name":"Ada","hurry":true}'));
  for (const game of ['consulto', 'nokosu']) {
    await send('url', { url: server.url });
    await click(`bots-${game}`);
    await click('start');
    await run(autoplay);
    await reaches('over', 180_000);
    await send('refresh', {});
    await reaches('over');
  }

  // A page that is left in mid-write must not keep storage locked from WebKit's cache.
  await run(prolongWrites);
  await click('rematch');
  await until(() => run(() => window.isWriting));
  await send('url', { url: server.url });
  await click('new-consulto');
  expect(await run((error) => error.textContent, await the('error'))).toContain('has no WebRTC');
});
