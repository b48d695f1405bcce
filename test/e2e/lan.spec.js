import { execFileSync, spawn } from 'node:child_process';
import { onPath } from '../../scripts/chromium.js';
import { expect, test } from './fixtures.js';
import { addressOf, createLan, whyNoNamespaces } from './namespaces.js';
import { gather, playOn } from './player.js';
import { CLI, serve } from './server.js';

const obstacle = whyNoNamespaces();
test.skip(!!obstacle, obstacle);

/** The server on host 0, and a phone on each of hosts 1 and 2. */
async function cabin(network, { person, afterwards }) {
  const lan = createLan(network, afterwards);
  const server = await serve({ command: lan.inside(0, process.execPath, CLI, 'serve') });
  afterwards(server.stop);
  expect(server.url).toBe(`http://${addressOf(0)}:8080/`);
  return {
    lan,
    server,
    phones: [await person({ browser: await lan.chromium(1) }), await person({ browser: await lan.chromium(2) })],
  };
}

for (const [name, game, network] of [
  ['a default route and multicast', 'consulto', { defaultRoute: true }],
  ['multicast dropped', 'nokosu', { defaultRoute: true, dropsMulticast: true }],
  ['no default route', 'consulto', { defaultRoute: false }],
]) {
  test(`with ${name}, the laptop and two phones play ${game} on plain http`, async ({ person, afterwards }) => {
    const { lan, server, phones } = await cabin(network, { person, afterwards });
    if (network.dropsMulticast) lan.drop('udp dport 5353');
    const laptop = await person({ browser: await lan.chromium(0) });
    const invite = await gather([laptop, ...phones], 'http://localhost:8080/', game);
    expect(invite).toContain(`${server.url}#`);
    expect(await phones[0].page.evaluate(() => isSecureContext)).toBe(false);
    await phones[0].the('copy').click();
    await expect(phones[0].the('copy')).toHaveText('Copied');
    await laptop.start(game === 'nokosu' && 1);
    await phones[1].expectPhase(game === 'nokosu' ? 'draft' : 'roll');
    await phones[1].page.reload();
    await playOn([laptop, ...phones]);
  });
}

test('with direct traffic blocked, the message asks for a TURN server, and a game plays through one', async ({
  person,
  afterwards,
}) => {
  test.skip(!onPath('turnserver'), 'needs coturn');
  const { lan, server, phones } = await cabin({ defaultRoute: true }, { person, afterwards });
  const [host, guest] = phones;
  lan.drop(`ip saddr { ${addressOf(1)}, ${addressOf(2)} } ip daddr != ${addressOf(0)}`);
  lan.drop('meta nfproto ipv6 iifname eth0');
  await guest.page.goto(await host.host(server.url, 'consulto'));
  await expect(guest.the('error')).toContainText('A TURN server is needed');

  const flags = `-n --no-tls --no-dtls --no-cli --log-file /dev/null --pidfile /dev/null -a -r test -u name:word -L ${addressOf(0)} -E ${addressOf(0)}`;
  const [command, ...words] = lan.inside(0, 'turnserver', ...flags.split(' '));
  const turn = spawn(command, words, { stdio: 'ignore' });
  afterwards(() => turn.kill('SIGKILL'));
  await host.page.goto(server.url);
  await host.the('menu').click();
  for (const [password, result] of [
    ['wrong', 'failed'],
    ['word', 'ok'],
  ]) {
    await host.the('ice-servers').fill(`turn:${addressOf(0)}:3478 name ${password}`);
    await host.enabled('test-connection').click();
    await expect(host.the('probe-turn')).toHaveAttribute('data-result', result);
    await expect(host.the('probe-channel')).toBeVisible();
  }
  await host.closePanel();
  await gather(phones, undefined, 'consulto');
  await host.start();
  await playOn(phones);
});

/** Runs in Node on another host. A connected socket takes an answer only from the address that it asked. */
function askStun(address) {
  const socket = require('node:dgram').createSocket(address.includes(':') ? 'udp6' : 'udp4');
  const request = Buffer.from('000100002112a442b7e7a701bc34d686fa87dfae', 'hex');
  socket.on('error', () => {}).on('message', (answer) => (console.log(`${answer.length}`), process.exit()));
  socket.connect(8080, address, () => setInterval(() => socket.send(request), 200));
}

test('STUN answers from the address that was asked, over IPv6 too, also at one that came later', async ({
  afterwards,
}) => {
  const lan = createLan({}, afterwards);
  afterwards((await serve({ command: lan.inside(0, process.execPath, CLI, 'serve') })).stop);
  lan.configure(0, 'addr add 10.77.0.200/24 dev eth0', ...[1, 2].map((n) => `addr add fd77::${n}/64 dev eth0 nodad`));
  lan.configure(1, 'addr add fd77::3/64 dev eth0 nodad');
  const answerBytes = (address) => {
    const [command, ...words] = lan.inside(1, process.execPath, '-e', `(${askStun})('${address}')`);
    return Number(execFileSync(command, words, { timeout: 20_000 }));
  };
  expect([addressOf(0), '10.77.0.200', 'fd77::1', 'fd77::2'].map(answerBytes)).toEqual([32, 32, 44, 44]);
});
