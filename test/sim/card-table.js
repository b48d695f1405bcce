// Tables for the tests of cards, and players who leave them.
import { weight } from '../../src/log/state.ts';
import { linesOf } from '../../testing/memory-store.ts';
import { Referee } from '../../testing/referee.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

export async function started(count, game = 'nokosu', settings = {}, seats = count) {
  const table = Object.assign(new SimTable(5, count), { games: SHORT_GAMES });
  const referee = new Referee(table);
  await table.start(game, settings, seats, 6000);
  return { table, referee, devices: table.devices };
}

export const roundOf = ({ view }) => view.state.play.context.round;
export const seatOf = ({ view }) => view.state.seats.findIndex(({ device }) => device === view.me);
export const entriesOf = ({ store }) => linesOf(store).map(({ entry }) => entry);
export const inMidTrick = (table) =>
  table.until(() => table.devices.every((each) => roundOf(each).tricks.length === 2 && roundOf(each).trick.length));

export function vanish(table, device) {
  table.kill(device, false);
  device.watches = true;
}

/** Each of these players takes the offer of a bot, once it shows. */
export async function standIn(table, players, leaver) {
  const device = leaver.view.me;
  await table.until(() => players.every(({ view }) => view.state.devices[device].away && view.role !== 'recovering'));
  for (const { session } of players) session.ask({ type: 'rule', ruling: 'replace', device });
  await table.until(() => players.every(({ view }) => !weight(view.state, device)));
}
