// The tables that players stored with format 1. These files are never made anew.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { verify } from '../../machines/verify.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { isOver } from '../../src/log/state.ts';
import { readInvite } from '../../src/net/invite.ts';
import { realSuite } from './real-suite.js';
import { SimTable } from './table.js';

const FOLDER = new URL('../fixtures/v1/', import.meta.url);
const text = (name) => readFileSync(new URL(name, FOLDER), 'utf8');
const json = (name) => JSON.parse(text(name));
const asJson = (value) => JSON.parse(JSON.stringify(value));

for (const file of readdirSync(new URL('tables', FOLDER))) {
  test(`the stored table ${file} resumes on every device as it stood, is played to its end, and has a rematch in format 2`, async () => {
    const stored = json(`tables/${file}`).devices;
    const table = Object.assign(new SimTable(1, stored.length, realSuite), { hasty: true });
    const { world, devices } = table;
    table.invite = readInvite(stored[0].row.invite);
    for (const [index, device] of devices.entries()) {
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
    if (play && !foul) assert.notEqual(level(session.view), 'fair', 'an older game is never called fair');
    const result = await verify(await devices.at(-1).session.record());
    // A record is no sounder than its worst game.
    assert.deepEqual(result.ok ? result.scores : result.code, foul?.reason ?? state.rules.scores(state.play));

    await table.rematch();
    await table.until(() => table.views.every((view) => view.state.rolls.length));
    assert.equal(session.view.state.games.at(-1).format, 2);
    assert.deepEqual(new Set(table.views.map(level)), new Set([devices.length > 1 ? 'fair' : 'local']));
  });
}
