// Several brokers, slow ones and dead ones, and testing them.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { ROOT } from '../../scripts/run.js';
import { expect, test } from './fixtures.js';
import { gather, playOn } from './player.js';
import { serve, staticServer } from './server.js';

/** Port 9 is one that browsers refuse to call. */
const DEAD = 'http://127.0.0.1:9/';

test('a game starts with the first of two brokers dead @quick', async ({ lobby, server }) => {
  const preferences = { broker: `${DEAD}, ${server.url}peerjs` };
  const players = await lobby('consulto', 2, (seat) => (seat ? {} : { preferences }));
  await players[0].start();
  await playOn(players);
  await expect(players[0].the('error')).toHaveCount(0);
});

test('a game starts with a broker that takes 20 s to answer @idle', async ({ person, server, afterwards }) => {
  const slow = createServer((socket) => {
    const pass = () => socket.pipe(connect(server.port, '127.0.0.1').on('error', () => socket.destroy())).pipe(socket);
    const timer = setTimeout(pass, 20_000);
    socket.on('error', () => {}).on('close', () => clearTimeout(timer));
  });
  await once(slow.listen(0, '127.0.0.1'), 'listening');
  afterwards(() => slow.close());
  const broker = `http://127.0.0.1:${slow.address().port}/peerjs`;
  const host = await person({ preferences: { broker, iceServers: `stun:127.0.0.1:${server.port}` } });
  const guest = await person();
  await guest.page.goto(await host.host(server.url, 'consulto'));
  await expect(guest.the('error')).toContainText('cannot be reached');
  await guest.the('name').fill(guest.name, { timeout: 100_000 });
  await guest.the('join').click();
  await expect(host.the('seat')).toHaveCount(2);
  await host.start();
  await playOn([host, guest]);
});

test('a table whose broker is dead moves to another, where a reload and a newcomer find it', async ({
  person,
  server,
  afterwards,
}) => {
  const doomed = await serve();
  afterwards(doomed.stop);
  const players = [await person({ preferences: { broker: `${doomed.url}peerjs` } }), await person()];
  const [host, guest] = players;
  const old = await gather(players, server.url, 'consulto');
  await doomed.stop();
  await host.the('to-settings').click();
  await host.the('broker').fill(`${server.url}peerjs`);
  await host.enabled('test-connection').click();
  await host.the('move-table').click();
  await expect(host.the('moved')).toBeVisible();
  await host.closePanel();
  await expect(host.the('error')).toHaveCount(0);
  await expect(guest.the('invite')).not.toHaveValue(old);
  await guest.page.reload();
  await guest.expectRole('following');
  const newcomer = await person();
  await newcomer.join(await host.the('invite').inputValue());
  await host.start();
  await playOn([...players, newcomer]);
});

async function findings(player, fields) {
  for (const [id, text] of Object.entries(fields)) await player.the(id).fill(text);
  await player.enabled('test-connection').click();
  await expect(player.page.locator('[data-testid^="probe-"], [data-testid="error"]').first()).toBeVisible();
  await expect(player.enabled('test-connection')).toBeVisible();
  return player.page
    .locator('[data-testid^="probe-"]')
    .evaluateAll((rows) => rows.map(({ dataset }) => `${dataset.testid.slice(6)} ${dataset.result}`).join(', '));
}

test('"Test my connection" tests what the fields show, on the LAN page and in a post @idle', async ({
  person,
  server,
  afterwards,
}) => {
  const player = await person();
  const stun = `stun:127.0.0.1:${server.port}`;
  await player.page.goto(server.url);
  await player.the('menu').click();
  expect(await findings(player, {})).toBe('broker ok, stun ok, turn unset, channel ok');
  expect(await findings(player, { 'ice-servers': 'stun:127.0.0.1:9' })).toContain('broker ok, stun failed, turn');
  expect(await findings(player, { 'ice-servers': `stun:127.0.0.1:9\n${stun}` })).toContain('stun failed, stun ok');
  expect(await findings(player, { 'ice-servers': 'stun:127.0.0.1:99999' })).toBe('');
  await expect(player.the('error')).toContainText('at most 65535');
  expect(await findings(player, { 'ice-servers': '', broker: 'my broker' })).toBe('');
  await expect(player.the('error')).toContainText('must be a web address');

  const body = `<script type="module" src="/embed/dicelink.js"></script><dicelink-table broker="${server.url}peerjs" ice-servers="${stun}"></dicelink-table>`;
  const blog = await staticServer({ folder: join(ROOT, 'dist/site'), pages: { '/post.html': { body } } });
  afterwards(blog.stop);
  await player.page.goto(`${blog.url}post.html`);
  await player.the('menu').click();
  expect(await findings(player, { broker: DEAD })).toBe('broker failed, stun ok, turn unset');
  await expect(player.the('page-decides')).toBeVisible();
  expect(await findings(player, { broker: '' })).toBe('broker ok, stun ok, turn unset, channel ok');
});
