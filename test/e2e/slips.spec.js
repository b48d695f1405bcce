// Second taps, slow turns and reloads: what a thumb or a pocket does to a table.
import { expect, test } from './fixtures.js';
import { play, playUntilRoll, playUntilTurn } from './player.js';

const names = (player) => player.the('seat').locator('bdi');

/** Two separate taps on one spot, whatever is there by then. */
async function tapTwice({ page }, control, pause) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  const spot = [x + width / 2, y + height / 2];
  await page.mouse.click(...spot);
  await page.waitForTimeout(pause);
  await page.mouse.click(...spot);
}

test('a turn that runs out is counted down, played by a bot and told, and the next has its full time', async ({
  lobby,
}) => {
  const [ada] = await lobby('consulto', 1);
  await ada.addBots(1);
  await ada.choose('Turn timer', '15 s, then a bot moves');
  await ada.start();
  await playUntilRoll([ada], ada);
  await ada.the('roll').click();
  await ada.enabled('die').first().click();
  await expect(ada.the('countdown')).toHaveText(/^1\d s$/);
  await expect(ada.the('countdown')).toContainText('A bot moves for you in');
  await expect(ada.the('toasts')).toContainText('A bot moved for Ada');
  await expect(ada.the('countdown')).toHaveText(/^(1\d|9) s$/);
  await expect(ada.the('die').first()).not.toHaveAttribute('data-value');
  await expect((await ada.openPanel('history')).getByText('A bot moved for Ada').first()).toBeVisible();
});

test('a second tap removes or moves no second seat, and each bot has a level of its own', async ({ lobby }) => {
  const [ada] = await lobby('consulto', 1);
  await ada.addBots(4);
  const [, first, second, third, fourth] = await names(ada).allTextContents();
  await ada.choose(`Level of ${third}`, 'Expert bot');
  const button = (seat, name) => ada.the('seat').nth(seat).getByRole('button', { name });
  await tapTwice(ada, button(1, `Remove ${first}`), 150);
  await ada.page.waitForTimeout(600);
  await expect(names(ada)).toHaveText(['Ada', second, third, fourth]);
  await tapTwice(ada, button(3, /^Move/), 150);
  await ada.page.waitForTimeout(600);
  await expect(names(ada)).toHaveText(['Ada', second, fourth, third]);
  await expect(ada.the('seat').locator('option:checked')).toHaveText(['Good bot', 'Good bot', 'Expert bot']);
});

test('chat keeps its authors, removing a person asks first and lasts, and the door can be shut', async ({
  lobby,
  person,
}) => {
  const [ada, bo, cy] = await lobby('consulto', 3);
  for (const player of [bo, cy]) {
    await player.the('chat').click();
    await player.the('chat-text').fill(`I am ${player.name}`);
    await player.page.keyboard.press('Enter');
    await expect(ada.the('toasts')).toContainText(`I am ${player.name}`);
    await player.closePanel();
  }
  await ada.tapSeat(2, /^Move/);
  await expect(names(ada)).toHaveText(['Ada', 'Cy', 'Bo']);
  await ada.page.waitForTimeout(550);
  await tapTwice(ada, ada.page.getByRole('button', { name: 'Remove Bo' }), 150);
  await expect(ada.page.getByText('Remove Bo from the table?')).toBeVisible();
  await expect(bo.the('seat')).toHaveCount(3);
  await ada.the('confirm').click();
  await expect(bo.the('error')).toContainText('removed you');
  await expect(bo.page.getByRole('button', { name: 'Try again' })).toHaveCount(0);
  await bo.page.reload();
  await expect(bo.the('error')).toContainText('removed you');
  await ada.page.reload();
  await ada.the('chat').click();
  await expect(ada.the('panel')).toContainText(/Bo\W+I am Bo\s*Cy\W+I am Cy/);
  await ada.closePanel();

  const stranger = await person();
  await (await ada.openPanel('people')).getByLabel('Lock the table').click();
  await expect(ada.page.getByLabel('Lock the table')).toBeChecked();
  await stranger.page.goto(ada.invite);
  await expect(stranger.the('error')).toContainText('locked this table');
  await ada.page.getByLabel('Lock the table').click();
  await ada.the('renew').click();
  await ada.the('confirm-renew').click();
  await expect(cy.the('invite')).not.toHaveValue(ada.invite);
  await stranger.page.reload();
  await expect(stranger.the('error')).toContainText('replaced this invite');
  await stranger.join(await cy.the('invite').inputValue());
  await cy.page.reload();
  await expect(names(cy)).toHaveText(['Ada', 'Cy', 'Di']);
});

