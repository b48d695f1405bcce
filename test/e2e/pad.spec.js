import axe from 'axe-core';
import { BOXES } from '../../src/games/consulto/box.ts';
import { expect, test } from './fixtures.js';
import { layoutFaults } from './layout.js';
import { Player } from './player.js';

/** Opens the pad, unless the page has come back with it. */
async function openPad(player, game) {
  const button = player.the(`pad-${game}`);
  await expect(async () => {
    if (await button.isVisible()) await button.click({ timeout: 500 });
    await expect(player.the('pad-note')).toBeVisible({ timeout: 500 });
  }).toPass({ intervals: [0], timeout: 20_000 });
}

async function begin(player, url, game, names, choices = {}) {
  await player.page.goto(url);
  await openPad(player, game);
  for (const [seat, name] of names.entries()) {
    if ((await player.the('pad-name').count()) === seat) await player.the('pad-add').press('Enter');
    await player.the('pad-name').nth(seat).fill(name);
  }
  for (const [name, label] of Object.entries(choices))
    await player.page.getByRole('combobox', { name }).selectOption({ label });
  await player.the('pad-start').press('Enter');
}

async function tapDice(player, box, seat, dice) {
  await player.the(`pad-box-${box}`).nth(seat).press('Enter');
  await player.the('pad-dialog').waitFor();
  await player.page.keyboard.type(`${dice}\n`);
}

async function fillAll(player, id, values) {
  for (const [seat, value] of values.entries()) await player.the(id).nth(seat).fill(`${value}`);
}

const expectTotals = (player, totals) => expect(player.the('total')).toHaveText(totals.map(String));

async function expectUsable(player) {
  expect(await layoutFaults(player)).toEqual([]);
  const { violations } = await player.page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  expect(violations.map(({ id, nodes }) => `${id} at ${nodes[0].target.flat().at(-1)}`)).toEqual([]);
}

test('a Consulto pad takes dice and points, and keeps them over a reload and across tabs', async ({
  person,
  server,
}) => {
  const player = await person({ init: { content: axe.source } });
  await begin(player, server.url, 'consulto', ['Ada', 'Bo'], { Rules: 'Forced joker' });

  await player.the('pad-box-fiveOfAKind').first().dblclick();
  await expect(player.the('pad-die')).toHaveCount(0);
  await player.the('pad-face-4').click({ clickCount: 5 });
  await expect(player.the('pad-preview')).toHaveText('Points: 50');
  await expectUsable(player);
  await player.the('pad-save').dblclick();
  await expect(player.the('pad-dialog')).toBeHidden();
  await expect(player.the('pad-status')).toContainText('Bo is next');

  await tapDice(player, 'chance', 0, '44444');
  await expect(player.the('pad-error')).toContainText('It must go to: Fours');
  await player.page.keyboard.press('Escape');
  await expect(player.the('pad-box-chance').first()).toBeFocused();
  await tapDice(player, 'fours', 0, '44444');
  await expectTotals(player, [170, 0]);

  await player.the('pad-box-threes').last().click();
  await player.the('pad-by-points').press('Enter');
  await player.the('pad-points').fill('10');
  await player.the('pad-points').press('Enter');
  await expect(player.the('pad-error')).toContainText('10 is not possible in Threes');
  await expect(player.the('pad-points')).toHaveValue('10');

  const other = new Player(await player.page.context().newPage(), 'Bo');
  await other.page.goto(server.url);
  await openPad(other, 'consulto');
  await tapDice(other, 'ones', 1, '11234');
  await tapDice(other, 'threes', 1, '31245');
  await expectTotals(player, [170, 5]);
  await player.the('pad-points').fill('9');
  await player.the('pad-points').press('Enter');
  await expect(player.the('pad-error')).toContainText('Another tab has changed this entry');
  await player.the('pad-points').press('Enter');
  await expectTotals(other, [170, 11]);

  await player.page.reload();
  await openPad(player, 'consulto');
  await expectTotals(player, [170, 11]);
  await expectUsable(player);

  await player.the('pad-box-largeStraight').first().press('Enter');
  await player.the('pad-by-points').press('Enter');
  await player.the('pad-points').fill('40');
  await player.page.getByLabel('Extra Consulto').check();
  await player.the('pad-save').press('Enter');
  await expectTotals(player, [310, 11]);
  await player.the('pad-box-fiveOfAKind').first().press('Enter');
  await player.the('pad-clear').press('Enter');
  await expectTotals(player, [60, 11]);
});

test('a pad that cannot be saved says so, and plays to the end', async ({ person, server }) => {
  const player = await person();
  await begin(player, server.url, 'consulto', ['Ada']);
  await player.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  for (const box of BOXES) await tapDice(player, box, 0, '12345');
  await expect(player.the('pad-warning')).toContainText('has not saved the pad');
  await expect(player.the('pad-standings')).toBeFocused();
  await expectTotals(player, [100]);
});

test('a Nokosu Dice pad scores rounds, takes corrections and counts the series', async ({ person, server }) => {
  const player = await person({ init: { content: axe.source }, colorScheme: 'dark' });
  await begin(player, server.url, 'nokosu', ['Ada', 'Bo', 'Cy', 'Di'], { Rounds: '2', Series: 'First to 2 wins' });

  await player.the('pad-round-1').first().click();
  for (const [seat, bid] of ['3', '5', '2', '0'].entries()) await player.the('pad-bid').nth(seat).selectOption(bid);
  await fillAll(player, 'pad-tricks', [3, 6, 4, 0]);
  await expect(player.the('pad-count')).toHaveText('The tricks add up to 13, but a round has 14.');
  await expectUsable(player);
  await player.the('pad-save').click();
  await expect(player.the('pad-miscount')).toBeVisible();
  await expect(player.the('pad-status')).toHaveText('Round 2: Bo deals.');

  await player.the('pad-round-2').first().press('Enter');
  await player.the('pad-by-points').press('Enter');
  await fillAll(player, 'pad-points', [19, 2, 3, 8]);
  await player.the('pad-save').press('Enter');
  await expect(player.the('pad-error')).toContainText('Ada cannot have 19 points');
  await fillAll(player, 'pad-points', [1]);
  await player.the('pad-save').press('Enter');
  await expect(player.the('pad-status')).toHaveText('Di wins!');

  await player.the('pad-round-1').nth(1).press('Enter');
  await fillAll(player, 'pad-tricks', [3, 7]);
  await player.the('pad-save').press('Enter');
  await expectTotals(player, [24, 9, 7, 38]);
  await expect(player.the('pad-miscount')).toBeHidden();
  await expectUsable(player);

  await player.the('pad-next').dblclick();
  await expect(player.the('pad-dialog')).toBeHidden();
  await player.page.reload();
  await openPad(player, 'nokosu');
  await expectTotals(player, [0, 0, 0, 0]);
  await expect(player.the('wins')).toHaveText(['0', '0', '0', '1']);

  await player.the('pad-settings').press('Enter');
  await player.the('pad-name').last().fill(' ');
  await player.the('pad-start').press('Enter');
  await expect(player.the('pad-error')).toHaveText('Type a name for player 4.');
  await player.the('pad-name').last().fill('Dina');
  await player.the('pad-start').press('Enter');
  await expect(player.the('series').getByRole('row', { name: 'Dina 1 38' })).toBeVisible();

  await player.the('pad-restart').press('Enter');
  await player.the('pad-confirm').press('Enter');
  await player.the('pad-remove').last().press('Enter');
  await player.the('pad-start').press('Enter');
  await expectTotals(player, [0, 0, 0]);
  await expect(player.the('wins')).toHaveText(['0', '0', '0']);
});
