import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createActor } from 'xstate';
import { hearCalls } from '../../machines/table/witnessing.ts';
import { writeRecord } from '../../src/log/record-writer.ts';
import { review } from '../../src/log/review.ts';
import { NO_NOTES } from '../../src/log/table-store.ts';
import { SimTable } from './table.js';

async function lobby() {
  const table = new SimTable(1, 3);
  const [host, ...guests] = table.devices;
  table.boot(host, { name: 'Pip', settings: table.settingsFor('consulto'), online: true });
  for (const guest of guests) table.boot(guest);
  await table.until(() => host.view.state?.seats.length === 3);
  return host;
}

test('own notes follow keys, where a history numbers the devices anew or lacks one', async () => {
  const { key, view } = await lobby();
  const previous = view.state;
  const state = { ...previous, devices: [previous.devices[0], previous.devices[2]] };
  const notesAgainst = (against) => ({
    ...NO_NOTES,
    doubts: [{ against }],
    shutOutBy: against,
    sentCard: { point: state.point, against: [0, ...against] },
  });
  const change = { previous, before: previous, dropped: [], branch: { state, lines: [], rolls: [] } };
  assert.deepEqual(review(notesAgainst([1]), change, key, {}), notesAgainst([]));
  assert.deepEqual(review(notesAgainst([2]), change, key, {}), notesAgainst([1]));
});

test('a second call is held against its key, though the numbers change while it is checked', async () => {
  const { view } = await lobby();
  const { devices, head, length: at } = view.state;
  const [first, second] = [[], [0]].map((keep) => ({ type: 'move', move: { keep }, by: 1, at, link: head, sig: head }));
  let [notes, hear] = [NO_NOTES];
  const replica = { state: view.state, amend: (change) => (notes = change(notes)) };
  const renumber = () => (replica.state = { ...view.state, devices: [devices[0], devices[2], devices[1]] });
  const input = {
    replica,
    vault: { firstForged: async () => (renumber(), -1) },
    rolling: { call: { entry: first, seen: head } },
    inbox: { on: (_, handler) => void (hear = handler) },
  };
  createActor(hearCalls, { input }).start();
  await hear(devices[1].key, { entry: second });
  assert.deepEqual(notes.doubts[0].against, [2]);
});

test('a record leaves out a proof against a key that its log lacks', async () => {
  const { key, session } = await lobby();
  const { entries, seal } = JSON.parse(await session.record());
  const proofs = [key, 'stranger'].map((each) => ({ kind: 'requests', key: each }));
  const record = await writeRecord(entries, seal, { device: 0, doubts: [], proofs });
  assert.deepEqual(JSON.parse(record).proofs, [proofs[0]]);
});
