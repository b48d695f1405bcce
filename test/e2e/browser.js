import { chromium } from '@playwright/test';
import { QUIET_FLAGS, chromiumPath } from '../../scripts/chromium.js';
import { Player } from './player.js';

export const PHONE = { width: 360, height: 640 };
export const LANDSCAPE = { width: 844, height: 390 };
export const DESKTOP = { width: 1280, height: 800 };

/** `lan.test` is this machine under a name that is no secure context, like a LAN address. */
export const LAUNCH = {
  executablePath: chromiumPath(),
  args: [...QUIET_FLAGS, '--host-resolver-rules=MAP lan.test 127.0.0.1'],
};

export const launch = (options) => chromium.launch({ ...LAUNCH, ...options });

/** A browser context of its own, as a separate device has. */
export async function newPlayer(
  browser,
  name,
  { init = [], preferences = { hurry: true, muted: true }, ...options } = {},
) {
  const context = await browser.newContext({ viewport: PHONE, locale: 'en', reducedMotion: 'reduce', ...options });
  await context.addInitScript((value) => {
    try {
      localStorage['dicelink.preferences.v1'] ??= value;
    } catch {
      // A blank page and some frames have no storage.
    }
  }, JSON.stringify(preferences));
  for (const script of [init].flat()) await context.addInitScript(script);
  return new Player(await context.newPage(), name);
}
