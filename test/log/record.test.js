import { expect } from 'chai';
import fc from 'fast-check';
import { verify } from '../../machines/verify.ts';
import { EMPTY_HEAD, nextHead } from '../../src/log/entry.ts';
import { LIMITS } from '../../src/log/limits.ts';

const load = async (name) => (await fetch(`/test/fixtures/${name}.json`)).text();
const check = (record) => verify(JSON.stringify(record));

/** The path to every value. */
const leaves = (value, path = []) =>
  typeof value === 'object' && value ? Object.keys(value).flatMap((key) => leaves(value[key], [...path, key])) : [path];

function withValue(record, path, change) {
  const copy = structuredClone(record);
  const holder = path.slice(0, -1).reduce((value, key) => value[key], copy);
  holder[path.at(-1)] = change(holder[path.at(-1)]);
  return copy;
}

const nudge = (value) =>
  typeof value === 'string'
    ? (value[0] === 'a' ? 'b' : 'a') + value.slice(1)
    : typeof value === 'number'
      ? value + 1
      : !value;

/** What a forger without the keys can do. */
function rehash(record) {
  let head = EMPTY_HEAD;
  return {
    ...record,
    entries: record.entries.map((entry) => ({
      ...entry,
      hash: (head = nextHead(head, { ...entry, hash: undefined })),
    })),
  };
}

function utf16(text, littleEndian) {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++) view.setUint16(index * 2, text.charCodeAt(index), littleEndian);
  return new Uint8Array(view.buffer);
}

describe('a saved game', () => {
  let text, record, nokosu;
  before(async () => {
    text = await load('consulto-v1');
    record = JSON.parse(text);
    nokosu = JSON.parse(await load('nokosu-v1'));
  });

  // These files stand for what players have saved. They are never made anew.
  for (const [name, expected] of Object.entries({
    'unfinished-v1': { game: 'consulto', finished: false, scores: [0, 0, 0] },
    'consulto-v1': { game: 'consulto', finished: true, scores: [205, 147, 178] },
    'nokosu-v1': { game: 'nokosu', finished: true, scores: [9, 3, 12] },
  })) {
    it(`opens whole: ${name}`, async () =>
      expect(await verify(await load(name))).to.deep.include({ ok: true, ...expected }));
  }

  it('fails with the entry named if any one value is changed, whether or not the hashes are redone', async () => {
    for (const whole of [record, nokosu]) {
      // The first entry of each kind, and the last of all.
      const kinds = whole.entries.map(({ type, move }) => `${type} ${move?.type}`);
      for (const entry of [...new Set(kinds)].map((kind) => kinds.indexOf(kind)).concat(kinds.length - 1)) {
        for (const path of leaves(whole.entries[entry]).filter(
          ([field, index]) => field !== 'points' || index === '1',
        )) {
          const changed = withValue(whole, ['entries', entry, ...path], nudge);
          expect(await check(changed), `${entry} ${path}`).to.include({ ok: false, entry, seat: null });
          if (path[0] === 'hash') continue;
          // What follows the changed entry is cut off, which saves checking it: the fault must be found before the seal.
          const forged = await check(rehash({ ...changed, entries: changed.entries.slice(0, entry + 1) }));
          expect(forged, `${entry} ${path}, rehashed`).to.include({ ok: false, entry });
          expect(forged.code, `${entry} ${path}, rehashed`).not.to.be.oneOf(['altered', 'seal']);
        }
      }
    }
    expect(await check(withValue(record, ['seal'], nudge))).to.include({
      code: 'seal',
      entry: record.entries.length - 1,
    });
  });

  it('fails with the entry named, and nobody blamed, if the hashes are redone after the change', async () => {
    const entry = record.entries.findIndex(({ move }) => move?.type === 'SCORE');
    const forged = rehash(
      withValue(record, ['entries', entry, 'move', 'box'], (box) => (box === 'ones' ? 'twos' : 'ones')),
    );
    expect(await check(forged)).to.include({ code: 'signature', entry, seat: null, name: null });
  });

  it('fails with the entry named if entries are dropped or swapped', async () => {
    const { entries } = record;
    for (const entry of [0, 1, 7, 40, entries.length - 2]) {
      expect(await check({ ...record, entries: entries.toSpliced(entry, 1) })).to.include({ ok: false, entry });
      expect(
        await check({ ...record, entries: entries.toSpliced(entry, 2, entries[entry + 1], entries[entry]) }),
      ).to.include({ ok: false, entry });
    }
    expect(await check({ ...record, entries: entries.slice(0, 40) })).to.include({ code: 'seal', entry: 39 });
  });

  it('verifies as editors leave it', async () => {
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const files = [
      `\ufeff${text}`,
      new TextEncoder().encode(`\ufeff${text}`),
      text.replaceAll('\n', '\r\n'),
      JSON.stringify(record, reversed, '\t'),
      ...[true, false].flatMap((order) => [utf16(text, order), utf16(`\ufeff${text}`, order)]),
    ];
    const expected = await verify(text);
    for (const file of files) expect(await verify(file)).to.eql(expected);
  });

  it('has its own message for each kind of file that is none', async () => {
    const files = {
      empty: ' \n',
      'not-json': text.slice(0, 900),
      'other-json': '{"entries":[]}',
      newer: JSON.stringify({ ...record, version: 3 }),
      large: ' '.repeat(LIMITS.recordBytes + 1),
    };
    const results = await Promise.all(Object.values(files).map(verify));
    expect(results.map(({ code }) => code)).to.eql(Object.keys(files));
    expect(new Set(results.map(({ reason }) => reason)).size).to.equal(results.length);
    expect(await verify('['.repeat(1e6))).to.include({ code: 'other-json' });
  });

  it('is refused, without a throw, whatever is put in any place', async () => {
    const short = JSON.parse(await load('unfinished-v1'));
    const places = leaves(short).flatMap((path) => path.map((_, depth) => path.slice(0, depth + 1)));
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.integer({ min: 0, max: 9 }),
      fc.constantFrom('__proto__', 'constructor', 'move', 'links'),
    );
    const property = fc.asyncProperty(fc.constantFrom(...places), value, async (path, other) => {
      let changed = withValue(short, path, () => other);
      if (path.length > 2 && path[2] !== 'hash') changed = rehash(changed);
      expect((await check(changed)).ok).to.equal(JSON.stringify(changed) === JSON.stringify(short));
    });
    await fc.assert(property, { seed: 1, numRuns: 600 });
    await fc.assert(
      fc.asyncProperty(fc.uint8Array(), async (bytes) => !(await verify(bytes)).ok),
      { seed: 1, numRuns: 1000 },
    );
  });
});
