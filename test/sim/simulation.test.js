import { test } from 'node:test';
import { simulate } from './simulate.js';

test('a table split evenly between an old host and a new one comes together', async () => {
  for (const seed of [426, 442, 557, 1938, 2637, 2751]) await simulate(seed);
});

// `npm run simulate` plays 10,000.
for (let first = 0; first < 300; first += 100) {
  test(`seeds ${first} to ${first + 99} end with no divergence, no stall and no move lost`, async () => {
    for (let seed = first; seed < first + 100; seed++) await simulate(seed);
  });
}
