import { verify } from '../../dist/lib/verify.js';
import { MESSAGES, mute, tappable } from './faults.js';
import { expect, test } from './fixtures.js';
import { play, playOn, playUntilRoll, playUntilTurn } from './player.js';

for (const [seat, who] of ['the host', 'a guest'].entries()) {
  test(`${who} reloads in the lobby, in mid-roll and with dice on the table`, async ({ lobby }) => {
    const players = await lobby('consulto', 3, { init: tappable() });
    const [player, slow] = [players[seat], players[2]];
    await player.page.reload();
    await expect(player.the('seat').nth(seat)).toContainText('this device');
    await players[0].start();

    await playUntilRoll(players, player);
    await mute(slow, MESSAGES.link);
    await player.the('roll').click();
    await expect(players[1 - seat].page.locator('.tumbling')).toHaveCount(5);
    // Only the device that keeps its link back knows the dice.
    const known = await slow.dice();
    await player.page.reload();
    await mute(slow, undefined);
    await expect(player.enabled('die')).toHaveCount(5);
    await expect(player.the('roll')).toContainText('●●○');
    const dice = await player.dice();
    expect(dice).toEqual(known);
    await expect.poll(() => players[1 - seat].dice()).toEqual(dice);

    await player.page.reload();
    await expect(player.enabled('die')).toHaveCount(5);
    expect(await player.dice()).toEqual(dice);
    await playOn(players);
  });

  test(`${who} reloads in mid-deal, mid-draft and mid-trick`, async ({ lobby }) => {
    const players = await lobby('nokosu', 3, { init: tappable() });
    const [player, slow] = [players[seat], players[2]];
    await mute(slow, MESSAGES.shuffle);
    await players[0].start(1);
    await expect(player.the('waiting')).toContainText('Waiting for Cy');
    await player.page.reload();
    await player.expectPhase('deal');
    await mute(slow, undefined);

    for (const phase of ['draft', 'trick']) {
      await playUntilTurn(players, player, phase);
      await play(players, (screens) => !screens[seat].myTurn);
      await playUntilTurn(players, player, phase);
      const hand = await player.hand();
      expect(hand.length).toBeGreaterThan(8);
      await player.page.reload();
      await expect.poll(() => player.hand()).toEqual(hand);
    }
    await playOn(players);
    expect((await verify(await player.save())).marks.filter(({ kind }) => kind === 'redealt')).toEqual([]);
  });
}

test('everyone closes their browser, and goes on later from the link or the home page', async ({ lobby, server }) => {
  const players = await lobby('consulto', 2);
  const [host, guest] = players;
  await host.start();
  await play(players, ([screen]) => screen.offers.length === 11);
  const totals = await host.totals();
  for (const player of players) {
    const old = player.page;
    player.use(await old.context().newPage());
    await old.close();
  }
  await guest.page.goto(host.invite);
  await expect(guest.the('waiting')).toContainText('Waiting for Ada');
  await host.page.goto(server.url);
  await host.the('resume').click();
  await expect.poll(() => guest.totals()).toEqual(totals);
  await playOn(players);
});

test('a second tab takes the seat over, and the first says so', async ({ lobby }) => {
  const players = await lobby('consulto', 2);
  await players[0].start();
  for (const player of players) {
    await playUntilRoll(players, player);
    const first = player.page;
    player.use(await first.context().newPage());
    await player.page.goto(players[0].invite);
    await expect(first.getByTestId('error')).toContainText('another tab');
  }
  await playOn(players);
});

test('a double click counts once, and a clock that is a day off does not matter', async ({ lobby }) => {
  const dayOff = () => {
    const Real = Date;
    window.Date = class extends Real {
      constructor(...values) {
        super(...(values.length ? values : [Date.now()]));
      }
      static now = () => Real.now() + 86_400_000;
    };
  };
  const players = await lobby('consulto', 2, (seat) => ({ init: seat ? dayOff : [] }));
  await players[0].the('start').dblclick();
  for (const player of players) {
    await playUntilRoll(players, player);
    await player.the('roll').dblclick({ delay: 80 });
    await expect(player.enabled('die')).toHaveCount(5);
    await expect(player.the('roll')).toContainText('●●○');
  }
  await playOn(players);
});