test('dice that are marked stay so over a reload, and a box can take a second tap', async ({ lobby }) => {
  const [ada] = await lobby('consulto', 1, { preferences: { hurry: true, confirm: true } });
  await ada.start();
  await ada.the('roll').click();
  for (const position of [1, 4]) await ada.enabled('die').nth(position).click();
  const kept = () => ada.the('die').evaluateAll((dice) => dice.map(({ ariaPressed }) => ariaPressed === 'true'));
  await expect.poll(kept).toEqual([false, true, false, false, true]);
  await ada.page.waitForTimeout(300);
  await ada.page.reload();
  await expect.poll(kept).toEqual([false, true, false, false, true]);
  await ada.the('box-chance').click();
  await expect(ada.the('confirm')).toContainText('in Chance');
  await expect(ada.the('total')).toHaveText('0');
  await ada.the('box-chance').click();
  await expect(ada.the('total')).not.toHaveText('0');
  await ada.enabled('undo').click();
  await expect(ada.the('total')).toHaveText('0');
});

test('on a shared phone the cover falls at the tap, and no second tap lifts it', async ({ person, server }) => {
  const phone = await person();
  await phone.page.goto(server.url);
  await phone.the('pass-nokosu').click();
  for (const name of ['Kit', 'Lou']) await phone.addPlayer(name);
  await phone.start(1);
  for (const [phase, id] of [
    ['draft', 'pick'],
    ['trick', 'play'],
  ])
    for (const end of ['first', 'last']) {
      await playUntilTurn([phone], phone, phase);
      await phone.the('uncover').click();
      await tapTwice(phone, phone.enabled(id, ':not([data-colour="black"])')[end](), 550);
      await expect(phone.the('uncover')).toBeVisible();
      expect(await phone.hand()).toEqual([]);
    }
  await phone.the('uncover').click();
  const shownAtNextFrame = await phone
    .enabled('play')
    .first()
    .evaluate(async (piece) => {
      const root = piece.getRootNode();
      piece.click();
      await new Promise(requestAnimationFrame);
      return root.querySelectorAll('.hand .piece').length;
    });
  expect(shownAtNextFrame).toBe(0);
});

test('a bot waits while a drafted die can be taken back, and a card can take a second tap', async ({ lobby }) => {
  const [ada] = await lobby('nokosu', 1, { preferences: { confirm: true } });
  await ada.addBots(2);
  await ada.start(1);
  await playUntilTurn([ada], ada, 'draft');
  const dice = await ada.the('pick').count();
  await ada.step();
  await ada.enabled('undo').click();
  await expect(ada.the('toasts')).toContainText('Taken back: Ada takes');
  await expect(ada.the('pick')).toHaveCount(dice);
  await play([ada], ([{ myTurn, phase }]) => myTurn && phase === 'trick');
  const hand = await ada.hand();
  await ada.enabled('play').first().click();
  await expect(ada.enabled('confirm')).toBeVisible();
  expect(await ada.hand()).toEqual(hand);
  await ada.the('confirm').click();
  await expect.poll(() => ada.hand()).toHaveLength(hand.length - 1);
  await expect(ada.enabled('undo')).toHaveCount(0);
});
