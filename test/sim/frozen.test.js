// What players saved with each format. These files are never made anew.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { verify } from '../../machines/verify.ts';
import { EntrySchema, RULINGS } from '../../src/log/entry.ts';
import { OldEntrySchema } from '../../src/log/v1/entry.ts';
import { readInvite } from '../../src/net/invite.ts';
import { readCode } from '../../src/net/nearby/code.ts';
import { FORMATS, asJson, frozen, games } from './frozen.js';

const SCHEMAS = { 1: OldEntrySchema, 2: EntrySchema };

/** Without what a log held before it moved on to that format. */
function entriesIn(format) {
  const { json } = frozen(format);
  return Object.keys(json('verdicts.json')).flatMap((name) => {
    const { entries } = json(`records/${name}.json`);
    return entries.slice(entries.findIndex(({ version }) => version === format));
  });
}

/** A correction to the frozen verdicts: a `dropped` mark of format 2 also names the host, who could have gained too. */
const HOSTS = { '2 absences': [0, 'Pip'], '2 upgrade-new-host': [1, 'Tumble'] };
const withHost = (verdict, [seat, name] = []) =>
  JSON.parse(JSON.stringify(verdict), (_, mark) =>
    name && mark?.kind === 'dropped' && mark.against?.includes(seat) === false
      ? { ...mark, against: [...mark.against, seat], againstNames: [...mark.againstNames, name] }
      : mark,
  );

for (const format of FORMATS) {
  const { text, json } = frozen(format);

  for (const [name, verdict] of Object.entries(json('verdicts.json'))) {
    test(`the record "${name}" of format ${format} verifies as it did`, async () => {
      const result = await verify(text(`records/${name}.json`), { games });
      assert.deepEqual(result, { ...result, ...withHost(verdict, HOSTS[`${format} ${name}`]) });
    });
  }

  test(`the records of format ${format} hold every kind of entry`, () => {
    assert.deepEqual(
      new Set(entriesIn(format).map(({ type }) => type)),
      new Set(SCHEMAS[format].options.map(({ entries }) => entries.type.literal)),
    );
  });

  test(`invites of format ${format} read as they did`, () => {
    for (const [link, invite] of Object.entries(json('invites.json')))
      assert.deepEqual(asJson(readInvite(link)), invite);
  });
}

test('the records of format 2 hold every ruling', () => {
  assert.deepEqual(new Set(entriesIn(2).flatMap(({ ruling }) => ruling ?? [])), new Set(RULINGS));
});

test('pairing codes read as they did', () => {
  for (const [text, code] of Object.entries(frozen(2).json('pairing-codes.json')))
    assert.deepEqual(readCode(text), code);
});
