import { verify } from '../../dist/lib/verify.js';
import { DESKTOP, LANDSCAPE, PHONE } from './browser.js';
import { expect, test } from './fixtures.js';
import { layoutFaults } from './layout.js';
import { finish, play, playOn, playUntilTurn } from './player.js';

for (const [count, rounds, tag] of [
  [3, 1, ' @quick'],
  [3, 3, ''],
  [4, 1, ''],
  [5, 2, ''],
]) {
  test(`${count} players finish ${rounds} of ${count} rounds, black dice included${tag}`, async ({ lobby }) => {
    const players = await lobby('nokosu', count);
    players[1].takesBlack = true;
    await players[0].start(rounds < count && rounds);
    const scores = await finish(players);
    const text = await players[1].save();
    expect(await verify(text)).toMatchObject({ ok: true, finished: true, scores, marks: [] });
    expect(JSON.parse(text).entries.filter(({ move }) => move?.back)).toHaveLength(rounds);
    expect(players[1].requests.join(), 'the site lets libsodium run').toContain('quick-dealer');
  });
}

test('the replay shows how far it has checked the proofs, and then all hands', async ({ lobby, person, server }) => {
  const [player] = await lobby('nokosu', 1);
  await player.addBots(2);
  await player.start(2);
  await finish([player]);
  const buffer = Buffer.from(await player.save());
  const reader = await person();
  await reader.page.goto(server.url);
  await reader.the('check-file').click();
  await reader.the('file').evaluate((input) => {
    const root = input.getRootNode();
    const shown = (window.shown = []);
    const note = () => shown.push(root.querySelector('progress')?.position);
    new MutationObserver(note).observe(root, { subtree: true, attributes: true });
  });
  await reader.the('file').setInputFiles({ name: 'game.json', mimeType: 'application/json', buffer });
  await expect(reader.the('verdict')).toBeVisible();
  const shown = (await reader.page.evaluate(() => window.shown)).filter((position) => position > 0);
  expect(new Set(shown).size).toBeGreaterThan(10);
  expect(shown).toEqual(shown.toSorted((a, b) => a - b));
  await expect(reader.page.locator('.open .card')).toHaveCount(27);
});

test('one person finishes a game against two bots, and is told why a piece may not be played', async ({ lobby }) => {
  const [player] = await lobby('nokosu', 1);
  await player.addBots(2, 'Expert bot');
  await player.start();
  const barred = player.page.locator('[data-testid="play"][data-kind="card"][aria-disabled="true"]');
  await play([player], async ([{ myTurn, phase }]) => myTurn && phase === 'trick' && (await barred.count()) > 0);
  await barred.first().click({ force: true });
  await expect(player.the('note')).toContainText('You must follow');
  await player.the('fairness').click();
  await expect(player.the('panel')).toContainText('The bots’ hands are known to the device of Ada');
  await player.closePanel();
  expect(await finish([player])).toHaveLength(3);
});

test('people on one device get a cover between turns, and a watcher sees no hand', async ({ lobby, person }) => {
  const [device] = await lobby('nokosu', 1);
  await device.addPlayer('Kit');
  await device.addBots(1);
  await device.start(1);
  const watcher = await person();
  await watcher.page.goto(device.invite);
  const hands = [];
  while (hands.length < 2) {
    await expect(device.the('uncover')).toBeVisible();
    expect(await device.hand()).toEqual([]);
    await device.the('uncover').click();
    await expect.poll(async () => (await device.hand()).length).toBe(9);
    hands.push(await device.hand());
    await device.step();
  }
  expect(new Set(hands.flat()).size).toBe(18);
  await expect(watcher.page.getByText('Hands stay hidden')).toBeVisible();
  await expect(watcher.page.locator('.card')).toHaveCount(0);
  await playOn([device], [watcher]);
});

test('the guide plays a round by keyboard with no connection, and a reload goes on where it was', async ({
  person,
  server,
}) => {
  const player = await person();
  await player.page.goto(server.url);
  await player.the('guide-nokosu').click();
  await expect(player.the('status')).toContainText('That is a trick');
  await expect(player.enabled('pick')).toHaveCount(0);
  await expect(player.page.locator('.black')).toHaveCount(0);
  await playUntilTurn([player], player, 'trick');
  const [said, hand] = [await player.the('status').textContent(), await player.hand()];
  await player.page.reload();
  await expect(player.the('status')).toHaveText(said);
  expect(await player.hand()).toEqual(hand);

  await player.enabled('play').first().focus();
  player.step = ({ myTurn, controls }) =>
    (myTurn || controls.includes('next')) && player.page.keyboard.press('Enter').then(() => true);
  await play([player]);
  await player.the('done').click();
  await player.the('guide-nokosu').click();
  await expect(player.the('status')).toContainText('That is a trick');
  expect(player.requests.filter((url) => url.startsWith('ws'))).toEqual([]);
});

test('a five-player trick fits a phone and a desktop, with no overlap', async ({ lobby }) => {
  const [player] = await lobby('nokosu', 1, { name: 'Maximiliane von Würfelen' });
  await player.addBots(4);
  await player.start();
  await playUntilTurn([player], player, 'trick');
  for (const size of [PHONE, LANDSCAPE, DESKTOP]) {
    await player.page.setViewportSize(size);
    expect(await layoutFaults(player, { fits: true })).toEqual([]);
  }
});

test('after the draft, everyone sees their dice placed on named slots, and then the trick', async ({ lobby }) => {
  const players = await lobby('nokosu', 3);
  await players[0].start();
  await play(players, (screens) => screens.some(({ phase }) => phase === 'place'));
  const seen = async (player) => ({
    slots: await player.the('placing').locator('small').allTextContents(),
    dice: await player.the('placing').locator('.die').count(),
  });
  const names = [/^\w+ \d$/, /^other \ds$/, /^other [a-z]+$/, /^no trump$/].map(expect.stringMatching);
  await Promise.all(players.map((player) => expect.poll(() => seen(player)).toEqual({ slots: names, dice: 4 })));
  for (const player of players) await player.expectPhase('trick');
  await playOn(players);
});
