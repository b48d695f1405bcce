// Phones alone: on one bridge with no route out, no multicast and no server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fakeCamera, noteTracks } from './camera.js';
import { expect, test } from './fixtures.js';
import { addressOf, createHomes, createLan, whyNoNamespaces } from './namespaces.js';
import { addNearby, codeOf, give, nextGame, pairByCamera, pairByText, playOnWithoutHost } from './pairing.js';
import { finish, playOn } from './player.js';
import { CLI, serve } from './server.js';

const obstacle = whyNoNamespaces();
test.skip(!!obstacle, obstacle);

const APP = 'http://localhost:8000/';

/** Each phone installs the static site from a server of its own, which then stops. */
async function phonesOn(lan, count, { person, afterwards }) {
  const phones = [];
  for (let host = 0; host < count; host++) {
    const camera = fakeCamera(afterwards);
    const browser = await lan.chromium(host, camera.flags);
    const phone = Object.assign(await person({ browser, permissions: ['camera'], init: noteTracks }), { camera });
    const [command, ...words] = lan.inside(host, process.execPath, 'test/e2e/static-site.js', '8000');
    const server = spawn(command, words, { stdio: ['ignore', 'pipe', 'inherit'] });
    afterwards(() => server.kill());
    await once(server.stdout, 'data');
    await phone.page.goto(APP);
    await expect(phone.the('offline-ready')).toBeVisible();
    server.kill();
    await once(server, 'exit');
    await phone.page.reload();
    phones.push(phone);
  }
  lan.drop('udp dport 5353');
  return phones;
}

async function open(host, game) {
  await host.the('name').fill(host.name);
  await host.the(`new-${game}`).click();
  await expect(host.the('error')).toContainText('broker');
  await expect(host.the('invite')).toBeHidden();
}

for (const [way, pair] of [
  ['reading each other’s screens', pairByCamera],
  ['pasting codes', pairByText],
])
  test(`three phones pair by ${way}, finish both games, and outlive their host`, async ({ person, afterwards }) => {
    const phones = await phonesOn(createLan({}, afterwards), 3, { person, afterwards });
    const [host, second, third] = phones;
    await open(host, 'consulto');
    const codes = await addNearby(host, second, pair);
    await addNearby(way.startsWith('reading') ? host : second, third, pair);
    for (const code of codes ?? []) expect(code.length).toBeLessThanOrEqual(200);
    await expect(host.the('seat')).toHaveCount(3);
    for (const phone of phones) {
      expect(await phone.page.evaluate(() => window.isFilming())).toBe(false);
      await expect(phone.the('error')).toBeHidden();
    }
    await host.start();
    await finish(phones);
    await nextGame(phones, 'Nokosu Dice', 1);
    await finish(phones);
    for (const phone of phones) await expect(phone.the('fairness')).toHaveAttribute('data-level', 'fair');

    await nextGame(phones, 'Consulto');
    await playOn(phones);
    await host.page.close();
    await playOnWithoutHost([second, third]);
  });

test('a break needs no new pairing, and after a reload one with anybody gives the seat back @idle', async ({
  person,
  afterwards,
}) => {
  const phones = await phonesOn(createLan({}, afterwards), 3, { person, afterwards });
  const [host, second, third] = phones;
  await open(host, 'consulto');
  for (const guest of [second, third]) await addNearby(host, guest);
  await expect(host.the('seat')).toHaveCount(3);
  await host.addBots(1, 'Expert bot');
  await host.start();
  await playOn(phones);

  const devtools = await third.page.context().newCDPSession(third.page);
  await devtools.send('Debugger.enable');
  await devtools.send('Debugger.pause');
  await host.page.waitForTimeout(26_000);
  await devtools.send('Debugger.disable');
  await playOn(phones);

  await third.page.reload();
  await third.the('pair').click();
  await second.openPanel('pair');
  await pairByText(third, second);
  await playOn(phones);
  await expect(third.the('total')).toHaveCount(4);
});

test('phones on different networks are told so, and one that hides its address is told what to allow @idle', async ({
  person,
  afterwards,
}) => {
  const lan = createLan({}, afterwards);
  const [host, guest] = await phonesOn(lan, 2, { person, afterwards });
  lan.configure(1, `addr del ${addressOf(1)}/24 dev eth0`, 'addr add 192.168.9.9/24 dev eth0');
  lan.drop('meta nfproto ipv6 iifname eth0');
  await open(host, 'consulto');
  await host.the('pair').click();
  await guest.the('pair-join').click();
  const first = await codeOf(host);
  await pairByText(host, guest);
  await expect(host.the('panel').getByTestId('error')).toContainText('cannot reach each other');
  await expect(host.the('pair-code')).not.toHaveValue(first);

  await guest.page.context().clearPermissions();
  await guest.page.reload();
  await guest.the('pair-join').click();
  await expect(guest.the('no-camera')).toContainText('was refused');
  await give(guest, await codeOf(host));
  await expect(guest.the('no-address')).toContainText('allow the camera');
});

test('codes that take 40 s through a chat connect two homes, by STUN @idle', async ({ person, afterwards }) => {
  const internet = createHomes(afterwards);
  const server = await serve({ command: internet.outside(process.execPath, CLI, 'serve') });
  afterwards(server.stop);
  const [host, guest] = [
    await person({ browser: await internet.chromium(1) }),
    await person({ browser: await internet.chromium(2) }),
  ];
  for (const { page } of [host, guest]) await page.routeWebSocket(/peerjs/, (socket) => socket.close());
  await host.page.goto(server.url);
  await open(host, 'consulto');
  await host.the('pair').click();
  await guest.page.goto(await codeOf(host));
  const answer = await codeOf(guest);
  await guest.page.waitForTimeout(40_000);
  await give(host, answer);
  await expect(guest.the('seat')).toHaveCount(1);
});
