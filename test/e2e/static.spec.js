import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/run.js';
import { expect, test } from './fixtures.js';
import { gather, playOn, playUntilRoll } from './player.js';
import { staticServer } from './server.js';

const SITE = join(ROOT, 'dist/site');

test('from a sub-path with a broker of its own, the static site plays; an update waits; offline it plays a bot', async ({
  person,
  server,
  afterwards,
}) => {
  const site = await staticServer({ folder: SITE, prefix: '/games/dice/' });
  afterwards(site.stop);
  const players = [await person(), await person()];
  const [host] = players;
  await host.page.goto(site.url);
  await host.the('menu').click();
  await host.the('broker').fill('no broker');
  await host.the('broker').blur();
  await expect(host.the('error')).toContainText('must be a web address');
  for (const [broker, result] of [
    [site.url, 'failed'],
    [`${server.url}peerjs`, 'ok'],
  ]) {
    await host.the('broker').fill(broker);
    await host.enabled('test-connection').click();
    await expect(host.the('probe-broker')).toHaveAttribute('data-result', result);
  }
  await expect(host.the('probe-channel')).toHaveAttribute('data-result', 'ok');
  await host.closePanel();
  await gather(players, undefined, 'consulto');
  await host.start();
  await playUntilRoll(players, host);

  await expect.poll(() => host.page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
  const devtools = await host.page.context().newCDPSession(host.page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  site.pages['/games/dice/sw.js'] = { body: `${readFileSync(join(SITE, 'sw.js'))}\n// the next release` };
  await host.page.evaluate(
    async () => void (await (window.registration = await navigator.serviceWorker.ready).update()),
  );
  await playOn(players);
  expect(await host.page.evaluate(() => window.registration.waiting.state)).toBe('installed');

  site.stop();
  await server.stop();
  await host.page.context().setOffline(true);
  for (const game of ['consulto', 'nokosu']) {
    await host.page.goto(site.url);
    await host.the(`bots-${game}`).click();
    await expect(host.the('seat')).toHaveCount(game === 'nokosu' ? 3 : 2);
    await host.addBots(1, 'Expert bot');
    await host.start(game === 'nokosu' && 1);
    await playOn([host]);
  }
});
