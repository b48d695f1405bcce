// Both games at their most crowded: every seat taken, under the longest names.
import { expect } from '@playwright/test';
import { MESSAGES, freeze, mute } from './faults.js';
import { play, playUntilRoll, playUntilTurn } from './player.js';

export const SIZES = [
  [320, 568],
  [360, 640],
  [640, 360],
  [820, 1180],
  [1280, 800],
  [1920, 1080],
].map(([width, height]) => ({ width, height }));

/** Each as long as a name may be. */
export const NAMES = [
  'Maximiliane von Würfelen',
  'Wolfgang Wilhelm Wimmers',
  'Willemijn van Dobbelhove',
  'Annemarie Oberstichhofer',
  'Bartholomeus Troefkoning',
  'Kunigunde Pasch-Hohenaug',
  'Constantijn Vijfgelijken',
  'Hieronymus Straßenberger',
];

/** `player` hosts, and `others` is one device with everyone else on it. */
async function seat(url, game, count, [player, others], look) {
  await others.join(await player.host(url, game));
  for (const name of NAMES.slice(2, count)) {
    if (name === NAMES[count - 1]) {
      await player.the('more-players').click();
      await look(`${game} lobby`);
    }
    await others.addPlayer(name);
  }
}

async function consulto(url, devices, look) {
  const [player, others] = devices;
  await seat(url, 'consulto', 8, devices, look);
  await player.start();
  await play(devices, ([{ myTurn, offers }]) => myTurn && offers.length === 6);
  await play(devices, ([{ myTurn }, { rolled }]) => !myTurn && rolled);
  await look('consulto waiting', true);
  await playUntilRoll(devices, player);
  await look('consulto turn', true);
  await player.the('roll').click();
  for (const position of [1, 3]) await player.enabled('die').nth(position).click();
  await others.the('chat').click();
  await others.page.getByRole('button', { name: '🎉' }).click();
  await others.closePanel();
  await expect(player.the('toasts')).toContainText('🎉');
  await look('consulto roll', true);
  await play(devices);
  await player.the('rematch').waitFor();
  await look('consulto over');
  await player.the('review').click();
  await player.the('review-sums').waitFor();
  await look('consulto review');
}

async function nokosu(url, devices, look) {
  const [player, others] = devices;
  await seat(url, 'nokosu', 5, devices, look);
  await player.page.getByRole('combobox').nth(1).selectOption('2');
  others.takesBlack = true;
  await mute(others, MESSAGES.share);
  await player.start();
  await player.expectPhase('deal');
  const wake = await freeze(others);
  await look('nokosu deal');
  await wake();
  await mute(others, undefined);
  await playUntilTurn(devices, player, 'draft');
  await expect(player.the('toasts').locator('p')).toHaveCount(0);
  await player.enabled('pick').first().focus();
  await player.page.keyboard.press('ArrowRight');
  await look('nokosu draft', true);
  await play(devices, ([{ phase }]) => phase === 'place');
  await look('nokosu place', true);
  const barred = player.page.locator('.fan .barred');
  await play(
    devices,
    async ([{ myTurn, controls }]) => myTurn && controls.includes('last-trick') && (await barred.count()) > 0,
  );
  await look('nokosu trick', true);
  await player.the('last-trick').click();
  await look('nokosu last trick', true);
  await play(devices, ([{ controls }]) => controls.includes('next'));
  await look('nokosu score');
  await play(devices);
  await player.the('rematch').waitFor();
  await look('nokosu over');
}

/** Calls `look` in every phase, with whether all of it should be in view at once. */
export async function crowdedTour(url, devices, look) {
  const [player] = devices;
  await player.page.goto(url);
  await player.page.locator('dicelink-poster svg').first().waitFor();
  await look('home');
  await player.the('guide-nokosu').click();
  await player.the('next').click();
  await player.the('next').click();
  await look('guide');
  await play([player], async () => (await player.the('trick').locator('li').count()) === 3);
  await look('guide trick');
  await player.page.goBack();
  await nokosu(url, devices, look);
  await consulto(url, devices, look);
}

/** Calls `look` in German and Dutch, at each size. */
export async function inEveryShape({ page }, look) {
  for (const language of ['de', 'nl']) {
    await page.locator('dicelink-table').evaluate((table, lang) => (table.lang = lang), language);
    await page.locator(`.surface[lang="${language}"]`).waitFor();
    for (const size of SIZES) {
      await page.setViewportSize(size);
      await look(language, size);
    }
  }
  await page.setViewportSize(SIZES[1]);
}
