// How long a mishap holds up a table of three.
import { freeze } from '../test/e2e/faults.js';
import { gather, play, playUntilTurn } from '../test/e2e/player.js';
import { atMost, repeat, spread, timed } from './report.js';

const atTable = (stage, game, use) =>
  stage.withPlayers(3, {}, async (players) => {
    await gather(players, stage.url, game);
    await players[0].the('start').click();
    return use(players);
  });

/** Until this player's next move has been played, and shown to the others. */
export async function nextMove(player, others) {
  const { page } = player;
  await page.evaluate(() => window.meter.until(() => window.meter.all('[data-my-turn]').length));
  const told = () => window.meter.all('dicelink-room')[0].scene.player.snapshot.context.story.length;
  const before = await page.evaluate(told);
  await player.step();
  for (const each of [player, ...others]) await each.page.evaluate(`meter.until(() => (${told})() > ${before})`);
}

const reloads = (stage, game, phase, seat) =>
  atTable(stage, game, (players) =>
    repeat(6, async () => {
      const player = players[seat];
      await playUntilTurn(players, player, phase);
      await player.page.waitForTimeout(1500);
      return timed(async () => {
        await player.page.reload({ waitUntil: 'commit' });
        await nextMove(
          player,
          players.filter((other) => other !== player),
        );
      });
    }),
  );

/** Freezes one page when another is about to roll. */
const freezes = (stage, seat) =>
  repeat(5, () =>
    atTable(stage, 'consulto', async (players) => {
      await play(players, ([, guest]) => guest.myTurn && !guest.rolled);
      await players[1].page.waitForTimeout(4500 + Math.random() * 1000);
      const wake = await freeze(players[seat]);
      const time = await timed(() => nextMove(players[1], [players[2 - seat]]));
      await wake();
      return time;
    }),
  );

export async function* recovery(stage) {
  const row = (what, times, limit) => ({ what, ours: spread(times), ...atMost(Math.max(...times), limit, 'ms') });
  for (const [seat, who] of ['host', 'guest'].entries()) {
    yield row(
      `${who} reloads until its move is played, Consulto`,
      await reloads(stage, 'consulto', 'roll', seat),
      3000,
    );
    yield row(
      `${who} reloads until its move is played, Nokosu Dice`,
      await reloads(stage, 'nokosu', 'trick', seat),
      3000,
    );
  }
  yield row('host vanishes until the next roll is shown', await freezes(stage, 0), 20_000);
  yield row('witness freezes until the roll is shown', await freezes(stage, 2), 17_000);
}
