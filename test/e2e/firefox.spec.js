import puppeteer from 'puppeteer-core';
import { onPath } from '../../scripts/chromium.js';
import { until } from '../support/until.js';
import { PHONE } from './browser.js';
import { expect, test } from './fixtures.js';
import { layoutFaults } from './layout.js';
import { addNearby, codeOf, give, nextGame, playOnWithoutHost } from './pairing.js';
import { Player, finish, gather, playOn, playUntilTurn } from './player.js';

const executablePath = onPath('firefox-esr') ?? onPath('firefox');

/** Puppeteer drives a stock Firefox over WebDriver BiDi, which Playwright cannot. */
class FirefoxPlayer extends Player {
  use(page) {
    this.page = page.on('pageerror', (error) => this.errors.push(error.message));
  }

  the(id) {
    const selector = `pierce/[data-testid="${id}"]`;
    // Puppeteer's own waiting sees no change inside a shadow root.
    const control = () => until(() => this.page.$(selector));
    return {
      click: async () => (await control()).click(),
      fill: async (text) => (await control()).type(text),
      inputValue: async () => (await control()).evaluate(({ value }) => value),
      allTextContents: () => this.page.$$eval(selector, (all) => all.map(({ textContent }) => textContent)),
    };
  }

  async join(invite) {
    await this.page.goto(invite);
    await this.the('join').click();
  }
}

async function firefox(afterwards) {
  test.skip(!executablePath, 'needs Firefox');
  // Firefox ignores the loopback interface, where this test's server is, unless told otherwise.
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: PHONE,
    extraPrefsFirefox: { 'media.peerconnection.ice.loopback': true, 'permissions.default.camera': 2 },
  });
  afterwards(() => browser.close());
  return new FirefoxPlayer(await browser.newPage(), 'Fox');
}

test('Firefox and Chromium finish both games at one table, each hosting once', async ({
  person,
  server,
  afterwards,
}) => {
  const [fox, chrome] = [await firefox(afterwards), await person()];
  const finishWithReload = async (phase) => {
    await playUntilTurn([fox, chrome], fox, phase);
    await fox.page.reload();
    await playUntilTurn([fox, chrome], fox, phase);
    expect(await layoutFaults(fox, { fits: true })).toEqual([]);
    await fox.page.screenshot({ path: test.info().outputPath(`${phase}.png`) });
    await finish([fox, chrome]);
  };

  await chrome.join(await fox.host(server.url, 'consulto'));
  await fox.the('start').click();
  await finishWithReload('roll');

  await gather([chrome, fox], server.url, 'nokosu');
  await chrome.addBots(1);
  await chrome.start();
  await finishWithReload('trick');
  expect(fox.errors).toEqual([]);
});

test('Firefox and Chromium pair either way round, also with a late answer, finish both games and outlive the host', async ({
  person,
  server,
  afterwards,
}) => {
  const [host, fox, chrome] = [await person(), await firefox(afterwards), await person()];
  await fox.page.evaluateOnNewDocument(() => (window.WebSocket = undefined));
  for (const { page } of [host, chrome]) await page.routeWebSocket(/peerjs/, (socket) => socket.close());
  for (const { page } of [host, fox, chrome]) await page.goto(server.url);
  await host.the('name').fill(host.name);
  await host.the('new-consulto').click();
  await addNearby(host, fox, async () => {
    await give(fox, await codeOf(host));
    const answer = await codeOf(fox);
    await host.page.waitForTimeout(20_000);
    await give(host, answer);
  });
  await addNearby(fox, chrome);
  await expect(host.the('seat')).toHaveCount(3);
  const players = [host, fox, chrome];
  await host.start();
  await finish(players);
  await nextGame(players, 'Nokosu Dice', 1);
  await finish(players);
  await nextGame(players, 'Consulto');
  await playOn(players);
  await host.page.close();
  await playOnWithoutHost([fox, chrome]);
  // Sooner or later Firefox reports its line to the closed page as an error.
  expect(fox.errors.filter((error) => !error.includes('ICE failed'))).toEqual([]);
});
