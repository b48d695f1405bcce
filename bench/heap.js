// The memory of a table that goes on and on.
import { heapOf } from '../test/e2e/faults.js';
import { gather } from '../test/e2e/player.js';
import { autoplay } from '../test/support/autoplay.js';
import { atMost, number, repeat } from './report.js';
import { everywhere, untilOver } from './stage.js';

export async function* heap(stage) {
  const sizes = await stage.withPlayers(2, {}, async (players) => {
    await gather(players, stage.url, 'consulto');
    await everywhere(players, autoplay);
    return repeat(21, async (games) => {
      await players[0].the(games ? 'rematch' : 'start').click();
      await everywhere(players, () => window.meter.until(() => window.meter.all('[data-phase="roll"]').length));
      await untilOver(players);
      return Promise.all(players.map(heapOf));
    });
  });
  for (const [seat, who] of ['host', 'guest'].entries()) {
    const [second, last] = [sizes[2][seat] / 1e6, sizes[20][seat] / 1e6];
    yield {
      what: `${who}'s heap after rematch 2; after 20`,
      ours: `${number(second)} MB; ${number(last)} MB`,
      ...atMost(last, 1.2 * second, 'MB'),
    };
  }
}
