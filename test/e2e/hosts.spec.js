// A table and the figures in pages that do what real blogs do.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/run.js';
import { DESKTOP } from './browser.js';
import { expect } from './fixtures.js';
import { gather } from './player.js';
import { test } from './post.js';

const TABLE = '<dicelink-table game="consulto" broker="BROKER"></dicelink-table>';
const SPACE = '<div style="height:2400px"></div>';
const HEADER = '<header style="position:sticky;top:0;height:64px;z-index:9;background:#fff">Blog</header>';

/** Whether a finger on the middle of its top edge would reach it. */
const isInReach = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width } = element.getBoundingClientRect();
    return element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + 4));
  });

for (const capture of [false, true])
  test(`a page's shortcuts take no letter from a name or from the chat${capture ? ', also if they capture' : ' @quick'}`, async ({
    plainPost,
    person,
  }) => {
    const reader = await person();
    await reader.page.goto(
      plainPost(`SCRIPT${TABLE}<script>for (const type of ['keydown', 'keypress']) addEventListener(type, (e) => {
        if (!e.target.matches('input') && 'sf/ '.includes(e.key)) e.preventDefault(); }, ${capture})</script>`),
    );
    await reader.the('name').pressSequentially('Josef s/f');
    await expect(reader.the('name')).toHaveValue('Josef s/f');
    await reader.the('new-consulto').click();
    await reader.the('chat').click();
    await reader.the('chat-text').pressSequentially('so far');
    await expect(reader.the('chat-text')).toHaveValue('so far');
  });

test('Escape and Enter end only a composition', async ({ lobby }) => {
  const [player] = await lobby('consulto', 1);
  await player.the('chat').click();
  const field = player.the('chat-text');
  await field.focus();
  const input = await player.page.context().newCDPSession(player.page);
  await input.send('Input.imeSetComposition', { text: 'にほ', selectionStart: 2, selectionEnd: 2 });
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Escape', code: 'Escape' });
  await input.send('Input.insertText', { text: '日本' });
  // Safari's order: the composition has ended, and only the key's code tells.
  await field.dispatchEvent('keydown', { key: 'Escape', keyCode: 229 });
  await field.press('Enter');
  await expect(player.the('chat-log')).toContainText('日本');
  await field.press('Escape');
  await expect(player.the('panel')).toBeHidden();
});

test('shortcuts work on French, Czech, Russian and Dvorak keyboards', async ({ lobby }) => {
  const [player] = await lobby('consulto', 1);
  await player.start();
  const press = (key, code) => player.the('roll').dispatchEvent('keydown', { key, code });
  const kept = () =>
    player.the('die').evaluateAll((dice) => dice.map(({ ariaPressed }) => +(ariaPressed === 'true')).join(''));
  await player.enabled('roll').waitFor();
  await press('к', 'KeyR');
  await expect(player.enabled('die')).toHaveCount(5);
  await press('&', 'Digit1');
  await press('š', 'Digit3');
  await press('5', 'Numpad5');
  await press('p', 'KeyR');
  await expect.poll(kept).toBe('10101');
  await expect(player.the('roll')).toContainText('●●○');
  await press('r', 'KeyO');
  await expect(player.the('roll')).toContainText('●○○');
  await press('?', 'Digit7');
  await expect(player.the('panel')).toContainText('Keyboard');
});

test('a script that a cache has moved finds its folder by an attribute; failing that, the text stays @quick', async ({
  plainPost,
  blog,
  person,
}) => {
  blog.pages['/cache/all.js'] = { body: readFileSync(join(ROOT, 'dist/embed/dicelink.js')) };
  const markup =
    '<dicelink-dice values="33526">three three</dicelink-dice><dicelink-coach dice="33526">A puzzle</dicelink-coach><dicelink-trick></dicelink-trick>';
  const reader = await person();
  for (const [type, folder] of [
    ['', 'SERVERembed/'],
    ['module', 'SERVERembed'],
    ['', ' SERVERembed/dicelink.js'],
  ]) {
    await reader.page.goto(
      plainPost(`<script type="${type}" src="cache/all.js" data-dicelink-folder="${folder}"></script>${markup}`),
    );
    await expect(reader.the('die')).toHaveCount(10);
    expect(await reader.page.locator('body').innerText()).not.toContain('three three');
  }
  await reader.page.goto(plainPost(`<script src="cache/all.js"></script>${markup}`));
  await expect(reader.page.getByText('did not load')).toHaveCount(1);
  expect(await reader.page.locator('body').innerText()).toMatch(/three three\s*A puzzle/);
  expect((await reader.page.locator('dicelink-coach').boundingBox()).height).toBeLessThan(40);
});

/** Runs in the page: the colours of a sheet, from 0 to 255 each. */
function coloursOf(sheet) {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  const probe = sheet.appendChild(document.createElement('i'));
  const read = (name) => {
    probe.style.color = `var(--${name})`;
    pen.fillStyle = getComputedStyle(probe).color;
    pen.fillRect(0, 0, 1, 1);
    return [name, [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3)];
  };
  return Object.fromEntries(['paper', 'tint', 'line', 'ink', 'soft', 'good', 'bad'].map(read));
}

const luminance = (colour) =>
  colour.reduce((sum, part, at) => sum + [0.2126, 0.7152, 0.0722][at] * ((part / 255 + 0.055) / 1.055) ** 2.4, 0.05);
const contrast = (a, b) => Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));

