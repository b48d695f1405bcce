import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { isRoot, onPath } from '../../scripts/chromium.js';
import { until } from '../support/until.js';
import { LAUNCH } from './browser.js';
import { virtualScreen } from './desktop.js';
import { expect, test } from './fixtures.js';

const THROTTLES_OFF = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
];

/** Runs in the page: a chain of timers of its own, which shows how far the browser holds them back. */
function watchTimers() {
  let last = performance.now();
  window.longestGap = 0;
  setInterval(() => {
    window.longestGap = Math.max(window.longestGap, performance.now() - last);
    last = performance.now();
  }, 1000);
}

// An open data channel lifts the throttling, so the broker itself is asked until the one guest comes at the end.
test('a host stays at the broker through six hidden minutes, and a guest then joins @idle', async ({
  person,
  server,
  afterwards,
}) => {
  test.skip(!onPath('Xvfb'), 'needs Xvfb');
  test.setTimeout(480_000);
  const browser = await puppeteer.launch({
    executablePath: LAUNCH.executablePath,
    headless: false,
    args: [...LAUNCH.args, ...(isRoot ? ['--no-sandbox'] : [])],
    ignoreDefaultArgs: THROTTLES_OFF,
    env: await virtualScreen(afterwards),
  });
  afterwards(() => browser.close());
  const page = await browser.newPage();
  const sockets = [];
  const devtools = await page.createCDPSession();
  await devtools.send('Network.enable');
  for (const event of ['Created', 'Closed']) devtools.on(`Network.webSocket${event}`, () => sockets.push(event));
  const the = (id) => until(() => page.$(`pierce/[data-testid="${id}"]`));
  await page.goto(server.url);
  await (await the('name')).type('Ada');
  await (await the('new-consulto')).click();
  const invite = await (await the('invite')).evaluate(({ value }) => value);
  await page.evaluate(watchTimers);
  await (await browser.newPage()).bringToFront();

  await sleep(360_000);
  expect(await page.evaluate(() => [document.hidden, window.longestGap > 30_000])).toEqual([true, true]);
  expect(sockets).toEqual(['Created', 'Created']);
  const guest = await person();
  const started = performance.now();
  await guest.join(invite);
  console.log(`The guest had a seat after ${Math.round(performance.now() - started)} ms.`);
});
