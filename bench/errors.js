// How long a guest waits to be told what is wrong.
import { inviteUrl, newSecret } from '../src/net/invite.ts';
import { relayOnly } from '../test/e2e/faults.js';
import { atMost, number, timed } from './report.js';

export async function* errors(stage) {
  const wait = (url, message, init = []) =>
    stage.withPlayers(1, { init }, ([guest]) =>
      timed(async () => {
        await guest.page.goto(url);
        await guest.the('error').getByText(message).waitFor();
      }),
    );
  const times = await stage.withPlayers(1, {}, async ([host]) =>
    Promise.all([
      wait(inviteUrl(stage.url, { secret: newSecret() }), 'host is not there'),
      wait(inviteUrl(stage.url, { secret: newSecret(), broker: `${stage.url}nowhere` }), 'broker'),
      wait(await host.host(stage.url, 'consulto'), 'blocks a direct connection', [relayOnly]),
    ]),
  );
  for (const [index, cause] of ['an absent host', 'a dead broker', 'a blocked connection'].entries()) {
    yield {
      what: `invite opened until the message for ${cause}`,
      ours: `${number(times[index])} ms`,
      ...atMost(times[index], 15_000, 'ms'),
    };
  }
}
