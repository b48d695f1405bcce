// What the tests of failing storage share.
import assert from 'node:assert/strict';
import { fairnessOf } from '../../src/log/fairness.ts';
import { holds } from '../../src/log/proofs.ts';
import { linesOf } from '../../testing/memory-store.ts';

export const idle = (table, is) => table.devices.forEach((each) => (each.idle = is));
export const badge = ({ view: { state, me, own } }) => fairnessOf(state, me, own).level;

/** The sealed log that a device holds now. */
export const keptBy = ({ store, view }) => ({
  lines: linesOf(store),
  seal: store.rows.at(-1).seal,
  term: view.state.term,
});

/** Whoever kept that log cannot prove with it that `host` has sealed another. */
export async function assertOneHistory(table, host, { lines, seal, term }) {
  const { length, head } = host.view.state;
  if (length > lines.length) {
    const own = linesOf({ rows: host.store.rows.filter((row) => row.lines) });
    return assert.ok(host.view.state.term > term || own[lines.length - 1].head === lines.at(-1).head);
  }
  const proof = {
    ...{ kind: 'histories', key: host.key, term, rival: { head, seal: host.store.rows.at(-1).seal }, seal },
    ...{ from: length, base: lines[length - 1].head, entries: lines.slice(length).map(({ entry }) => entry) },
  };
  assert.equal(await holds(proof, table.tools.checker), false);
}
