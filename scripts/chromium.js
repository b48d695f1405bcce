// Finds a Chromium for the tests, or installs one.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';
import { run } from './run.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

/** No graphics card, and no calls to the browser's maker. None of these touches WebRTC. */
export const QUIET_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export const isRoot = process.getuid?.() === 0;

export const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

const find = () =>
  [...NAMES.map(onPath), ...PLACES, chromium.executablePath()].find((path) => path && existsSync(path));

export function chromiumPath() {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH))
    throw new Error(`CHROME_PATH is ${CHROME_PATH}, but there is no such file.`);
  if (CHROME_PATH || find()) return CHROME_PATH || find();
  console.log('No Chromium found; installing one.');
  if (isRoot && onPath('apt-get'))
    run('apt-get update -qq && apt-get install -y -qq chromium', {
      lenient: true,
      env: { DEBIAN_FRONTEND: 'noninteractive' },
    });
  if (!find()) run('playwright install chromium', { lenient: true });
  if (find()) return find();
  throw new Error(
    'The tests need Chromium. Install it ("sudo apt-get install chromium", "brew install --cask google-chrome"), or set CHROME_PATH to its executable.',
  );
}
