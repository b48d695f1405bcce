import { relayOnly } from './faults.js';
import { expect, test } from './fixtures.js';
import { playOn } from './player.js';

const names = (player) => player.the('seat').locator('bdi');

test('names stay text and are told apart; the host reorders and removes seats', async ({ lobby }) => {
  const typed = ['  <b>Ada</b> ', '<b>Ada</b>', 'שרה 👩‍👩‍👧'];
  const [host, twin, third] = await lobby('consulto', 3, (seat) => ({ name: typed[seat] }));
  await expect(names(third)).toHaveText(['<b>Ada</b>', '<b>Ada</b> (2)', typed[2]]);
  await host.the('seat').last().getByRole('button', { name: /^Move/ }).click();
  await expect(names(twin).nth(1)).toHaveText(typed[2]);
  await host.tapSeat(2, /^Remove/);
  await host.the('confirm').click();
  await expect(twin.the('error')).toContainText('removed you');
  await expect(names(third)).toHaveText(['<b>Ada</b>', typed[2]]);
  await host.the('qr').click();
  await expect(host.page.getByRole('img', { name: 'QR code' })).toBeVisible();
});

test('a missing or overlong name says so, and keeps what was typed', async ({ person, server }) => {
  const player = await person();
  await player.page.goto(server.url);
  for (const [name, message] of [
    [' ', 'Type your name'],
    ['x'.repeat(25), 'at most 24'],
  ]) {
    await player.the('name').fill(name);
    await player.the('new-consulto').click();
    await expect(player.the('error')).toContainText(message);
    await expect(player.the('name')).toHaveValue(name);
  }
});

test('eight play, several on one device; a ninth is told that the table is full', async ({ lobby, person }) => {
  const [host, guest] = await lobby('consulto', 2);
  await guest.addPlayer('Kit');
  await expect(host.the('seat')).toHaveCount(3);
  await host.addBots(5);
  const ninth = await person();
  await ninth.page.goto(host.invite);
  await expect(ninth.the('error')).toContainText('This table is full');
  await host.start();
  expect(await playOn([host, guest], [ninth])).toHaveLength(8);
});

test('a cut-off link, an absent host, a dead broker and a blocked connection each get their own message', async ({
  lobby,
  person,
  server,
}) => {
  const [host] = await lobby('consulto', 1);
  const visit = async (url, message, options) => {
    const guest = await person(options);
    await guest.page.goto(url);
    await expect(guest.the('error')).toContainText(message);
    return guest;
  };
  await visit(host.invite.slice(0, -3), 'wrong or cut off');
  await visit(host.invite, 'A TURN server is needed', { init: relayOnly });
  await host.page.goto('about:blank');
  const early = await visit(host.invite, 'The host is not there');
  await host.page.goto(host.invite);
  await expect(early.the('join')).toBeVisible();
  for (const player of [host, early]) await player.loaded('consulto-board');
  await server.stop();
  await expect(host.page.getByText('No link can work without a broker')).toBeVisible();
  await expect(host.the('to-settings')).toBeVisible();
});

test('the home page lists only the tables whose hosts chose that', async ({ lobby, person, server }) => {
  const [open] = await lobby('nokosu', 1);
  await lobby('consulto', 1);
  await open.page.getByLabel('List this table').click();
  const visitor = await person();
  await visitor.page.goto(server.url);
  await expect(visitor.the('listed')).toHaveText([/Nokosu Dice · Ada/]);
  await visitor.the('listed').getByRole('button').click();
  await expect(names(visitor)).toHaveText(['Ada']);
  await open.page.reload();
  await expect(open.page.getByLabel('List this table')).toBeChecked();
  await open.page.getByLabel('List this table').click();
  await expect.poll(async () => (await fetch(`${server.url}tables`)).json()).toEqual([]);

  await open.page.getByLabel('List this table').click();
  await open.addBots(2);
  await open.start();
  await visitor.page.route('**/tables', async (route) => {
    const body = await (await route.fetch()).text();
    await route.fulfill({ body: body.replace('[', '[{"name":"x","game":"x","invite":"x","seats":1e999},') });
  });
  await visitor.page.goto(server.url);
  await expect(visitor.the('listed').getByRole('button')).toHaveText(['Watch']);
});

test('two options that are changed within one frame both hold', async ({ lobby }) => {
  const [host, guest] = await lobby('consulto', 2);
  await host.page.getByLabel('Allow hints').waitFor();
  await host.page.getByLabel(/^Allow (undo|hints)$/).evaluateAll((boxes) => boxes.forEach((box) => box.click()));
  await expect(guest.page.getByLabel('Allow hints')).toBeChecked();
  await expect(guest.page.getByLabel('Allow undo')).not.toBeChecked();
});
