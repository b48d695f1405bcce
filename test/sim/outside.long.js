// The built-in games are definitions like any other: they also run the way that an outside game does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { consultoGame, nokosuGame } from '../../machines/index.ts';
import { simulate } from '../../testing/index.ts';
import { pig } from '../support/outside-games.js';

for (const [game, games] of [
  [{ ...consultoGame, seats: [1, 3] }, 3],
  [{ ...nokosuGame, seats: [3, 3] }, 3],
  [pig, 30],
])
  test(`${game.title} passes simulate as an outside game`, async () => {
    assert.deepEqual(await simulate(game, { games, seed: 1 }), { games, failures: [] });
  });
