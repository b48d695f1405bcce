// In mid-game, a host shows an unsealed fork of the lobby that chooses a game which nobody has.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

await import('../../components/table/notices.ts');
const Notices = customElements.get('dicelink-notices');

/** The texts and test ids that the real element puts on screen. */
function shown(view) {
  const element = new Notices();
  element.scene = { view, names: view.state.seats.map(({ name }) => name), route: {}, slow: true, waiting: true };
  element.lasting = [];
  const texts = (part) =>
    typeof part === 'string'
      ? [part]
      : Array.isArray(part)
        ? part.flatMap(texts)
        : part?.strings
          ? texts(part.values)
          : [];
  return texts(element.render());
}

test('a host that says that the table has gone on to another game is still named, with a way on', async () => {
  const table = new SimTable(1, 3);
  const [bad] = table.devices;
  const cheater = new Cheater(table, bad);
  await table.start('consulto', {}, 3, 6000);
  await table.until(() => bad.view.state.rolls.length >= 3 && due(bad.view.state).seat === 0);
  bad.idle = true;
  await table.world.run(1000);
  const log = await cheater.fork(bad.view.state.startAt - 1);
  const entry = await log.sign({ type: 'configure', settings: { ...log.state.settings, version: 2 } });
  const page = { t: 'page', from: log.from, base: log.heads[log.from], entries: [entry], seal: 'A'.repeat(86) };
  cheater.filter(
    cheater.outgoing,
    (m) => (m.t === 'status' ? { ...m, length: m.length + 1 } : m.t === 'page' ? page : m),
    2500,
  );
  await table.until(() => table.honest.every(({ view }) => view.lacks));
  const offersBot = ({ view }) => view.lacks && shown(view).includes('stand-in');
  assert.ok(await table.world.run(30_000, () => table.honest.every(offersBot)));
  assert.ok(table.honest.every(({ view }) => shown(view).some((text) => text.includes('version 2'))));
});
