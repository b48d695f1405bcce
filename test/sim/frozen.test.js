// What players saved with format 1. These files are never made anew.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { verify } from '../../machines/verify.ts';
import { OldEntrySchema } from '../../src/log/v1/entry.ts';
import { readInvite } from '../../src/net/invite.ts';

const FOLDER = new URL('../fixtures/v1/', import.meta.url);
const text = (name) => readFileSync(new URL(name, FOLDER), 'utf8');
const json = (name) => JSON.parse(text(name));
const asJson = (value) => JSON.parse(JSON.stringify(value));
const VERDICTS = json('verdicts.json');

for (const [name, verdict] of Object.entries(VERDICTS)) {
  test(`the record "${name}" verifies as it did`, async () => {
    const result = await verify(text(`records/${name}.json`));
    assert.deepEqual(result, { ...result, ...verdict });
  });
}

test('the records hold every kind of entry', () => {
  const kinds = Object.keys(VERDICTS).flatMap((name) => json(`records/${name}.json`).entries.map(({ type }) => type));
  assert.deepEqual(new Set(kinds), new Set(OldEntrySchema.options.map(({ entries }) => entries.type.literal)));
});

test('invites read as they did', () => {
  for (const [link, invite] of Object.entries(json('invites.json'))) assert.deepEqual(asJson(readInvite(link)), invite);
});
