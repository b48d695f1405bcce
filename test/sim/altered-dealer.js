// A table under the strict referee, whose altered host is about to hold a deal up.
import { need } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

export const isDealing = ({ view }) => !!view.state?.play && need(view.state).kind === 'deal';

export function withAlteredDealer(seed, count) {
  const table = new SimTable(seed, count);
  const { world } = table;
  world.delay = 30;
  const referee = Object.assign(new Referee(table), { isStrict: true });
  const [host, ...guests] = table.devices;
  const sleep = (ms) => new Promise((resolve) => world.at(world.now + ms, resolve));
  return { table, world, referee, host, guests, cheater: new Cheater(table, host), sleep };
}
