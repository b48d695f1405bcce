import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/run.js';
import { expect } from './fixtures.js';
import { finish } from './player.js';
import { test } from './post.js';

const RESIZER = /```html\n(<script>\s+addEventListener.*?)```/s.exec(
  readFileSync(join(ROOT, 'docs/embedding.md'), 'utf8'),
)[1];
const frame = (hash, more = '') =>
  `<iframe src="SERVERembed/frame.html#${hash}" width="100%" height="640" frameborder="0" ${more}></iframe>`;

/** From here on the player sees and touches only that frame, which must lie at the page's top left corner. */
async function enter(player, index = 0) {
  const { page } = player;
  const inner = await (await page.locator('iframe').nth(index).elementHandle()).contentFrame();
  const own = ['getByTestId', 'getByRole', 'locator', 'evaluate'];
  player.page = new Proxy(page, {
    get: (_, name) => (own.includes(name) ? inner[name].bind(inner) : (page[name].bind?.(page) ?? page[name])),
  });
  return page;
}

test('two readers finish a game, and chat, inside sandboxed frames on another origin', async ({
  plainPost,
  person,
}) => {
  const url = plainPost(
    `<style>body{margin:0}iframe{display:block}</style>${frame('element=table&game=consulto', 'sandbox="allow-scripts allow-same-origin"')}`,
  );
  const players = [await person(), await person()];
  const [host, guest] = players;
  for (const player of players) {
    await player.page.goto(url);
    await enter(player);
  }
  const invite = await host.host(undefined, 'consulto');
  await guest.the('have-invite').click();
  await guest.the('pasted').fill(invite);
  await guest.the('open-pasted').click();
  await guest.the('join').waitFor();
  await guest.the('name').fill(guest.name);
  await guest.the('join').click();
  await expect(host.the('seat')).toHaveCount(2);
  await guest.the('chat').click();
  await guest.the('chat-text').fill('Hello');
  await guest.the('chat-text').press('Enter');
  await host.the('chat').click();
  await expect(host.the('chat-log').locator('p')).toHaveText(['Bo Hello']);
  for (const player of players) await player.page.keyboard.press('Escape');
  await host.start();
  expect(await finish(players)).toHaveLength(2);

  const outsider = await person();
  await outsider.page.goto(invite);
  await outsider.expectPhase('over');
});

test('a frame shows any element, and tells its parent its height @quick', async ({ plainPost, person, blog }) => {
  const hashes = [
    'element=dice&values=33526',
    'element=trick&amp;amp;trump=blue+3&plays=red%204,red 7&lang=de&onclick=alert(1)',
    `element=replay&src=${blog.url}game.json&at=3&note-3=%3Cb%3EHere`,
    'element=script',
  ];
  const reader = await person();
  await reader.page.goto(plainPost(RESIZER + hashes.map((hash) => frame(hash, 'sandbox="allow-scripts"')).join('')));
  const [dice, trick, replay, wrong] = hashes.map((_, index) =>
    reader.page.locator('iframe').nth(index).contentFrame(),
  );
  await expect(dice.getByTestId('die')).toHaveCount(5);
  await expect(trick.getByTestId('why')).toContainText('Rot 7');
  await expect(trick.locator('[onclick]')).toHaveCount(0);
  await expect(replay.getByTestId('step-note').locator('div')).toHaveText('<b>Here');
  await expect(wrong.getByRole('alert')).toContainText('one of table, dice');
  for (const inner of [dice, trick, replay]) {
    await inner.owner().scrollIntoViewIfNeeded();
    await expect
      .poll(() => inner.locator('body').evaluate((body) => Math.abs(body.offsetHeight - innerHeight)))
      .toBeLessThan(2);
  }
});

test('two framed tables each find their own game after a reload', async ({ plainPost, person }) => {
  const reader = await person();
  // Another origin of the same site, since this Chromium gives another site's frames no storage.
  await reader.page.goto(plainPost(frame('element=table&game=consulto').repeat(2)).replace('localhost', '127.0.0.1'));
  const page = await enter(reader, 1);
  const invite = await reader.host(undefined, 'consulto');
  await page.reload();
  const [first, second] = [0, 1].map((index) => page.locator('iframe').nth(index).contentFrame());
  await expect(second.getByTestId('invite')).toHaveValue(invite);
  await expect(first.getByTestId('new-consulto')).toBeVisible();
});

test('the rest of the site refuses to be framed', async ({ plainPost, person }) => {
  const reader = await person();
  await reader.page.goto(
    plainPost(
      '<iframe src="SERVER"></iframe><iframe src="SERVERdemo.html"></iframe><iframe src="SERVERembed/frame.html"></iframe>',
    ),
  );
  expect(
    reader.page
      .mainFrame()
      .childFrames()
      .map((each) => each.url().startsWith('chrome-error')),
  ).toEqual([true, true, false]);
});
