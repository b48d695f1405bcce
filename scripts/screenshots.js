// `npm run screenshots` plays both games and takes the README's pictures.
import { DESKTOP, launch, newPlayer } from '../test/e2e/browser.js';
import { gather, play } from '../test/e2e/player.js';
import { serve } from '../test/e2e/server.js';

const MOMENTS = {
  consulto: async ({ rolled, offers }) => rolled && offers.length <= 8,
  nokosu: async ({ phase }, { page }) =>
    phase === 'trick' &&
    (await page.locator('[data-testid="trick"] .piece').count()) === 3 &&
    (await page.locator('.standing b').allTextContents()).includes('2 tricks'),
};

const [server, browser] = await Promise.all([serve(), launch()]);
try {
  for (const [game, isTheMoment] of Object.entries(MOMENTS)) {
    const players = await Promise.all(
      ['You', 'Guest'].map((name) =>
        newPlayer(browser, name, { viewport: DESKTOP, deviceScaleFactor: 0.75, preferences: { hurry: true } }),
      ),
    );
    const [host] = players;
    for (const player of players) player.rerolls = true;
    await gather(players, server.url, game);
    await host.addBots(2);
    await host.start();
    await play(players, ([screen]) => screen.myTurn && isTheMoment(screen, host));
    if (game === 'consulto') for (const position of [0, 1]) await host.the('die').nth(position).click({ force: true });
    await host.page.screenshot({ path: `docs/images/${game}.png` });
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
