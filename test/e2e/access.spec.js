import axe from 'axe-core';
import { DESKTOP, PHONE } from './browser.js';
import { expect, test } from './fixtures.js';
import { layoutFaults } from './layout.js';
import { play, playUntilRoll, playUntilTurn } from './player.js';
import { MESSAGES, mute, tappable } from './faults.js';

/** A desktop window and a phone on its side, at 200% zoom. */
const ZOOMED = [
  { width: 640, height: 400 },
  { width: 422, height: 195 },
];
const PANELS = ['people', 'history', 'rules', 'keys', 'fairness', 'embed', 'settings'];

/** Plays both games, and calls `look` in every phase and panel. */
async function tour(server, player, other, look) {
  const players = [player, other];
  const { page } = player;
  await page.goto(server.url);
  await player.the('name').waitFor();
  await look('home');

  for (const game of ['consulto', 'nokosu']) {
    await page.goto(await other.host(server.url, game));
    await player.the('name').fill(player.name);
    await look(`${game} invite`);
    await player.the('join').click();
    await expect(other.the('seat')).toHaveCount(2);
    await other.addBots(game === 'nokosu' ? 3 : 1);
    await look(`${game} lobby`);
    await mute(player, MESSAGES.shuffle);
    await other.start(game === 'nokosu' && 2);
    if (game === 'consulto') {
      await playUntilRoll(players, player);
      await look('before the roll', true);
      await player.the('roll').click();
      await player.enabled('die').first().click();
      await look('roll', true);
      await page.locator('.box.zero').first().click();
      await look('zero', true);
    } else {
      await player.expectPhase('deal');
      await look('deal');
      await mute(player, undefined);
      await playUntilTurn(players, player, 'draft');
      await look('draft', true);
      await play(players, ([{ phase }]) => phase === 'place');
      await look('place', true);
      await playUntilTurn(players, player, 'trick');
      await look('trick', true);
      await play(players, ([{ controls }]) => controls.includes('next'));
      await look('score');
    }
    for (const panel of PANELS) {
      await player.openPanel(panel);
      await look(`${game} ${panel}`);
      await player.closePanel();
    }
    await play(players);
    await player.the('rematch').waitFor();
    await look(`${game} over`);
    if (game !== 'consulto') continue;
    await player.the('review').click();
    await player.the('review-sums').waitFor();
    await look('review');
  }
  await player.host(server.url, 'consulto');
  await look("host's lobby");
  await page.goto(`${server.url}demo.html`);
  await player.the('verdict').waitFor();
  await look('demo post');
}

test('axe-core finds no violation in any phase, in either theme, and nothing is lost at 200% zoom', async ({
  person,
  server,
}) => {
  const [player, other] = [await person({ init: [{ content: axe.source }, tappable()] }), await person()];
  const faults = [];
  await tour(server, player, other, async (phase) => {
    for (const [colorScheme, size] of [
      ['light', DESKTOP],
      ['dark', PHONE],
    ]) {
      await player.page.emulateMedia({ colorScheme });
      await player.page.setViewportSize(size);
      const { violations } = await player.page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
      faults.push(
        ...violations.map(({ id, nodes }) => `${phase}, ${colorScheme}: ${id} at ${nodes[0].target.flat().at(-1)}`),
      );
    }
    for (const size of ZOOMED) {
      await player.page.setViewportSize(size);
      faults.push(...(await layoutFaults(player)).map((fault) => `${phase}, ${size.width} px: ${fault}`));
    }
    await player.page.setViewportSize(PHONE);
  });
  expect(faults).toEqual([]);
});

for (const [locale, words] of Object.entries({
  de: /Dreierpasch.*Große Straße.*Geber/s,
  nl: /deler.*slag.*Troef/s,
})) {
  test(`${locale} follows the browser beside an English player, and overflows nothing at 360 px`, async ({
    person,
    server,
  }) => {
    const [player, other] = [await person({ locale, init: tappable() }), await person()];
    const faults = [];
    let seen = '';
    await tour(server, player, other, async (phase, fits) => {
      faults.push(...(await layoutFaults(player, { fits })).map((fault) => `${phase}: ${fault}`));
      seen += await player.page.locator('body').ariaSnapshot();
    });
    expect(faults).toEqual([]);
    expect(seen).toMatch(words);
  });
}

test('the switch changes the language in mid-game', async ({ lobby }) => {
  const [player] = await lobby('consulto', 1);
  await player.start();
  await (await player.openPanel('settings')).getByLabel('Language').selectOption('Deutsch');
  await expect(player.the('box-smallStraight')).toContainText('Kleine Straße');
  await expect(player.page.locator('html')).toHaveAttribute('lang', 'de');
});
