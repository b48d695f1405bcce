import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/run.js';
import { expect, test } from './fixtures.js';
import { playOn } from './player.js';
import { staticServer } from './server.js';

const SITE = join(ROOT, 'dist/site');

/** An init script: until `window.isSameVersion` is set, this page's greeting names the next format. */
const claimNextFormat = () => {
  const { send } = RTCDataChannel.prototype;
  const start = new TextEncoder().encode('{"t":"hello","version":');
  RTCDataChannel.prototype.send = function (data) {
    if (!window.isSameVersion && start.every((byte, index) => data[index] === byte)) data[start.length]++;
    send.call(this, data);
  };
};

test('a page that meets a table of a later format says so, updates itself and joins', async ({
  person,
  server,
  afterwards,
}) => {
  const site = await staticServer({ folder: SITE });
  afterwards(site.stop);
  const preferences = { broker: `${server.url}peerjs` };
  const [host, guest] = [await person({ preferences, init: claimNextFormat }), await person({ preferences })];
  const { hash } = new URL(await host.host(site.url, 'consulto'));

  await guest.page.goto(site.url);
  await expect.poll(() => guest.page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
  await guest.page.evaluate((invite) => (location.hash = invite), hash);
  await expect(guest.the('error')).toContainText('newer version');

  site.pages['/sw.js'] = { body: `${readFileSync(join(SITE, 'sw.js'))}\n// the next release` };
  await guest.page.reload();
  await guest.page.waitForEvent('load');
  await host.page.evaluate(() => (window.isSameVersion = true));
  await guest.the('name').fill(guest.name);
  await guest.the('join').click();
  await expect(host.the('seat')).toHaveCount(2);
  await host.start();
  await playOn([host, guest]);
});
