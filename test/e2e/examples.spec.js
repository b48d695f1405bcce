// The examples and the guide's games, each from the packed package in a folder of its own.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../../scripts/run.js';
import { owedShares } from '../../src/fair/deck.ts';
import { createVault } from '../../src/fair/vault.ts';
import { outsideGame } from '../../machines/outside/game.ts';
import { readRecord } from '../../src/log/record-reader.ts';
import { decode } from '../../src/net/wire.ts';
import { expect, test } from './fixtures.js';
import { INSTALL, LOOPBACK, pack, promised, sh, snippets } from './packed.js';
import { finish, gather, play, playOn } from './player.js';
import { serve } from './server.js';

test.describe.configure({ timeout: 900_000 });

let folder, packed;
test.beforeAll(() => (packed = pack((folder = mkdtempSync(join(tmpdir(), 'dicelink-games-'))))));
test.afterAll(() => rmSync(folder, { recursive: true }));

async function serveSite(app, site, afterwards) {
  const server = await serve({ command: ['npx', 'dicelink', 'serve', '--site', site, ...LOOPBACK], cwd: app });
  afterwards(server.stop);
  return server;
}

/** Runs in the page: keeps every message with a part of a secret that leaves it. */
function keepSent() {
  const { send } = RTCDataChannel.prototype;
  RTCDataChannel.prototype.send = function (data) {
    const text = new TextDecoder().decode(data);
    if (/"(share|part|split)"/.test(text)) void window.noteSent([...new Uint8Array(data)]);
    return send.call(this, data);
  };
}

/**
 * A hidden card opens only with its holder's share. That may leave a device in no message but the move that shows it,
 * so every share sent has to be one that the log asked for, and the log must never ask for a holder's.
 */
async function expectSecretsKept(record, definition, sent) {
  const logged = new Set();
  let before;
  const tools = { games: { [definition.id]: outsideGame(definition) }, checker: createVault() };
  const trusting = { ...tools, checker: { ...tools.checker, checkStep: async () => undefined } };
  const { state: last } = await readRecord(record, trusting, (state, { entry }) => {
    if (entry.type === 'share') {
      const { draws, holders } = before.deck;
      const seats = owedShares(before.deck, entry.dealer).map(
        (at) => draws.find(({ position }) => position === at).seat,
      );
      expect(seats.map((seat) => holders[seat])).not.toContain(entry.dealer);
      for (const share of entry.shares) logged.add(share);
    }
    before = state;
  });
  expect(last.games[0].finished).toBe(true);
  const entries = sent.flatMap(({ entry, entries = [entry] }) => entries);
  const shares = entries.flatMap((entry) => entry?.shares ?? []);
  expect(shares.length).toBeGreaterThan(0);
  expect(shares.filter((share) => !logged.has(share))).toEqual([]);
  expect(entries.filter((entry) => ['part', 'split'].includes(entry?.type))).toEqual([]);
}

const EXAMPLES = {
  'liars-dice': { option: ['Dice each', '2'], wishes: ['[data-type="BID"]', '[data-type="DOUBT"]'] },
  'crazy-eights': { option: ['Rounds', '1'], wishes: ['[data-type="PLAY"]'] },
};

for (const [id, { option, wishes }] of Object.entries(EXAMPLES))
  test(`${id} compiles, passes simulate, outlasts a reload and a lost host, keeps its secrets, and verifies`, async ({
    person,
    afterwards,
  }) => {
    const app = join(folder, id);
    cpSync(join(ROOT, 'examples', id), app, { recursive: true, filter: (path) => !/(node_modules|dist)$/.test(path) });
    sh(`npm pkg set "dependencies.dicelink=file:${packed}" && ${INSTALL}`, app);
    expect(JSON.parse(readFileSync(join(app, 'tsconfig.json'), 'utf8')).compilerOptions.strict).toBe(true);
    expect(sh('npm test', app)).toContain('12 games passed');
    sh('npm run build', app);
    const server = await serveSite(app, 'dist/site', afterwards);

    const sent = [];
    const players = [];
    while (players.length < 3) {
      const player = Object.assign(await person({ init: keepSent }), { wishes });
      await player.page.context().exposeFunction('noteSent', (bytes) => sent.push(decode(Uint8Array.from(bytes))));
      players.push(player);
    }
    const [host, second, third] = players;
    const invite = await gather(players, server.url, id);
    await host.choose(...option);
    await host.start();
    const secrets = (player) =>
      player
        .the('secrets')
        .getByRole('img', { name: /\d/ })
        .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
    await expect.poll(() => secrets(third)).not.toEqual([]);
    const held = await secrets(third);
    await third.page.reload();
    await expect.poll(() => secrets(third)).toEqual(held);
    await playOn(players.slice(0, 2), [third]);

    const { page } = host;
    await page.goto('about:blank');
    await expect.poll(async () => [(await second.look()).role, (await third.look()).role]).toContain('hosting');
    await page.goto(invite);
    const totals = await finish(players);

    await expect.poll(async () => (await third.save()).match(/"result"/g)?.length).toBe(3);
    const record = await third.save();
    writeFileSync(join(app, 'game.json'), record);
    const { ok, finished, scores, marks } = JSON.parse(
      sh('npx dicelink verify game.json --json --game dist/lib/game.js', app),
    );
    expect([ok, finished, scores, marks]).toEqual([true, true, totals, []]);
    const [definition] = Object.values(await import(join(app, 'dist/lib/game.js')));
    await expectSecretsKept(record, definition, sent);
  });

test("the guide's games compile, pass simulate, and play on a page, the first in under 60 lines", async ({
  person,
  afterwards,
}) => {
  const app = join(folder, 'guide');
  mkdirSync(app);
  const write = (file, text) => writeFileSync(join(app, file), text);
  const [[pig, high], [page], [check], commands] = ['ts', 'html', 'js', 'sh'].map((kind) =>
    snippets('docs/games.md', kind),
  );
  expect(pig.split('\n').length).toBeLessThan(60);
  write('package.json', '{}');
  write('pig.ts', pig);
  write('high.ts', high);
  write('check.js', check);
  write('index.html', page);
  sh(commands[0].replace('PATH-OR-GIT-URL-OF-DICELINK', packed).replaceAll('npm install', INSTALL), app);
  const [compile, , verify] = commands[2].split('\n');
  sh(`${compile} high.ts`, app);
  expect([sh('node check.js', app).trim()]).toEqual(promised(check));

  sh('npx vite build', app);
  write('index.html', page.replaceAll('pig', 'high'));
  sh('npx vite build --outDir dist/high --base ./', app);
  const server = await serveSite(app, 'dist', afterwards);
  const players = [await person(), await person()];
  await gather(players, `${server.url}high/`, 'high');
  await players[0].start();
  await finish(players);

  await gather(players, server.url, 'pig');
  for (const player of players) player.wishes = ['[data-type="ROLL"]', '[data-type="HOLD"]'];
  await players[0].choose('Target', '20');
  await players[0].addBots(1);
  await players[0].start();
  await play(players);
  write('saved-game.json', await players[1].save());
  expect(sh(verify, app)).toContain('Sound');
});
