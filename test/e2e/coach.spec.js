// Hints, reviews and practice.
import { expect, test } from './fixtures.js';
import { play } from './player.js';

/** Plays the practice game to its end. */
async function playOn(player) {
  const dialog = player.the('practice');
  const status = dialog.getByTestId('practice-status');
  while ((await status.textContent()).trim() !== 'Game over') {
    await expect(dialog.locator('[data-my-turn]').or(status.getByText('Game over'))).toBeVisible({ timeout: 30_000 });
    await moveOnce(dialog);
  }
}

async function moveOnce(dialog) {
  for (const id of ['confirm', 'play', 'pick', 'box-', 'roll']) {
    const control = dialog
      .locator(`button[data-testid^="${id}"]:not([aria-disabled="true"], [data-colour="black"])`)
      .first();
    if (await control.count()) return control.dispatchEvent('click');
  }
}

test('Nokosu Dice has hints, a review of each round, and its mistakes as puzzles', async ({ lobby }) => {
  const [player] = await lobby('nokosu', 1);
  await player.addBots(2);
  await player.page.getByLabel('Allow hints').click();
  await player.start(2);
  for (const phase of ['draft', 'trick']) {
    await play([player], ([screen]) => screen.phase === phase && screen.controls.includes('hint'));
    await player.the('hint').click();
    await expect(player.the('advice')).toContainText(
      phase === 'draft' ? /Take .*Chance of making each bid: \d:\s\d+%/s : /Play /,
    );
    await expect(player.page.locator('.suggested').first()).toBeVisible();
    await expect(player.the('advice')).toBeInViewport({ ratio: 0.9 });
    await expect(player.the('hint')).toHaveAttribute('aria-disabled', 'true');
  }
  const advice = await player.the('advice').textContent();
  await player.page.reload();
  await expect(player.the('advice')).toContainText(advice.trim().split('.')[0]);

  await play([player], ([{ controls }]) => controls.includes('next'));
  await player.the('review').click();
  await expect(player.the('reviewing')).toBeVisible();
  await expect(player.the('chart')).toBeVisible({ timeout: 60_000 });
  await expect(player.the('margin')).toContainText(/± \d/);
  await expect(player.the('open-hands').getByRole('img')).toHaveCount(39);

  await player.page.getByText('Every decision').click();
  await player.the('retry').last().click();
  await expect(player.the('verdict')).toContainText('The choice then: Play');
  await playOn(player);
  await expect(player.the('verdict')).not.toContainText('The choice then');
  await player.the('again').click();
  await expect(player.the('verdict')).toContainText('The choice then');
  await player.page.keyboard.press('Escape');
  await expect(player.the('practice')).toHaveCount(0);
  await expect(player.the('retry').last()).toBeFocused();

  await play([player]);
  await player.the('review').click();
  await expect(player.page.getByRole('combobox', { name: 'Round' })).toHaveValue('2');
  await player.page.getByRole('button', { name: 'Home' }).click();
  await player.the('practice-nokosu').click();
  await expect(player.the('trend')).toContainText('Games: 1.', { timeout: 90_000 });
  await expect(player.the('puzzle').first()).toContainText(/(Pick|Trick) \d+ · −\d/);
});

test('a Consulto hint shows what the next best cost, and a solved puzzle stays solved', async ({ lobby }) => {
  const [player] = await lobby('consulto', 1);
  await player.addBots(1);
  await player.page.getByLabel('Allow hints').click();
  await player.start();
  await play([player], ([{ controls }]) => controls.includes('hint'));
  await player.the('hint').click();
  await expect(player.the('alternative')).toHaveText([/: −?\d+\.\d points/, /: −?\d+\.\d points/]);
  await play([player]);
  await player.the('review').click();
  await player.the('retry').first().waitFor();
  await player.page.getByRole('button', { name: 'Home' }).click();
  await player.the('practice-consulto').click();
  await expect(player.the('puzzle')).toHaveCount(3);
  await player.the('retry').first().click();

  const dialog = player.the('practice');
  await dialog.getByTestId('hint').click();
  const best = await dialog.getByTestId('note').locator('b').textContent();
  if (best.startsWith('Score')) {
    await dialog
      .locator('[data-testid^="box-"]', { hasText: best.slice('Score '.length) })
      .first()
      .click();
    if (await dialog.getByTestId('confirm').count()) await dialog.getByTestId('confirm').click();
  } else {
    for (const face of best.match(/\d/g) ?? [])
      await dialog.locator(`[data-testid="die"][data-value="${face}"][aria-pressed="false"]`).first().click();
    await player.page.keyboard.press('r');
  }
  await expect(player.the('verdict')).toHaveText('That is the coach’s choice too.');
  await player.page.reload();
  await expect(player.the('puzzle').first()).toContainText('Solved');
  await expect(player.the('trend')).toContainText('Games: 1.');
});
