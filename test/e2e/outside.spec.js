// Outside games on a page: the plain board, faults, and pages that lack the game.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import { build } from 'vite';
import { ROOT } from '../../scripts/run.js';
import { expect, test as base } from './fixtures.js';
import { layoutFaults } from './layout.js';
import { LOOPBACK } from './packed.js';
import { finish, gather, play } from './player.js';
import { CLI, serve } from './server.js';

const page = (code, body = '<dicelink-table></dicelink-table>') => `<!doctype html><html lang="en"><title>Games</title>
<meta name="viewport" content="width=device-width"><main><h1>Games</h1>${body}</main><script type="module">
import { registerGame } from '/embed/index.js';
import { pig, scripted, FAULTY } from '/games.js';
${code}</script>`;

const PAGES = {
  pig: page('registerGame(pig);', '<dicelink-table game="pig"></dicelink-table><dicelink-replay></dicelink-replay>'),
  later: page('registerGame({ ...pig, version: 2 });'),
  none: page('window.addPig = () => registerGame(pig);'),
  faulty: page("registerGame(FAULTY['a die of 300 sides'][0]);"),
  slip: page("registerGame({ ...pig, board() { throw new Error('<b>oops</b>'); } });"),
  cards: page(`const move = (seat) => ({ kind: 'move', seat });
    registerGame(scripted([{ kind: 'deal', cardsEach: 2 }, move(0), move(1)], { deck: { cards: () => 8 } }));`),
};

const test = base.extend({
  server: async ({ afterwards }, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'dicelink-outside-'));
    afterwards(() => rmSync(folder, { recursive: true }));
    const lib = { entry: join(ROOT, 'test/support/outside-games.js'), formats: ['es'], fileName: () => 'games.js' };
    await build({ configFile: false, logLevel: 'error', build: { lib, outDir: folder } });
    for (const [name, text] of Object.entries(PAGES)) writeFileSync(join(folder, `${name}.html`), text);
    const server = await serve({ command: [process.execPath, CLI, 'serve', '--site', folder, ...LOOPBACK] });
    afterwards(server.stop);
    await use(server);
  },
});

const wishes = ['[data-type="ROLL"]', '[data-type="HOLD"]'];

test('a game with no board gets a plain one, a bot, options, undo, a series and a replay @quick', async ({
  person,
  server,
}) => {
  const players = [await person({ init: { content: axe.source } }), await person({ locale: 'de' })];
  const [host, guest] = players.map((player) => Object.assign(player, { wishes }));
  await gather(players, `${server.url}pig.html`, 'pig');
  await host.choose('Target', '20');
  await expect(guest.page.getByRole('combobox', { name: 'Target' })).toHaveValue('20');
  await host.addBots(1);
  await host.start();
  await play(players, async ([{ myTurn, controls }]) => myTurn && controls.filter((id) => id === 'move').length === 2);
  await expect(host.the('move')).toHaveText(['Roll', 'Hold']);
  await expect(host.the('facts')).toContainText('Target: 20');
  expect(await layoutFaults(host)).toEqual([]);
  expect((await host.page.evaluate(() => window.axe.run())).violations.map(({ id }) => id)).toEqual([]);

  const before = await host.totals();
  await host.the('move').first().focus();
  await host.page.keyboard.press('ArrowRight');
  await host.page.keyboard.press('Enter');
  await expect(guest.the('announcer')).toContainText('Ada: Hold.');
  await host.enabled('undo').click();
  await expect.poll(() => guest.totals()).toEqual(before);

  const totals = await finish(players);
  expect(Math.max(...totals)).toBeGreaterThanOrEqual(20);
  await expect(host.the('wins')).toHaveCount(3);
  const buffer = Buffer.from(await host.save());
  await host.the('file').setInputFiles({ name: 'pig.json', mimeType: 'application/json', buffer });
  await expect(host.the('verdict')).toContainText('has been checked');

  await guest.page.goto(server.url);
  await guest.the('check-file').click();
  await guest.the('file').setInputFiles({ name: 'pig.json', mimeType: 'application/json', buffer });
  await expect(guest.the('error')).toContainText('hat das Spiel „pig“ nicht');
});

test('a page that lacks the game, or has another version, says so and accuses nobody', async ({ person, server }) => {
  const [host, guest] = [await person(), await person()];
  const invite = await host.host(`${server.url}pig.html`, 'pig');
  await guest.page.goto(invite.replace('pig.html', 'later.html'));
  await expect(guest.the('error')).toContainText('needs version 1 of Pig, and this page has version 2');
  await guest.page.goto(invite.replace('pig.html', 'none.html'));
  await expect(guest.the('error')).toContainText('does not have the game “pig”');
  await expect(guest.page.getByText(/refused|broke the rules/)).toHaveCount(0);
  await guest.page.evaluate(() => window.addPig());
  await expect(guest.the('join')).toBeVisible();
});

test('a fault in the rules is named on every screen, and the table goes on to another game', async ({
  person,
  server,
}) => {
  const players = [await person(), await person()];
  await gather(players, `${server.url}faulty.html`, 'scripted');
  await players[0].start();
  for (const player of players) {
    await expect(player.the('error')).toContainText(/no player is to blame.*a die of 300 sides/);
    await player.expectPhase('stopped');
  }
  await players[0].the('to-lobby').click();
  await players[0].choose('Game', 'Consulto');
  await players[0].start();
  await expect(players[1].the('roll')).toBeVisible();
});

test('a board that throws is named as text, and the plain one stands in', async ({ person, server }) => {
  const player = Object.assign(await person(), { wishes });
  await player.page.goto(`${server.url}slip.html`);
  await player.the('bots-pig').click();
  await player.enabled('start').click();
  await expect(player.the('error')).toContainText('board() threw Error: <b>oops</b>');
  await play([player]);
});

test('on a shared device, a hand shows only once its player has asked for it', async ({ person, server }) => {
  const player = await person();
  await player.page.goto(`${server.url}cards.html`);
  await player.the('pass-scripted').click();
  await player.addPlayer('Bo');
  await player.start();
  for (const _ of ['first', 'second']) {
    await expect(player.the('uncover')).toBeVisible();
    await expect(player.the('secrets')).toHaveCount(0);
    await player.the('uncover').click();
    await expect(player.the('secrets').getByRole('img')).toHaveCount(2);
    await player.the('move').click();
  }
  await player.expectPhase('over');
});
