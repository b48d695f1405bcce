import { test } from 'node:test';
import { simulate } from './simulate.js';

// `npm run simulate` plays 10,000.
for (let first = 0; first < 300; first += 100) {
  test(`seeds ${first} to ${first + 99} end with no divergence, no stall and no move lost`, async () => {
    for (let seed = first; seed < first + 100; seed++) await simulate(seed);
  });
}
