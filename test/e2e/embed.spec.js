import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../../scripts/run.js';
import { expect } from './fixtures.js';
import { layoutFaults } from './layout.js';
import { finish, gather, playUntilRoll } from './player.js';
import { fixture, record, test } from './post.js';

for (const game of ['consulto', 'nokosu']) {
  test(`two readers finish ${game} in a post on another origin, with rude CSS and a strict policy`, async ({
    post,
    person,
  }) => {
    const url = `${post(`<dicelink-table game="${game}" broker="BROKER"></dicelink-table>`)}?p=7#comments`;
    const players = [
      await person({ init: record, viewport: { width: 300, height: 700 } }),
      await person({ init: record }),
    ];
    const [host] = players;
    await host.page.goto(url);
    await expect(host.the('name')).toBeVisible();
    expect([host.requests.filter((each) => each.startsWith('ws')), host.page.workers()]).toEqual([[], []]);
    expect(await host.page.evaluate(() => document.activeElement.localName)).toBe('body');
    const invite = await gather(players, undefined, game);
    expect(invite).toContain(`${url}&dicelink=`);
    await host.addBots(1);
    await host.start(game === 'nokosu' && 1);
    await host.expectPhase(game === 'nokosu' ? 'draft' : 'roll');
    expect(await layoutFaults(host)).toEqual([]);
    expect(
      await host
        .the('status')
        .evaluate((status) =>
          ['fontStyle', 'letterSpacing', 'textTransform'].map((name) => getComputedStyle(status)[name]),
        ),
    ).toEqual(['normal', 'normal', 'none']);

    const scores = await finish(players);
    const heard = await host.page.evaluate(() => window.heard);
    expect([heard[0], heard.at(-1)]).toEqual([
      { type: 'dicelink-invite', url: invite },
      { type: 'dicelink-end', scores },
    ]);
    expect(heard.filter(({ move }) => move?.type === (game === 'nokosu' ? 'PLAY' : 'SCORE'))).toHaveLength(
      game === 'nokosu' ? 36 : 39,
    );
    expect([host.page.url(), await host.page.title()]).toEqual([url, 'A post']);
    expect(await host.page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(1);
  });
}

test('a post with only dice loads at most 15 kB gzipped and no PeerJS, also with the script loaded twice', async ({
  post,
  person,
  server,
}) => {
  const src = `${server.url}embed/dicelink.js`;
  const reader = await person();
  await reader.page.goto(
    post(
      '<dicelink-dice values="33526"></dicelink-dice>',
      `<script src="${src}"></script><script type="module" src="${src}"></script>`,
    ),
  );
  await expect(reader.the('die')).toHaveCount(5);
  const scripts = await Promise.all(
    [...new Set(reader.requests.filter((url) => url.endsWith('.js')))].map(async (url) => (await fetch(url)).text()),
  );
  expect(scripts.reduce((bytes, script) => bytes + gzipSync(script).length, 0)).toBeLessThanOrEqual(15_000);
  expect(scripts.join()).not.toContain('RTCPeerConnection');
});

test('tables on one page are independent; one survives being moved, and frees everything when removed', async ({
  post,
  person,
}) => {
  const table = '<dicelink-table game="consulto" broker="BROKER"></dicelink-table>';
  const countTimers = () => {
    const start = setTimeout;
    window.timers = 0;
    window.setTimeout = (...values) => (window.timers++, start(...values));
  };
  const [host, guest] = [await person({ init: countTimers }), await person()];
  const sockets = [];
  host.page.on('websocket', (socket) => sockets.push(socket));
  await host.page.goto(post(`<section>${table}</section><section>${table}</section>`));
  for (const player of [host, guest]) player.the = (id) => player.page.locator('dicelink-table').last().getByTestId(id);
  await gather([host, guest], undefined, 'consulto');
  await host.start();
  await guest.expectPhase('roll');
  await expect(guest.page.locator('dicelink-table').first().getByTestId('new-consulto')).toBeVisible();

  await host.page.evaluate(() => document.body.append(document.querySelectorAll('dicelink-table')[1]));
  await playUntilRoll([host, guest], guest);
  await guest.the('roll').click();
  await expect(host.the('die').first()).toHaveAttribute('data-value');

  await host.page.evaluate(() => document.querySelectorAll('dicelink-table')[1].remove());
  await expect
    .poll(() => [host.page.workers().length, sockets.filter((socket) => !socket.isClosed()).length])
    .toEqual([0, 0]);
  await expect(guest.the('waiting')).toContainText('Waiting for Ada');
  const timers = await host.page.evaluate(() => window.timers);
  await host.page.waitForTimeout(1500);
  expect(await host.page.evaluate(() => window.timers)).toBe(timers);
});

test("a table leaves the page's keys alone until it has the focus", async ({ post, person }) => {
  const reader = await person();
  await reader.page.goto(post('<dicelink-table game="consulto" bots="0" broker="BROKER"></dicelink-table>'));
  await reader.host(undefined, 'consulto');
  await reader.start();
  await reader.enabled('roll').waitFor();
  await reader.page.evaluate(() => document.activeElement.blur());
  await reader.page.keyboard.press('r');
  await reader.the('roll').focus();
  await expect(reader.the('roll')).toContainText('●●●');
  await reader.page.keyboard.press('r');
  await expect(reader.the('roll')).toContainText('●●○');
});

test('the snippet in the docs shows every element @quick', async ({ post, person, server }) => {
  const [, snippet] = /```html\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/embedding.md'), 'utf8'));
  const reader = await person({ init: record });
  await reader.page.goto(post(snippet.replace('https://games.example.org/', server.url), ''));
  await expect(reader.page.locator('[part="surface"]')).toHaveCount(8);
  await expect(reader.the('verdict')).toBeVisible();
  await expect(reader.the('error')).toHaveCount(0);
});

test('the demo post uses every element, and a file dropped on the site is checked', async ({ person, server }) => {
  const reader = await person();
  await reader.page.goto(`${server.url}demo.html`);
  const { modules } = JSON.parse(readFileSync(join(ROOT, 'dist/custom-elements.json')));
  const tags = modules.flatMap(({ declarations }) => declarations.flatMap(({ tagName }) => tagName ?? []));
  expect(tags).toHaveLength(8);
  for (const tag of tags) await expect(reader.page.locator(`${tag} [part="surface"]`).first()).toBeVisible();
  await expect(reader.the('verdict')).toBeVisible();
  await expect(reader.the('error')).toHaveCount(0);

  await reader.page.goto(server.url);
  const dataTransfer = await reader.page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'game.json'));
      return transfer;
    },
    `${fixture('consulto-v1')}`.replace('"box":"chance"', '"box":"ones"'),
  );
  await reader.page.locator('.surface').dispatchEvent('drop', { dataTransfer });
  await expect(reader.the('error')).toContainText(/fails its check at entry \d+/);
});
