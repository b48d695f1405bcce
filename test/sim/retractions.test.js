import assert from 'node:assert/strict';
import { test } from 'node:test';
import { retract } from '../../src/log/rulings.ts';

const motion = (signers, missed) => ({ ruling: 'replace', device: 0, signers, missed });
/** Devices 1 and 2 have agreed to hand device 0's cards on, because they missed it. */
const tableWith = (...motions) => ({ devices: [{ agreed: [1, 2], missedBy: [1, 2] }, {}, {}, {}], motions });
const retracted = (state, by) => retract(state, { type: 'retract', by, device: 0 });

test('a retraction takes a signature off a standing call for a bot, and the call with the last', () => {
  assert.deepEqual(retracted(tableWith(motion([1, 3], [1, 3])), 3), tableWith(motion([1], [1])));
  assert.deepEqual(retracted(tableWith(motion([3], [3])), 3), tableWith());
});

test("another device's call does not keep a signer from taking back its consent to a hand-over", () => {
  for (const motions of [[], [motion([3], [3])]]) {
    const after = retracted(tableWith(...motions), 1);
    assert.deepEqual([after.devices[0], after.motions], [{ agreed: [2], missedBy: [2] }, motions]);
  }
});

test('what a player tapped, or a device never signed, is not retracted', () => {
  for (const state of [tableWith(), tableWith(motion([3], []))])
    assert.throws(() => retracted(state, 3), { reason: 'forbidden' });
});
