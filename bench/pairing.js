// From the moment that the second code is read until the newcomer's screen shows a seat.
import { codeOf } from '../test/e2e/pairing.js';
import { atMost, median, repeat, spread } from './report.js';

const PAIRINGS = 15;

const pairOnce = (stage) =>
  stage.withPlayers(2, {}, async ([host, guest]) => {
    await guest.page.routeWebSocket(/peerjs/, (socket) => socket.close());
    await host.host(stage.url, 'consulto');
    await host.the('pair').click();
    await guest.page.goto(await codeOf(host));
    await host.the('pair-input').fill(await codeOf(guest));
    const seated = guest.page.evaluate(() => window.meter.until(() => window.meter.all('[data-testid="seat"]').length));
    const read = await host.the('pair-submit').evaluate((button) => [window.meter.now(), button.click()][0]);
    return (await seated) - read;
  });

export async function* pairing(stage) {
  const times = await repeat(PAIRINGS, () => pairOnce(stage));
  yield { what: 'second pairing code to a seat on show', ours: spread(times), ...atMost(median(times), 2000, 'ms') };
}
