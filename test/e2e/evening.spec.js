// A run of games at one table, and the people and devices that come and go.
import { readFile } from 'node:fs/promises';
import { verify } from '../../dist/lib/verify.js';
import { DESKTOP } from './browser.js';
import { expect, test } from './fixtures.js';
import { layoutFaults } from './layout.js';
import { finish, play, playOn, playUntilRoll } from './player.js';

const seriesOn = async (player) =>
  Object.fromEntries(
    await player
      .the('series')
      .locator('tbody tr')
      .evaluateAll((rows) =>
        rows.map(({ cells: [name, ...figures] }) => [
          name.querySelector('bdi').textContent,
          figures.map(({ textContent }) => Number(textContent)),
        ]),
      ),
  );

test('an evening: both games, an undo, a latecomer, a seat moved in mid-trick and a reload', async ({
  lobby,
  person,
}) => {
  const three = await lobby('consulto', 3);
  const [ada, bo, cy] = three;
  await ada.choose('Series', 'First to 3 wins');
  await ada.start();
  await playUntilRoll(three, bo);
  await bo.the('roll').click();
  await bo.the('box-chance').click();
  await expect(cy.the('total').nth(1)).not.toHaveText('0');
  const dice = (await bo.the('announcer').textContent()).match(/Bo rolls ((?:\d ?){5})/)[1].split(' ');
  await bo.enabled('undo').click();
  for (const player of three) await expect(player.the('total').nth(1)).toHaveText('0');
  await expect(ada.the('toasts')).toContainText(/Taken back: Bo scores \d+ in Chance/);
  expect(await bo.dice()).toEqual(dice);

  const di = await person();
  await di.page.goto(ada.invite);
  await expect(di.the('watching')).toHaveText('You are watching.');
  await di.the('name').fill(di.name);
  await di.the('join').click();
  await expect(cy.the('toasts')).toContainText('Di would like to play');
  const first = await finish([...three, di]);
  await expect(bo.the('company')).toContainText('Waiting for a seat: Di');

  await ada.the('to-lobby').click();
  await expect(ada.the('seat')).toHaveCount(4);
  await ada.choose('Game', 'Nokosu Dice');
  await ada.start(1);
  await play([ada, bo, cy, di], async ([, { phase, myTurn }]) => {
    return myTurn && phase === 'trick' && /was led/.test(await bo.the('status').textContent());
  });
  const hand = await bo.hand();
  await bo.the('menu').click();
  await bo.the('move-seat').click();
  const link = await bo.the('seat-link').inputValue();
  const phone = await person({ name: 'Bo' });
  await phone.page.goto(link);
  await expect.poll(() => phone.hand()).toEqual(hand);
  await expect(bo.the('error')).toContainText('now on your other device');
  expect(await bo.hand()).toEqual([]);
  const thief = await person();
  await thief.page.goto(link);
  await expect(thief.the('error')).toContainText('has been used');
  await thief.page.close();

  const four = [ada, phone, cy, di];
  await playOn(four);
  await cy.page.reload();
  const second = await finish(four);
  const record = await verify(await phone.save());
  expect(record).toMatchObject({ ok: true, clean: true, games: [{ scores: first }, { scores: second }] });
  const { names, wins, points } = record.series;
  const series = Object.fromEntries(names.map((name, index) => [name, [wins[index], points[index]]]));
  expect([series.Bo[1], series.Di[1]]).toEqual([first[1] + second[1], second[3]]);
  for (const player of four) await expect.poll(() => seriesOn(player)).toEqual(series);

  const [download] = await Promise.all([di.page.waitForEvent('download'), di.the('share-result').click()]);
  expect((await readFile(await download.path())).subarray(1, 4).toString()).toBe('PNG');
  await di.the('games').click();
  await di.the('look').last().click();
  await expect(di.the('panel').getByTestId('total')).toHaveText(first.map(String));
  await di.the('panel').getByTestId('review').click();
  await expect(di.the('review-sums')).toBeVisible();
  await di.closePanel();

  await ada.page.getByRole('button', { name: 'Home' }).click();
  await expect(ada.the('result')).toHaveText([
    /Nokosu Dice · won by/,
    new RegExp(`Consulto · won by.*Bo ${first[1]}`, 's'),
  ]);
  await expect(ada.the('record').locator('tbody th')).toHaveText(['Bo', 'Cy', 'Di']);
  await ada.the('resume').click();
  await ada.expectPhase('over');
  await expect.poll(() => seriesOn(ada)).toEqual(series);
  for (const guest of four.slice(1)) await guest.the('rematch').click();
  await ada.expectPhase('draft');
});

test('a screen opens a table, and shows the code and the game but no hand and no dead control', async ({
  person,
  server,
}) => {
  const [screen, ada] = [await person({ viewport: DESKTOP }), await person({ name: 'Ada' })];
  await screen.page.goto(server.url);
  await screen.the('new-screen').click();
  await ada.join(await screen.the('invite').inputValue());
  await ada.choose('Game', 'Nokosu Dice');
  await ada.addBots(2);
  await ada.start(1);
  await play([ada], async ([{ phase }]) => {
    if (!['draft', 'trick', 'over'].includes(phase)) return false;
    await expect(screen.page.locator('button[aria-disabled="true"]:visible')).toHaveCount(0);
    expect(await screen.hand()).toEqual([]);
    return phase === 'over';
  });
  await screen.page.reload();
  await screen.expectPhase('over');
  await expect(screen.page.getByRole('img', { name: 'QR code' })).toBeVisible();
  expect(await layoutFaults(screen)).toEqual([]);
});

test('a latecomer takes over from a bot once the player agrees', async ({ lobby, person }) => {
  const [ada] = await lobby('consulto', 1);
  await ada.addBots(1);
  await ada.start();
  const bo = await person();
  await bo.page.goto(ada.invite);
  await bo.the('name').fill(bo.name);
  await bo.the('take-seat').click();
  await expect(ada.the('claim')).toContainText('Bo asks to take over from Pip');
  await ada.the('give-seat').click();
  await expect(bo.the('watching')).toBeHidden();
  await playOn([ada, bo]);
});

test('pass and play starts from home, and counts for each person', async ({ person, server }) => {
  const phone = await person();
  await phone.page.goto(server.url);
  await phone.the('name').fill('Ada');
  await phone.the('pass-consulto').click();
  await phone.addPlayer('Kit');
  await phone.start();
  await finish([phone]);
  await phone.page.getByRole('button', { name: 'Home' }).click();
  await expect(phone.the('record')).toHaveText([/Ada against.*Kit/s, /Kit against.*Ada/s]);
  expect(phone.requests.filter((url) => url.startsWith('ws'))).toEqual([]);
});
