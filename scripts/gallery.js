// `npm run gallery` shoots every phase of both games at six sizes, in German and Dutch, light and dark, into
// test-results/gallery. Each picture holds one phase at all sizes.
import { mkdirSync } from 'node:fs';
import { launch, newPlayer } from '../test/e2e/browser.js';
import { NAMES, SIZES, crowdedTour, inEveryShape } from '../test/e2e/crowd.js';
import { tappable } from '../test/e2e/faults.js';
import { serve } from '../test/e2e/server.js';

const FOLDER = 'test-results/gallery';
/** The large sizes are shrunk to fit beside the others. */
const SCALES = [1, 1, 1, 0.6, 0.55, 0.4];

const sheetOf = (shots) =>
  `<body style="margin:8px;background:#777;display:flex;flex-wrap:wrap;gap:8px;align-items:start">${shots
    .map(
      (shot, index) =>
        `<img width=${SIZES[index].width * SCALES[index]} src="data:image/jpeg;base64,${shot.toString('base64')}">`,
    )
    .join('')}`;

mkdirSync(FOLDER, { recursive: true });
const [server, browser] = await Promise.all([serve(), launch()]);
try {
  const sheet = await browser.newPage({ viewport: { width: 2000, height: 200 } });
  const player = await newPlayer(browser, NAMES[0]);
  const others = await newPlayer(browser, NAMES[1], { init: tappable() });
  await crowdedTour(server.url, [player, others], async (phase) => {
    const shots = {};
    await inEveryShape(player, async (language, { width }) => {
      for (const colorScheme of ['light', 'dark']) {
        await player.page.emulateMedia({ colorScheme });
        const shot = await player.page.screenshot({ type: 'jpeg', quality: 90, fullPage: width < 400 });
        (shots[`${phase.replaceAll(' ', '-')}-${language}-${colorScheme}`] ??= []).push(shot);
      }
    });
    for (const [name, all] of Object.entries(shots)) {
      await sheet.setContent(sheetOf(all));
      await sheet.screenshot({ path: `${FOLDER}/${name}.png`, fullPage: true });
    }
  });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
