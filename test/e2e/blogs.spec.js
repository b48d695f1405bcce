// One Markdown post, built by real tools, and the demo post.
import { execSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../../scripts/run.js';
import { DESKTOP, PHONE } from './browser.js';
import { expect, test } from './fixtures.js';
import { staticServer } from './server.js';

const has = (program) => !spawnSync(program, ['-v']).error;
const copy = (from, folder, to = '') => cpSync(join(ROOT, from), join(folder, to), { recursive: true });

/** Each builds the post in this folder, and gives the folder of the site. */
const BUILDERS = {
  Hugo(folder) {
    test.skip(!has('hugo'), 'Hugo is not installed');
    copy('test/blogs/hugo', folder);
    copy('test/blogs/post.md', folder, 'content/_index.md');
    copy('dist/embed', folder, 'static/embed');
    execSync('hugo --minify --quiet', { cwd: folder });
    return join(folder, 'public');
  },
  Astro(folder) {
    copy('test/blogs/astro', folder);
    copy('test/blogs/post.md', folder, 'src/post.md');
    execSync('npm ci --ignore-scripts --no-audit --no-fund --loglevel=error', { cwd: folder });
    for (const part of ['package.json', 'dist/embed']) copy(part, folder, `node_modules/dicelink/${part}`);
    execSync('npx astro build', { cwd: folder, env: { ...process.env, ASTRO_TELEMETRY_DISABLED: '1' } });
    return join(folder, 'dist');
  },
};

function sumShifts() {
  window.shift = 0;
  new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (window.shift += value))).observe({
    type: 'layout-shift',
    buffered: true,
  });
}

async function loaded(reader) {
  await expect(reader.the('verdict')).toBeVisible();
  await expect(reader.the('new-consulto')).toBeVisible();
  await expect(
    reader.page.locator(':not(:defined)').filter({ visible: true }).and(reader.page.locator('[exportparts]')),
  ).toHaveCount(0);
  await expect(reader.the('error')).toHaveCount(0);
}

/** The most that the layout shifts with the screen at any part of the post, where scripts come late. */
async function worstShift(person, url) {
  const shifts = [];
  for (const [viewport, top] of [
    [PHONE, 0],
    [PHONE, 1500],
    [PHONE, 3100],
    [DESKTOP, 0],
    [DESKTOP, 2900],
  ]) {
    const reader = await person({ viewport, init: sumShifts, serviceWorkers: 'block' });
    const painted = reader.page.waitForFunction(
      (y) =>
        document.body &&
        (scrollTo(0, y), scrollY === y && performance.getEntriesByName('first-contentful-paint').length),
      top,
    );
    await reader.page.route(/\.js$/, (route) =>
      route.request().url().endsWith('/dicelink.js') ? route.continue() : painted.then(() => route.continue()),
    );
    await reader.page.goto(url);
    await loaded(reader);
    shifts.push(await reader.page.evaluate(() => window.shift));
    await reader.page.close();
  }
  console.log(`Layout shifts: ${shifts.map((shift) => shift.toFixed(4)).join(', ')}`);
  return Math.max(...shifts);
}

/** The printed post's text, and the share of its pixels that have the colour of a red die. */
async function printed(reader, path) {
  await reader.page.pdf({ path, format: 'A4' });
  const pixels = execSync(`pdftoppm -r 50 ${path}`, { maxBuffer: Infinity });
  let red = 0;
  for (let at = 0; at < pixels.length - 2; at++)
    if (pixels[at] > 170 && pixels[at + 1] < 80 && pixels[at + 2] < 80 && pixels[at + 3] > 170) red++;
  return { text: `${execSync(`pdftotext ${path} -`)}`.replace(/\s+/g, ' '), red };
}

for (const [name, build] of Object.entries(BUILDERS))
  test(`a post with every element works when built with ${name}, also without scripts and on paper`, async ({
    person,
    afterwards,
  }) => {
    const folder = mkdtempSync(join(tmpdir(), 'dicelink-blog-'));
    afterwards(() => rmSync(folder, { recursive: true }));
    const site = await staticServer({
      folder: build(folder),
      pages: { '/game.json': { body: readFileSync(join(ROOT, 'site/public/demo-game.json')) } },
    });
    afterwards(site.stop);
    expect(await worstShift(person, site.url)).toBeLessThan(0.05);

    const plain = await person({ javaScriptEnabled: false });
    await plain.page.goto(site.url);
    await expect(plain.page.locator('main')).toContainText(
      /You open with 3 3 5 2 6 and want to keep the pair.*Played: blue 7.*Rolls left: 2.*The promise is broken/s,
    );
    expect((await plain.page.locator('main').boundingBox()).height).toBeLessThan(900);

    const reader = await person();
    await reader.page.goto(site.url);
    await loaded(reader);
    await expect(reader.page.locator('[part="surface"]')).toHaveCount(9);
    await reader.the('guess').last().click();
    await expect(reader.the('why').first()).toContainText('Right. Leading after 3 of 4: green 3.');
    await reader.the('check').click();
    await expect(reader.the('answer')).toContainText('Keep 3 3');
    await expect(reader.the('step-note').locator('em')).toHaveText('black');
    if (has('pdftotext')) {
      const { text, red } = await printed(reader, join(folder, 'post.pdf'));
      for (const line of [
        'You must follow red',
        'If yellow 3 is left, these are trumps: green 3',
        'Small straight',
        'The promise is broken',
        'That is all',
      ])
        expect(text).toContain(line);
      expect(red).toBeGreaterThan(500);
    }
    await reader.the('new-consulto').click();
    await reader.start();
    await reader.expectPhase('roll');
  });

test('the demo post holds its layout, and works offline', async ({ person, afterwards }) => {
  const site = await staticServer({ folder: join(ROOT, 'dist/site') });
  afterwards(site.stop);
  expect(await worstShift(person, `${site.url}demo.html`)).toBeLessThan(0.05);
  const reader = await person();
  await reader.page.goto(site.url);
  await reader.page.waitForFunction(() => navigator.serviceWorker.controller);
  site.stop();
  await reader.page.goto(`${site.url}demo.html`);
  await loaded(reader);
  const puzzle = reader.page.locator('dicelink-coach[need]');
  await puzzle.getByTestId('box-chance').click();
  await expect(puzzle.getByTestId('answer')).toContainText('a chance of 0.0%, where 16.7% was possible');
});
