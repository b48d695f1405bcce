// A game of Consulto with one altered device, in which nobody has moved for a while.
import { due } from '../../src/log/due.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

export async function midGame(seed, count, altered, delay) {
  const table = new SimTable(seed, count);
  if (delay) table.world.delay = delay;
  const cheater = new Cheater(table, table.devices[altered]);
  await table.start('consulto', {}, count, 6000);
  await table.until(() => cheater.view.state.rolls.length >= 3);
  for (const each of table.devices) each.idle = true;
  await table.world.run(6000);
  return { table, cheater, honest: table.honest };
}

export const hearEachOther = (devices) => devices.every((a) => devices.every((b) => a.view.keys.includes(b.key)));

export const mayRoll = ({ view: { state, me } }) =>
  state.rolls.length > 1 &&
  due(state)?.devices[0] === me &&
  state.play.can({ type: 'ROLL', keep: [], seat: due(state).seat });
