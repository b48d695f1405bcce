import { setTimeout as sleep } from 'node:timers/promises';
import { verify } from '../../dist/lib/verify.js';
import { freeze, mute, split, tappable } from './faults.js';
import { expect, test } from './fixtures.js';
import { finish, play, playOn, playUntilRoll, playUntilTurn } from './player.js';
import { serve } from './server.js';

test('the host is frozen for two minutes after making the invite, and a guest opens it meanwhile @idle', async ({
  lobby,
  person,
}) => {
  const [host] = await lobby('consulto', 1);
  const guest = await person();
  const wake = await freeze(host);
  await guest.page.goto(host.invite);
  await expect(guest.the('error')).toContainText('The host is not there');
  await sleep(120_000);
  await wake();
  await guest.the('name').fill(guest.name);
  await guest.the('join').click();
  await expect(host.the('seat')).toHaveCount(2);
  await host.start();
  await playOn([host, guest]);
});

test('the host vanishes with its sockets open: the rest play on, the old link works, and it returns as a guest', async ({
  lobby,
  person,
}) => {
  const players = await lobby('consulto', 3);
  const [old, next, third] = players;
  await old.start();
  await playUntilRoll(players, next);
  const wake = await freeze(old);
  await expect(third.the('toasts')).toContainText('is now the host');
  await expect(third.page.locator('.players .away')).toHaveCount(1);
  await next.the('roll').click();
  await expect(next.enabled('die')).toHaveCount(5);
  const newcomer = await person();
  await newcomer.page.goto(old.invite);
  await newcomer.expectPhase('roll');
  await wake();
  await old.expectRole('following');
  await expect(next.the('fairness')).toHaveAttribute('data-level', 'fair');
  await old.page.reload();
  await expect(old.the('fairness')).toHaveAttribute('data-level', 'partial');
  await old.the('fairness').click();
  await expect(old.the('marks')).toContainText(/did not witness: 1, by .?Bo.*witnessed by .?Bo.? and .?Cy/s);
  await old.closePanel();
  await playOn(players, [newcomer]);
});

for (const [who, seat] of Object.entries({ 'a guest': 1, 'the host': 0 }))
  test(`${who} vanishes in mid-trick, and a bot ends the round with the same hands`, async ({ lobby }) => {
    const players = await lobby('nokosu', 3);
    const [leaver, rest] = [players[seat], players.toSpliced(seat, 1)];
    await players[0].start(1);
    await playUntilTurn(players, rest[1], 'trick');
    await rest[1].step();
    await playUntilTurn(players, leaver, 'trick');
    const hands = await Promise.all(players.map((player) => player.hand()));
    const played = (text) => JSON.parse(text).entries.filter(({ move }) => move?.type === 'PLAY');
    const before = played(await rest[0].save()).length;
    await freeze(leaver);
    await play(rest, (all) => all.every(({ controls }) => controls.includes('stand-in')));
    await expect(rest[0].the('waiting')).toContainText('The bot plays the same hand');
    await rest[0].the('stand-in').click();
    await expect(rest[0].the('waiting')).toContainText('once most of the others agree');
    await expect(rest[1].the('motion')).toContainText('a bot plays for');
    await rest[1].the('stand-in').click();
    for (const player of rest)
      await expect(player.the('hand-known')).toContainText(
        `the device of ${rest[0].name} can know the cards of ${leaver.name} and ${rest[1].name}`,
      );
    await finish(rest);
    const text = await rest[1].save();
    expect(await verify(text)).toMatchObject({ ok: true, finished: true, marks: [] });
    for (const [index, hand] of hands.entries()) {
      const pieces = played(text)
        .slice(before)
        .filter((entry) => entry.seat === index)
        .map(({ move }) => move.piece);
      const cards = pieces.filter(({ kind }) => kind === 'card').map(({ colour, value }) => `${colour} ${value}`);
      const held = hand.filter((label) => !label.includes('(die)')).map((label) => /^\w+ \d/.exec(label)[0]);
      expect(cards.sort()).toEqual(held.sort());
    }
  });

test('a player who comes back takes the hand over from the bot in the same round', async ({ lobby }) => {
  const players = await lobby('nokosu', 3);
  const [host, leaver, other] = players;
  await host.start(1);
  await playUntilTurn(players, leaver, 'draft');
  const hand = await leaver.hand();
  const wake = await freeze(leaver);
  await play([host, other], (all) => all.every(({ controls }) => controls.includes('stand-in')));
  for (const player of [host, other]) await player.the('stand-in').click();
  await expect(other.the('hand-known')).toBeVisible();
  await wake();
  await expect(leaver.the('hand-known')).toContainText(`device of ${host.name} can know the cards of ${leaver.name}`);
  await playUntilTurn(players, leaver, 'draft');
  expect(await leaver.hand()).toEqual(hand);
  await playOn(players);
});

test('a player whose seat a bot has taken is told how to get it back', async ({ lobby }) => {
  const players = await lobby('consulto', 3, { init: tappable() });
  const [host, leaver, other] = players;
  await host.start();
  await playUntilRoll(players, leaver);
  const wake = await freeze(leaver);
  await play([host, other], (all) => all.every(({ controls }) => controls.includes('stand-in')));
  for (const player of [host, other]) await player.the('stand-in').click();
  await playUntilRoll([host, other], host);
  await mute(host, '"back"');
  await wake();
  await expect(leaver.the('returning')).toContainText('you get your seat back as soon as the table answers');
  await expect(leaver.the('watching')).toHaveCount(0);
  await mute(host, undefined);
  await playOn(players);
});

