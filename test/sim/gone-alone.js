// A table of three whose last guest has gone on alone during an outage.
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

/** Nobody moves meanwhile. `meet` ends the outage, after which the altered guest has no word for the one that left. */
export async function goneAlone({ inspect, before } = {}) {
  const table = Object.assign(new SimTable(1, 3), { inspect });
  const [host, bad, leaver] = table.devices;
  const cheater = new Cheater(table, bad);
  new Referee(table);
  await table.start('consulto', {}, 3, 6000);
  await table.until(() => host.view.state.rolls.length >= 3);
  for (const each of table.devices) each.idle = true;
  await table.world.run(3000);
  before?.(cheater);
  table.world.groups.set(leaver, 1);
  await table.until(() => leaver.view.mayGoOn);
  leaver.session.goOn();
  await table.until(() => leaver.view.role === 'hosting');
  const meet = async () => {
    cheater.outgoing.add((message, to) => to !== leaver && message);
    table.world.groups.clear();
    await table.until(() => leaver.view.keys.includes(host.key));
    await table.until(() => host.view.state.head === leaver.view.state.head, 30_000);
  };
  return { table, cheater, host, leaver, meet };
}
