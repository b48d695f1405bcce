import { expect, test } from './fixtures.js';
import { playOn } from './player.js';

test('Back closes a dialog, then goes home, then leaves; Forward returns to the seat @quick', async ({
  lobby,
  server,
}) => {
  const players = await lobby('consulto', 2);
  await players[0].start();
  for (const player of players) {
    const { page } = player;
    await expect(await player.openPanel('rules')).toContainText('roll five dice');
    await page.goBack();
    await expect(player.the('panel')).toHaveCount(0);
    await player.expectPhase('roll');
    await page.goBack();
    await expect(player.the('resume')).toBeVisible();
    expect(page.url()).toBe(server.url);
    await page.goForward();
    await player.expectPhase('roll');
    expect(page.url()).toBe(players[0].invite);
  }
  await playOn(players);

  const [{ page }] = players;
  await page.getByRole('button', { name: 'Home' }).click();
  await page.waitForURL(server.url);
  await page.goBack();
  expect(page.url()).toBe('about:blank');
});

test('a dialog that is closed by hand or by a reload leaves no step to go back through', async ({ lobby }) => {
  const [player] = await lobby('consulto', 1);
  await player.openPanel('rules');
  await player.closePanel();
  await player.openPanel('keys');
  await player.page.reload();
  await expect(player.the('seat')).toHaveCount(1);
  await player.page.waitForFunction(() => !history.state.dicelink.dialog);
  await player.page.goBack();
  await expect(player.the('resume')).toBeVisible();

  await player.the('menu').click();
  await expect(player.the('broker')).toBeVisible();
  await player.page.goBack();
  await expect(player.the('panel')).toHaveCount(0);
  await expect(player.the('resume')).toBeVisible();
});