for (const timer of [false, true])
  test(`a phone that sleeps after its last piece delays no score, ${timer ? 'with' : 'without'} a timer`, async ({
    lobby,
  }) => {
    const players = await lobby('nokosu', 3);
    if (timer) await players[0].choose('Turn timer', '15 s, then a bot moves');
    await players[0].start(1);
    let sleeper;
    await play(players, async (screens) => {
      sleeper = players[screens.findIndex(({ myTurn, phase }) => myTurn && phase === 'trick')];
      return sleeper && (await sleeper.hand()).length === 2;
    });
    const rest = players.filter((player) => player !== sleeper);
    await sleeper.step();
    await expect.poll(async () => (await sleeper.hand()).length).toBe(1);
    await freeze(sleeper);
    await play(rest, (all) => all.every(({ phase }) => phase === 'over'));
    await expect(rest[0].the('final-trick').locator('li')).toHaveCount(3);
    const text = await rest[0].save();
    expect(await verify(text)).toMatchObject({ ok: true, finished: true, marks: [] });
    expect(JSON.parse(text).entries.filter(({ ruling }) => ruling && ruling !== 'away')).toEqual([]);
  });

test('a table of four splits two and two, then heals: only one half could have played on', async ({ lobby }) => {
  const players = await lobby('consulto', 4, (seat) => ({ init: tappable(seat < 2 ? 'near' : 'far') }));
  const [near, far] = [players.slice(0, 2), players.slice(2)];
  await players[0].start();
  await playUntilRoll(players, players[0]);
  await split(players, true);
  await near[0].the('roll').click();
  await expect(near[0].the('roll-alone')).toBeVisible();
  await expect(near[1].the('waiting')).toContainText('Waiting for Cy and Di');
  for (const player of far) await expect(player.the('waiting')).toContainText('Waiting for Ada and Bo');
  for (const player of far) await player.expectRole('recovering');
  await split(players, false);
  await playOn(players);
  // Entries that were under way at the split may still arrive, so the record says whether a half went on.
  for (const player of players) expect(await verify(await player.save())).toMatchObject({ ok: true, marks: [] });
});

test("a guest is frozen during someone else's roll, which is finished and marked", async ({ lobby }) => {
  const players = await lobby('consulto', 3);
  const [host, roller, sleeper] = players;
  await host.start();
  await playUntilRoll(players, roller);
  const wake = await freeze(sleeper);
  await roller.the('roll').click();
  await expect(host.the('toasts')).toContainText(/finished without the device of .?Cy/);
  await expect(roller.the('fairness')).toHaveText('Marked');
  await wake();
  await playOn(players);
  expect((await verify(await sleeper.save())).marks).toEqual([{ kind: 'dropped', seat: 2 }]);
  await sleeper.page.reload();
  await sleeper.the('fairness').click();
  await expect(sleeper.the('otherwise')).toHaveCount(1);
});

test('a page that closes steps out, and the next roll waits for nobody', async ({ lobby }) => {
  const players = await lobby('consulto', 3);
  const [host, roller, leaver] = players;
  await host.start();
  await playUntilRoll(players, roller);
  await leaver.page.evaluate(() => dispatchEvent(new Event('pagehide')));
  await expect(roller.page.locator('.players .away')).toHaveCount(1);
  await roller.the('roll').click();
  await expect(roller.enabled('die')).toHaveCount(5);
  await expect(roller.the('fairness')).toHaveAttribute('data-level', 'fair');
  await expect(leaver.the('fairness')).toHaveAttribute('data-level', 'partial');
  expect(JSON.parse(await host.save()).entries).toContainEqual(expect.objectContaining({ type: 'out', by: 2 }));
  await leaver.page.evaluate(() => dispatchEvent(new Event('pageshow')));
  await playOn(players);
});

test('with the only other device gone, a roll waits, and the host may go on with marked rolls', async ({ lobby }) => {
  const players = await lobby('consulto', 2);
  const [host, guest] = players;
  await host.start();
  await playUntilRoll(players, host);
  const wake = await freeze(guest);
  await host.the('roll').click();
  await expect(host.the('waiting')).toContainText('A fair roll needs a second device');
  await host.the('roll-alone').click();
  await expect(host.enabled('die')).toHaveCount(5);
  await expect(host.the('fairness')).toHaveText('Marked');
  await wake();
  await playOn(players);
});

test('without a majority the table says for whom it waits, and may go on without them', async ({ lobby }) => {
  const players = await lobby('consulto', 2);
  const [host, guest] = players;
  await host.start();
  await playUntilRoll(players, guest);
  const wake = await freeze(host);
  await guest.the('roll').click();
  await expect(guest.the('waiting')).toContainText('Waiting for Ada. Your move will be sent');
  await expect(guest.the('waiting')).toContainText('may have gone on elsewhere');
  await guest.the('go-on').click();
  await expect(guest.enabled('die')).toHaveCount(5);
  await wake();
  await host.expectRole('following');
  await playOn(players);
});

test('the broker restarts, and a reload and a newcomer still find the table', async ({
  lobby,
  person,
  server,
  afterwards,
}) => {
  const players = await lobby('consulto', 2);
  await players[0].start();
  for (const player of players) await player.loaded('consulto-board');
  await server.stop();
  await playUntilRoll(players, players[1]);
  afterwards((await serve({ port: server.port })).stop);
  await players[1].page.reload();
  const newcomer = await person();
  await newcomer.page.goto(players[0].invite);
  await playOn(players, [newcomer]);
});
