// One seeded game with lost connections, partitions, freezes and restarts.
import assert from 'node:assert/strict';
import { SimTable } from './table.js';

export async function simulate(seed, inspect) {
  const table = Object.assign(new SimTable(seed), { inspect });
  const { world, random, devices } = table;
  try {
    await table.start(random() < 0.5 ? 'consulto' : 'nokosu');
    for (let left = 2 + Math.floor(random() * 7); left > 0; left--) {
      await world.run(random() * 5000);
      table.mishap();
    }
    table.hasty = true;
    await world.run(15_000);
    assert.ok(await table.finish(), 'no stall and no divergence once the network has healed');
    assert.deepEqual(
      table.views.flatMap(({ ending }) => ending ?? []),
      [],
      'no honest device stops or is accused',
    );
    assert.deepEqual(
      table.views.flatMap(({ notices }) => notices.filter(({ kind }) => kind === 'refused' || kind === 'dropped-peer')),
      [],
      'no honest request is held against its device',
    );
    assert.deepEqual(table.swallowed, [], 'a move is applied, or visibly not');

    const kept = new Set(JSON.parse(await devices[0].session.record()).entries.map(({ hash }) => hash));
    for (const head of new Set(devices.flatMap(({ held }) => [...held]))) {
      if (!kept.has(head))
        assert.ok(
          devices.filter(({ held }) => held.has(head)).length * 2 <= devices.length,
          'no move is lost that a majority had seen',
        );
    }
    return { hostChanges: Number(table.views[0].state.term > 0) };
  } catch (error) {
    throw new Error(`Seed ${seed}: ${error.message}\n${table.describe()}`, { cause: error });
  }
}
