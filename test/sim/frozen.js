// The files that each released format has left in test/fixtures.
import { readFileSync, readdirSync } from 'node:fs';

export * as games from '../fixtures/v2/games.js';

export const FORMATS = [1, 2];

export const asJson = (value) => JSON.parse(JSON.stringify(value));

export function frozen(format) {
  const folder = new URL(`../fixtures/v${format}/`, import.meta.url);
  const text = (name) => readFileSync(new URL(name, folder), 'utf8');
  return { text, json: (name) => JSON.parse(text(name)), list: (name) => readdirSync(new URL(name, folder)) };
}
