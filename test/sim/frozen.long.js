// The tables that players stored with each format. These files are never made anew.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { verify } from '../../machines/verify.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { isOver } from '../../src/log/state.ts';
import { readInvite } from '../../src/net/invite.ts';
import { faultOf } from '../../src/store/database.ts';
import { OutsideTable } from '../../testing/outside-table.ts';
import { FORMATS, asJson, frozen, games } from './frozen.js';
import { realSuite } from './real-suite.js';
import { SimTable } from './table.js';

const TABLES = FORMATS.flatMap((format) =>
  frozen(format)
    .list('tables')
    .map((file) => [format, file]),
);

function tableFor(stored) {
  const outside = games[stored[0].row.summary.game];
  const table = outside ? new OutsideTable(outside, 1, stored.length) : new SimTable(1, stored.length);
  return Object.assign(table, { suite: realSuite, hasty: true });
}

for (const [format, file] of TABLES) {
  test(`the stored table ${file} of format ${format} resumes on every device as it stood, is played to its end, and has a rematch in format 2`, async () => {
    const stored = frozen(format).json(`tables/${file}`).devices;
    const table = tableFor(stored);
    const { world, devices } = table;
    table.invite = readInvite(stored[0].row.invite);
    for (const [index, device] of devices.entries()) {
      assert.equal(faultOf(stored[index].row), undefined);
      Object.assign(device.store, { notes: stored[index].row, rows: stored[index].batches });
      world.groups.set(device, index);
      table.boot(device);
    }
    await world.run(100);
    assert.deepEqual(
      asJson(table.views.map(({ me, hands }) => [me, hands])),
      stored.map(({ shown }) => [shown.device, shown.hands]),
    );
    for (const [index, { session }] of devices.entries())
      assert.ok((await session.record()).includes(`"hash":"${stored[index].shown.head}"`));

    world.groups.clear();
    const { session } = devices[0];
    const { foul, play } = session.view.state;
    if (foul) session.ask({ type: 'lobby' });
    if (foul || !play) session.ask({ type: 'start' });
    await table.until(() => table.views.every(({ state }) => !state.foul));
    assert.ok(await table.finish(), table.describe());
    const { state } = session.view;
    assert.ok(isOver(state));
    assert.deepEqual(
      table.views.flatMap(({ ending }) => ending ?? []),
      [],
    );
    const level = ({ state, me, own }) => fairnessOf(state, me, own).level;
    if (format === 1 && play && !foul)
      assert.notEqual(level(session.view), 'fair', 'an older game is never called fair');
    const result = await verify(await devices.at(-1).session.record(), { games });
    // A record is no sounder than its worst game.
    assert.deepEqual(result.ok ? result.scores : result.code, foul?.reason ?? state.rules.scores(state.play));

    await table.rematch();
    await table.until(() => table.views.every(({ state, hands }) => state.rolls.length || hands.some(Boolean)));
    assert.equal(session.view.state.games.at(-1).format, 2);
    assert.deepEqual(new Set(table.views.map(level)), new Set([devices.length > 1 ? 'fair' : 'local']));
  });
}
