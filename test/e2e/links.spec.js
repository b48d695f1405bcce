// The exported site, and invites as mail and chat deliver them.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from './fixtures.js';
import { gather, playOn } from './player.js';
import { CLI, serve, staticServer } from './server.js';

async function exported(afterwards) {
  const folder = mkdtempSync(join(tmpdir(), 'dicelink-site-'));
  afterwards(() => rmSync(folder, { recursive: true }));
  const site = await staticServer({ folder, prefix: '/games/dice/' });
  afterwards(site.stop);
  const publish = ({ url }) => execFileSync(process.execPath, [CLI, 'export', folder, '--broker', `${url}peerjs`]);
  return { ...site, publish };
}

test('an export plays under a sub-path, takes an escaped link, and a changed broker reaches a visitor who returns', async ({
  person,
  server,
  afterwards,
}) => {
  const site = await exported(afterwards);
  const first = await serve();
  afterwards(first.stop);
  site.publish(first);
  const players = [await person(), await person()];
  const [host, guest] = players;
  await guest.join((await host.host(site.url, 'consulto')).replace('#', '%23'));
  await host.start();
  await playOn(players);
  await expect.poll(() => host.page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);

  await first.stop();
  site.publish(server);
  await gather(players, site.url, 'consulto');
  expect(host.requests).toContainEqual(expect.stringContaining(`ws://127.0.0.1:${server.port}/`));
});

test('a mangled link opens on the LAN server, and a pasted message on the home page @quick', async ({
  lobby,
  person,
  server,
}) => {
  const [{ invite }] = await lobby('consulto', 1);
  const guest = await person();
  for (const link of [invite.replace('#', '%23'), invite.replace('#dicelink=', '?utm=1&dicelink%3D')]) {
    await guest.page.goto('about:blank');
    await guest.page.goto(link);
    await expect(guest.the('join')).toBeVisible();
    expect(new URL(guest.page.url()).hash).toBe(new URL(invite).hash);
  }
  await guest.page.goto(server.url);
  await guest.the('have-invite').click();
  await guest.the('pasted').fill(invite.slice(0, -2));
  await guest.the('open-pasted').click();
  await expect(guest.the('error')).toContainText('no whole invite');
  await guest.the('pasted').fill(`> Come and play: ${invite.slice(0, -9)}\n> ${invite.slice(-9)} see you`);
  await guest.the('pasted').press('Enter');
  await expect(guest.the('join')).toBeVisible();
});