test('every colour follows paper and ink, or either alone, on any system', async ({ plainPost, person }) => {
  const reader = await person();
  for (const style of [
    '',
    '--dicelink-paper:#fff;--dicelink-ink:#111',
    '--dicelink-paper:#111;--dicelink-ink:#eee',
    '--dicelink-paper:#fff',
    '--dicelink-paper:#123',
    '--dicelink-ink:#111',
    '--dicelink-ink:#eee',
  ]) {
    await reader.page.goto(plainPost(`SCRIPT<dicelink-scorecard style="${style}"></dicelink-scorecard>`));
    const seen = [];
    for (const colorScheme of ['light', 'dark']) {
      await reader.page.emulateMedia({ colorScheme });
      const { paper, tint, line, ...texts } = await reader.page.locator('.sheet').evaluate(coloursOf);
      for (const [name, text] of Object.entries(texts))
        expect(Math.min(contrast(text, paper), contrast(text, tint)), `${name} with ${style}`).toBeGreaterThan(4.5);
      seen.push([paper, tint, line, texts]);
    }
    if (style) expect(seen[0]).toEqual(seen[1]);
  }
});

test('elements are usable in any parent that shrinks to fit, and stay within it', async ({ plainPost, person }) => {
  const parents = [
    'display:flex;flex-direction:column;align-items:center',
    'display:flex',
    'display:grid;place-content:center',
    'display:inline-block',
    'float:left',
    'display:table',
    'width:fit-content',
  ];
  const elements = [
    TABLE,
    '<dicelink-replay src="game.json"></dicelink-replay>',
    '<dicelink-scorecard></dicelink-scorecard>',
    '<dicelink-hand pieces="red 4"></dicelink-hand>',
  ];
  const reader = await person();
  const surfaces = reader.page.locator('[part="surface"]');
  for (const element of elements) {
    await reader.page.goto(
      plainPost(`SCRIPT${parents.map((style) => `<div style="${style}">${element}</div>`).join('')}`),
    );
    await expect(surfaces).toHaveCount(parents.length);
    for (const width of [360, 1000]) {
      await reader.page.setViewportSize({ width, height: 700 });
      for (const each of await surfaces.evaluateAll((all) => all.map(({ offsetWidth }) => offsetWidth)))
        expect([each >= Math.min(width - 16, 480), each <= width - 16], `${element}: ${each}`).toEqual([true, true]);
    }
  }
});

for (const [name, bars] of [
  ['a sticky header', HEADER],
  [
    'two fixed bars',
    '<nav style="position:fixed;inset:0 0 auto;height:32px;z-index:9"></nav><nav style="position:fixed;inset:32px 0 auto;height:64px;z-index:9"><b>Blog</b></nav><style>html{scroll-behavior:smooth}</style>',
  ],
])
  test(`${name} cannot cover the status after an invite, or a panel's Close`, async ({ plainPost, person }) => {
    const [host, guest] = [await person(), await person()];
    await gather([host, guest], plainPost(`SCRIPT${bars}${SPACE}${TABLE}${SPACE}`), 'consulto');
    const late = await person();
    await late.page.goto(host.invite);
    await late.the('join').waitFor();
    expect(await isInReach(late.the('status'))).toBe(true);
    await host.start();
    await guest.expectPhase('roll');
    for (const scroll of [0, 100]) {
      await guest.page.evaluate((top) => scrollBy({ top, behavior: 'instant' }), scroll);
      await guest.the('roll').dispatchEvent('keydown', { key: '?' });
      const close = guest.the('panel').getByRole('button', { name: 'Close' });
      await expect.poll(() => isInReach(close)).toBe(true);
      await guest.page.evaluate(() => scrollBy({ top: 30, behavior: 'instant' }));
      await expect.poll(() => isInReach(close)).toBe(true);
      await close.click();
    }
  });

test('after a reload the table is the one that the reader opened last, and is still in view', async ({
  plainPost,
  person,
}) => {
  const [host, guest] = [await person(), await person({ viewport: DESKTOP })];
  // What is above the table gets its height late, as pictures without a size do.
  const late = '<div id="late"></div><script>setTimeout(() => (late.style.height = "2400px"), 300)</script>';
  const invite = await gather(
    [host, guest],
    plainPost(`SCRIPT<style>*{overflow-anchor:none}</style>${late}${TABLE}${SPACE}`),
    'consulto',
  );
  const reload = async () => {
    await guest.page.reload();
    await expect(guest.page.locator('#late')).toHaveCSS('height', '2400px');
  };
  await expect(guest.page.locator('#late')).toHaveCSS('height', '2400px');
  await guest.page.getByRole('button', { name: 'Home' }).click();
  await guest.the('new-consulto').waitFor();
  await reload();
  const own = await guest.host(undefined, 'consulto');
  expect(own).not.toBe(invite);
  await guest.the('status').scrollIntoViewIfNeeded();
  await reload();
  await expect(guest.the('invite')).toHaveValue(own);
  await expect(guest.the('status')).toBeInViewport();

  await guest.page.goto('about:blank');
  await guest.page.goto(invite);
  await expect(guest.the('invite')).toHaveValue(invite);

  await guest.page.goto(plainPost(`SCRIPT${TABLE.replace('game=', `invite="${invite}" game=`)}`));
  await expect(guest.the('invite')).toHaveValue(invite);
  await guest.page.getByRole('button', { name: 'Home' }).click();
  const another = await guest.host(undefined, 'consulto');
  await guest.page.reload();
  await expect(guest.the('invite')).toHaveValue(another);
});
