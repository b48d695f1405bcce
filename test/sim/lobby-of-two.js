import { settingsFor } from '../support/bot-player.js';
import { Cheater } from '../../testing/cheater.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

/** An altered host sits with one honest guest, who has committed. A third device has yet to be started. */
export async function lobbyOfTwo(seed) {
  const table = Object.assign(new SimTable(seed, 3), { games: SHORT_GAMES, hasty: true });
  const [host, victim, third] = table.devices;
  const cheater = new Cheater(table, host);
  table.boot(host, { name: 'Pip', settings: settingsFor('consulto'), online: true });
  table.boot(victim);
  await table.until(() => host.view.state?.devices[1]?.chain);
  return { table, cheater, host, victim, third };
}
