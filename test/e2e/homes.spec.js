// Players in different homes: each behind its own NAT, with the broker and STUN outside.
import { autoplay } from '../support/autoplay.js';
import { expect, test } from './fixtures.js';
import { createHomes, whyNoNamespaces } from './namespaces.js';
import { gather, playOn, playUntilRoll } from './player.js';
import { CLI, serve } from './server.js';

const obstacle = whyNoNamespaces();
test.skip(!!obstacle, obstacle);

async function street({ person, afterwards }) {
  const homes = createHomes(afterwards);
  const server = await serve({ command: homes.outside(process.execPath, CLI, 'serve') });
  afterwards(server.stop);
  const players = [];
  for (const home of [1, 2, 3]) players.push(await person({ browser: await homes.chromium(home) }));
  return { homes, players, url: server.url };
}

async function finishBoth(players, url) {
  for (const game of ['consulto', 'nokosu']) {
    for (const { page } of players) await page.goto('about:blank');
    await gather(players, url, game);
    await players[0].start(game === 'nokosu' && 1);
    for (const { page } of players) await page.evaluate(autoplay);
    for (const player of players)
      await expect(player.the('status')).toHaveAttribute('data-phase', 'over', { timeout: 120_000 });
    for (const player of players) {
      await expect(player.the('fairness').first()).toHaveAttribute('data-level', 'fair');
      expect(await player.totals()).toEqual(await players[0].totals());
    }
  }
}

test('both games finish, and a player whose address changes plays on', async ({ person, afterwards }) => {
  const { homes, players, url } = await street({ person, afterwards });
  await finishBoth(players, url);

  for (const { page } of players) await page.goto('about:blank');
  await gather(players, url, 'consulto');
  await players[0].start();
  for (const home of [2, 1]) {
    const mover = players[home - 1];
    await playUntilRoll(players, mover);
    homes.changeAddress(home);
    const started = performance.now();
    await mover.the('roll').click();
    await expect(mover.enabled('die')).toHaveCount(5);
    console.log(`Home ${home} had its dice ${Math.round(performance.now() - started)} ms after its address changed.`);
    await playOn(players);
  }
});

test('where the host and a guest cannot reach each other, both games finish through the third', async ({
  person,
  afterwards,
}) => {
  const { homes, players, url } = await street({ person, afterwards });
  homes.cut(1, 3);
  const [host, , far] = players;
  await far.page.goto(await host.host(url, 'consulto'));
  await expect(far.the('error')).toContainText('blocks a direct connection');
  await finishBoth(players, url);
});
