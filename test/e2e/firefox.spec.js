import { firefox } from '@playwright/test';
import { onPath } from '../../scripts/chromium.js';
import { expect, test } from './fixtures.js';
import { layoutFaults } from './layout.js';
import { finish, gather } from './player.js';

const executablePath = onPath('firefox-esr') ?? onPath('firefox');

test('Firefox and Chromium finish both games at one table, each hosting once', async ({ person, server, afterwards }) => {
  test.skip(!executablePath, 'needs Firefox');
  // This channel drives a stock Firefox over WebDriver BiDi. Firefox ignores the loopback interface unless told.
  const browser = await firefox.launch({ channel: 'moz-firefox', executablePath, args: [], firefoxUserPrefs: { 'media.peerconnection.ice.loopback': true } });
  afterwards(() => browser.close());
  const [fox, chrome] = [await person({ browser, reducedMotion: undefined }), await person()];
  for (const [game, players] of Object.entries({ consulto: [fox, chrome], nokosu: [chrome, fox] })) {
    await gather(players, server.url, game);
    await players[0].addBots(1);
    await players[0].start();
    await fox.expectPhase(game === 'nokosu' ? 'draft' : 'roll');
    await fox.page.reload();
    await fox.expectPhase(game === 'nokosu' ? 'draft' : 'roll');
    expect(await layoutFaults(fox)).toEqual([]);
    await finish(players);
  }
});
