// Pairing beside a broker, and what a wrong code gets.
import { expect, test } from './fixtures.js';
import { layoutFaults } from './layout.js';
import { addNearby, codeOf, give } from './pairing.js';
import { playOn } from './player.js';

/** One who cannot reach the broker, at the home page. */
async function cutOff(person, server) {
  const player = await person();
  await player.page.routeWebSocket(/peerjs/, (socket) => socket.close());
  await player.page.goto(server.url);
  return player;
}

test('one table has guests by link and by pairing, who stay together when the host leaves', async ({
  lobby,
  person,
  server,
}) => {
  const [host, linked] = await lobby('consulto', 2);
  const paired = await cutOff(person, server);
  await addNearby(host, paired);
  await expect(linked.the('seat')).toHaveCount(3);
  await host.start();
  await playOn([host, linked, paired]);
  await host.page.waitForTimeout(5000);
  await host.page.close();
  await expect
    .poll(async () => (await Promise.all([linked, paired].map((each) => each.look()))).map(({ role }) => role).sort())
    .toEqual(['following', 'hosting']);
});

test('the first code is a link, and each wrong code gets its own message @quick', async ({ lobby, person, server }) => {
  const [[host], [stranger]] = [await lobby('consulto', 1), await lobby('consulto', 1)];
  const [guest, rival] = [await cutOff(person, server), await cutOff(person, server)];
  const refuses = async (player, code, message) => {
    await give(player, code);
    await expect(player.the('panel').getByTestId('error')).toContainText(message);
  };
  for (const player of [host, stranger]) await player.the('pair').click();
  const old = await codeOf(host);
  await rival.the('pair-join').click();
  await refuses(rival, 'https://example.org/', 'no pairing code');
  await refuses(rival, old.slice(0, -9), 'cut off');
  await refuses(rival, host.invite, 'no pairing code');
  await give(rival, `Join us!\n> ${old.slice(0, 70)}\n> ${old.slice(70)}.`);
  const oldAnswer = await codeOf(rival);
  await refuses(host, old, 'own code');
  await refuses(host, await codeOf(stranger), 'another table');
  expect(await layoutFaults(host)).toEqual([]);
  await host.closePanel();
  await host.the('pair').click();
  await refuses(host, oldAnswer, 'older code');

  const offer = await codeOf(host);
  await give(rival, offer);
  await expect(rival.the('pair-code')).not.toHaveValue(oldAnswer);
  await guest.page.goto(offer);
  await refuses(guest, oldAnswer, 'second code');
  await give(host, await codeOf(guest));
  await expect(guest.the('join')).toBeVisible();
  expect(guest.page.url()).toBe(host.invite);
  await host.the('pair').click();
  await refuses(host, await codeOf(rival), 'has been used');
});
