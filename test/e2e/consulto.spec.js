import { verify } from '../../dist/lib/verify.js';
import { expect, test } from './fixtures.js';
import { finish, play, playUntilRoll } from './player.js';

test('three players finish with the broker stopped, a latecomer watches, and they play again', async ({
  lobby,
  person,
  server,
}) => {
  const players = await lobby('consulto', 3);
  const [host] = players;
  await host.start();
  const watcher = await person();
  await watcher.page.goto(host.invite);
  await watcher.expectPhase('roll');
  await watcher.loaded('latecomer');
  await server.stop();

  for (const player of players) player.rerolls = true;
  const scores = await finish([...players, watcher]);
  expect(await verify(await watcher.save())).toMatchObject({ ok: true, finished: true, scores, marks: [] });
  await host.the('rematch').click();
  await play(
    players,
    (screens) => screens.every(({ phase }) => phase === 'roll') && screens.some(({ rolled }) => rolled),
  );
  expect(await watcher.totals()).toEqual(['0', '0', '0']);
});

test('kept dice show on every screen and stay, and the badge explains the roll @quick', async ({ lobby }) => {
  const players = await lobby('consulto', 2);
  const [host, guest] = players;
  await host.start();
  await playUntilRoll(players, guest);
  await guest.the('roll').click();
  for (const position of [0, 3]) await guest.enabled('die').nth(position).click();
  await expect(host.page.locator('[data-testid="die"][aria-pressed="true"]')).toHaveCount(2);
  await expect(host.page).toHaveTitle('Dicelink');
  await expect(guest.page).toHaveTitle(/Your turn/);
  const before = await guest.dice();
  await guest.the('roll').click();
  await expect(host.the('announcer')).toContainText(`Bo keeps ${before[0]} ${before[3]} and now has`);
  const after = await host.dice();
  expect([after[0], after[3]]).toEqual([before[0], before[3]]);

  await host.the('fairness').click();
  await expect(host.the('witnessed')).toHaveText(/You witnessed (\d+) of \1 rolls/);
  await host.the('roll-proof').first().click();
  await expect(host.the('roll-proof').first()).toContainText(`gave ${after[1]} ${after[2]} ${after[4]}`);
  await expect(host.the('roll-proof').first().locator('code')).toHaveCount(4);
});

test('a zero needs a second tap; the result is kept, and can be looked at and deleted', async ({ lobby }) => {
  const [solo] = await lobby('consulto', 1);
  await solo.start();
  await expect(solo.the('fairness')).toHaveText('Local dice');
  await solo.the('roll').click();
  await solo.page.locator('.box.zero').first().click();
  await solo.page.getByRole('button', { name: 'Cancel' }).click();
  await expect(solo.page.locator('.box.filled')).toHaveCount(0);
  const [score] = await finish([solo]);

  await solo.page.reload();
  await solo.expectPhase('over');
  await solo.page.getByRole('button', { name: 'Home' }).click();
  await expect(solo.the('results')).toHaveText(`Games 1 · wins 0 · best ${score} · average ${score}`);
  await solo.the('look').click();
  await expect(solo.the('verdict')).toBeVisible();
  await solo.closePanel();
  await solo.page.getByRole('button', { name: 'Delete' }).click();
  await solo.the('confirm').click();
  await expect(solo.the('saved')).toHaveCount(0);
});

test('a hint shows to everyone, and the review adds up for each player', async ({ lobby }) => {
  const players = await lobby('consulto', 2);
  const [host, guest] = players;
  await host.choose('Rules', 'Forced joker');
  await host.addBots(1, 'Expert bot');
  await host.page.getByLabel('Allow hints').click();
  await expect(guest.page.getByLabel('Allow hints')).toBeChecked();
  await host.start();
  await playUntilRoll(players, guest);
  expect(guest.requests.filter((url) => /bots|\.bin$/.test(url))).toEqual([]);
  await guest.the('roll').click();
  await guest.enabled('hint').click();
  await expect(guest.the('note').locator('b')).toHaveText(/^\s*(Keep|Score|Roll all)/);
  await expect(host.the('toasts')).toContainText('Bo took a hint.');

  const scores = await finish(players);
  await guest.the('review').click();
  for (const [seat, name] of ['Ada', 'Bo', 'Pip'].entries()) {
    await guest.page.getByLabel('Review for').selectOption(name);
    const cells = guest.the('review-sums').locator('td');
    await expect(cells.last()).toHaveText(`${scores[seat]}`);
    const figures = (await cells.allTextContents()).map((text) => Number(text.replace('−', '-')));
    const [expected, luck, cost, stake = 0] = figures.slice(0, -1);
    expect(expected).toBe(254.6);
    expect(Math.abs(expected + luck + cost + stake - scores[seat])).toBeLessThan(0.21);
    expect(cost === 0).toBe(name === 'Pip');
  }
});

test('chat stays text, and the history tells the moves', async ({ lobby }) => {
  const players = await lobby('consulto', 2);
  const [host, guest] = players;
  const markup = '<img src=x onerror=alert(1)>';
  await guest.the('chat').click();
  await guest.the('chat-text').fill(markup);
  await guest.page.keyboard.press('Enter');
  await guest.page.getByRole('button', { name: '🎉' }).click();
  await guest.closePanel();
  await expect(host.the('toasts').locator('p')).toHaveText([`Bo: ${markup}`, 'Bo: 🎉']);
  await host.start();
  await play(players, ([screen]) => screen.offers.length === 12);
  await expect((await host.openPanel('history')).getByText(/Ada scores \d+ in/)).toHaveCount(1);
});

test('two players finish a game, and its record verifies @quick', async ({ lobby }) => {
  const players = await lobby('consulto', 2);
  await players[0].start();
  const scores = await finish(players);
  expect(await verify(await players[1].save())).toMatchObject({ ok: true, finished: true, scores, clean: true });
  await expect(players[1].the('result-fairness')).toHaveAttribute('data-level', 'fair');
});
