// What every benchmark shares: one Chromium, one broker, and the pages to compare with.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { ROOT, run } from '../scripts/run.js';
import { launch, newPlayer } from '../test/e2e/browser.js';
import { serve, staticServer } from '../test/e2e/server.js';

const RIVAL = join(ROOT, 'bench/rival');
const NAMES = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal'];

/** Runs in each page: adds half the round trip to every send, counts bytes and long tasks, and finds elements. */
function instrument(roundTrip) {
  const { send } = RTCDataChannel.prototype;
  const meter = (window.meter = { bytes: 0, tasks: [], now: () => performance.timeOrigin + performance.now() });
  const heartbeat = new TextEncoder().encode('{"t":"status"');
  RTCDataChannel.prototype.send = function (data) {
    if (!heartbeat.every((byte, index) => data[index] === byte))
      meter.bytes += data.byteLength ?? data.size ?? data.length;
    if (roundTrip) setTimeout(() => this.readyState === 'open' && send.call(this, data), roundTrip / 2);
    else send.call(this, data);
  };
  new PerformanceObserver((list) => meter.tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: 'longtask',
  });
  meter.all = (selector, root = document) =>
    [...root.querySelectorAll('*')].flatMap((element) => [
      ...(element.matches(selector) ? [element] : []),
      ...(element.shadowRoot ? meter.all(selector, element.shadowRoot) : []),
    ]);
  /** An id that ends in a hyphen stands for all that begin with it. */
  meter.enabled = (id) => meter.all(`[data-testid${id.endsWith('-') ? '^=' : '='}"${id}"]:not([aria-disabled="true"])`);
  /** Resolves once `holds()` does, with the time. */
  meter.until = (holds) =>
    new Promise((resolve, reject) => {
      const end = meter.now() + 180_000;
      const look = () =>
        holds()
          ? resolve(meter.now())
          : meter.now() > end
            ? reject(new Error(`Never came true: ${holds}`))
            : setTimeout(look, 10);
      look();
    });
}

async function buildRival() {
  if (!existsSync(join(RIVAL, 'node_modules')))
    run('npm ci --ignore-scripts --no-audit --no-fund', { cwd: RIVAL, stdio: ['ignore', 2, 2] });
  const outDir = join(RIVAL, 'dist');
  for (const page of ['index', 'echo']) {
    await build({
      configFile: false,
      root: RIVAL,
      logLevel: 'error',
      build: { outDir, emptyOutDir: page === 'index', rolldownOptions: { input: join(RIVAL, `${page}.html`) } },
    });
  }
  return outDir;
}

export async function openStage() {
  const [server, browser, others] = await Promise.all([
    serve(),
    launch(),
    buildRival().then((folder) => staticServer({ folder, gzip: true })),
  ]);
  const peerOptions = {
    host: '127.0.0.1',
    port: server.port,
    path: '/peerjs',
    config: { iceServers: [{ urls: `stun:127.0.0.1:${server.port}` }] },
  };
  return {
    url: server.url,
    /** The address of `index` (boardgame.io) or `echo` for one seat. */
    otherUrl: (page, seating) =>
      `${others.url}${page}.html#${encodeURIComponent(JSON.stringify({ ...seating, peerOptions }))}`,
    /** Gives `use` that many separate browser contexts, and closes them after it. */
    async withPlayers(count, { roundTrip = 0, init = [], ...options }, use) {
      const scripts = [...init, { content: `(${instrument})(${roundTrip})` }];
      const players = await Promise.all(
        NAMES.slice(0, count).map((name) => newPlayer(browser, name, { init: scripts, ...options })),
      );
      try {
        return await use(players);
      } finally {
        await Promise.all(players.map(({ page }) => page.context().close()));
      }
    },
    version: browser.version(),
    close: () => Promise.all([browser.close(), server.stop(), others.stop()]),
  };
}

export const everywhere = (players, task, value) => Promise.all(players.map(({ page }) => page.evaluate(task, value)));

export const devtoolsOf = ({ page }) => page.context().newCDPSession(page);

export const untilOver = (players) =>
  everywhere(players, () =>
    window.meter.until(() =>
      (window.room ??= window.meter.all('dicelink-room')[0]).shadowRoot.querySelector('[data-phase="over"]'),
    ),
  );
