// `npm run icons` draws the app's PNG icons and the picture for chat previews from site/public/icon.svg.
import { readFileSync } from 'node:fs';
import { launch } from '../test/e2e/browser.js';

const FOLDER = 'site/public';
const svg = readFileSync(`${FOLDER}/icon.svg`, 'utf8');

// The die lies within the middle 80%, which is all that a maskable icon is sure to show.
const icon = (radius) => `<div style="height:100vh;display:grid;overflow:hidden;border-radius:${radius}">${svg}</div>`;
const preview = `<div style="height:100vh;display:flex;align-items:center;background:#17624a;color:#fffdf4;font:46px/1.25 sans-serif">
  <div style="flex:0 0 520px;display:grid">${svg}</div>
  <div style="padding-right:50px"><b style="display:block;font-size:124px;color:#ffcd4d">Dicelink</b>Dice and cards with friends, from a link</div>
</div>`;

const PICTURES = [
  ['icon-192.png', 192, 192, icon('22%')],
  ['icon-512.png', 512, 512, icon('22%')],
  ['icon-maskable.png', 512, 512, icon(0)],
  ['apple-touch-icon.png', 180, 180, icon(0)],
  ['preview.png', 1200, 630, preview],
];

const browser = await launch();
for (const [name, width, height, body] of PICTURES) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.setContent(`<body style="margin:0">${body}`);
  await page.screenshot({ path: `${FOLDER}/${name}`, omitBackground: true });
}
await browser.close();
