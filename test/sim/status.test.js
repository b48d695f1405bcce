import assert from 'node:assert/strict';
import { test } from 'node:test';
import { statusOf } from '../../machines/table/heartbeat.ts';
import { digest } from '../../src/fair/digest.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { decode, encode } from '../../src/net/wire.ts';
import { range } from '../../src/util/lists.ts';

test('a status that misses every seat, and a host without one, is no nonsense', () => {
  const devices = range(LIMITS.seats + 1).map((device) => ({ key: digest('key', device) }));
  const seats = range(LIMITS.seats).map((seat) => ({ device: seat + 1 }));
  const state = { term: 0, length: 9, head: digest('head'), host: 0, devices, seats };
  const status = statusOf({ state, reached: [], votedTerm: 0, duty: 'none' });
  assert.deepEqual(decode(encode(status)).misses, range(LIMITS.seats + 1));
});
