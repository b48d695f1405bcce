import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clocked, overtime } from '../../machines/table/standstill.ts';
import { due } from '../../src/log/due.ts';
import { SimTable } from './table.js';

const table = new SimTable(1, 4);
await table.start('consulto', {}, 4, 9000);
await table.until(() => due(table.views[0].state).kind === 'move' && due(table.views[0].state).devices[0] === 1);
const { state } = table.views[0];

/** Gives, by device, when device 3 names it, after these changes at these times. */
function named(changes, me = 3) {
  let standstill;
  for (const [now, { pleas = [], wakes = 0, ...change }] of changes)
    standstill = clocked(
      standstill,
      { state: { ...state, ...change }, me, wakes, reached: [], standing: 'guest' },
      pleas,
      now,
    );
  return Object.fromEntries(overtime(standstill, me).map(({ device, delay }) => [device, standstill.at + delay]));
}

test('a step that stands still names its mover and the host after 21 s', () =>
  assert.deepEqual(named([[0, {}]]), { 0: 21_000, 1: 21_000 }));

test('a change of host neither clears the old one nor blames the new one at once', () =>
  assert.deepEqual(
    named([
      [0, {}],
      [18_000, { host: 2 }],
    ]),
    { 0: 21_000, 1: 21_000, 2: 25_000 },
  ));

test('a host that is soon replaced is not named', () =>
  assert.deepEqual(
    named([
      [0, {}],
      [6000, { host: 2 }],
    ]),
    { 1: 21_000, 2: 21_000 },
  ));

test("a mover's clock stops while the host holds its move", () =>
  assert.deepEqual(
    named([
      [0, {}],
      [3000, { pleas: [{ type: 'move', by: 1 }] }],
    ]),
    { 0: 21_000 },
  ));

for (const change of [{ step: state.step + 1 }, { wakes: 1 }])
  test(`the clocks begin again with ${Object.keys(change)}`, () =>
    assert.deepEqual(
      named([
        [0, {}],
        [20_000, change],
      ]),
      { 0: 41_000, 1: 41_000 },
    ));

test('a player who is to move blames nobody', () => assert.deepEqual(named([[0, {}]], 1), {}));
