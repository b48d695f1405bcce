import { expect } from 'chai';
import { openDB } from 'idb';
import * as v from 'valibot';
import { resumeLesson } from '../../machines/games/nokosu-lesson.ts';
import { GAMES } from '../../machines/games/registry.ts';
import { digest } from '../../src/fair/digest.ts';
import { createVault } from '../../src/fair/vault.ts';
import * as consultoPad from '../../src/games/consulto/pad.ts';
import * as nokosuPad from '../../src/games/nokosu/pad.ts';
import { Ledger } from '../../src/log/ledger.ts';
import { STORE_VERSION, tableStore } from '../../src/store/database.ts';
import { keptLesson } from '../../src/store/lessons.ts';
import { PadStore } from '../../src/store/pads.ts';
import { storedPractice } from '../../src/store/practice.ts';
import { deleteTable, savedTables } from '../../src/store/saved-tables.ts';
import { prefer, preferences } from '../../src/store/preferences.ts';
import { countResult, storedResults } from '../../src/store/results.ts';
import { failure } from '../support/until.js';

const NOTES = { seed: digest('seed'), invite: 'code', summary: { game: 'any', names: ['Ada'], phase: 'lobby' } };

async function saved(id) {
  const store = tableStore(id);
  await store.claim();
  await store.write({ notes: NOTES });
  return store;
}

async function put(store, value, key) {
  const db = await openDB('dicelink');
  await db.put(store, value, key);
  db.close();
}

async function whileFull(task) {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => {
    throw new DOMException('Full', 'QuotaExceededError');
  };
  try {
    return await task();
  } finally {
    IDBObjectStore.prototype.put = put;
  }
}

async function fail(store, promise) {
  const error = await whileFull(() => failure(store.write({ batch: { from: 0 }, notes: { promise } })));
  expect(error.fault).to.equal('full');
}

describe('saved tables', () => {
  beforeEach(async () => {
    for (const { id } of await savedTables()) await deleteTable(id);
  });

  it('keep their notes, and a batch replaces those that stood from its place on', async () => {
    const store = await saved('table');
    for (const from of [0, 2, 5, 9, 3, 4]) await store.write({ batch: { from } });
    const reopened = tableStore('table');
    expect(await reopened.claim()).to.deep.include(NOTES);
    expect((await reopened.batches()).map(({ from }) => from)).to.eql([0, 2, 3, 4]);
  });

  it('refuse the writes of a tab that another has taken over from', async () => {
    const first = await saved('table');
    await tableStore('table').claim();
    expect((await failure(first.write({ batch: { from: 0 } }))).fault).to.equal('taken');
    expect(await first.batches()).to.eql([]);
  });

  it('get a new connection when theirs is dropped, and store later what they missed', async () => {
    const store = await saved('table');
    const { transaction } = IDBDatabase.prototype;
    let isBroken = (db) => (db.isDropped ??= !store.hasDropped && (store.hasDropped = true));
    IDBDatabase.prototype.transaction = function (...values) {
      if (isBroken(this)) throw new DOMException('Connection to Indexed Database server lost', 'UnknownError');
      return transaction.apply(this, values);
    };
    try {
      await store.write({ batch: { from: 0 } });
      isBroken = () => true;
      expect((await failure(store.write({ batch: { from: 2 }, notes: { promise: 7 } }))).fault).to.equal('missing');
    } finally {
      IDBDatabase.prototype.transaction = transaction;
    }
    await store.write({ batch: { from: 5 } });
    expect((await store.batches()).map(({ from }) => from)).to.eql([0, 2, 5]);
    expect((await tableStore('table').claim()).promise).to.equal(7);
  });

  it('give the next page the notes for a write that was lost, and only until a write succeeds', async () => {
    const reload = () => tableStore('table').claim();
    await fail(await saved('table'), 7);
    for (const notes of [await reload(), await reload()])
      expect(notes).to.deep.include({ ...NOTES, promise: 7, hasGaps: true });
    await deleteTable('table');

    const store = await saved('table');
    await fail(store, 9);
    await store.write({ notes: { promise: 8 } });
    const { promise, hasGaps } = await reload();
    expect([promise, hasGaps]).to.eql([8, undefined]);

    await fail(await saved('table'), 9);
    await deleteTable('table');
    expect(Object.keys(localStorage)).to.eql([]);
  });

  it('open while storage is full, and belong to that tab from its first write', async () => {
    const first = await saved('table');
    await fail(first, 7);
    const [second, third] = [tableStore('table'), tableStore('table')];
    expect(await whileFull(second.claim)).to.deep.include({ ...NOTES, promise: 7, hasGaps: true });
    await fail(second, 8);
    expect(await whileFull(third.claim)).to.deep.include({ ...NOTES, promise: 8, hasGaps: true });
    await third.write({ batch: { from: 3 } });
    for (const older of [first, second]) expect((await failure(older.write({ notes: {} }))).fault).to.equal('taken');
    expect(await tableStore('table').claim()).to.deep.include({ ...NOTES, promise: 8 });
    expect(await third.batches()).to.eql([{ from: 3 }]);
  });

  it('that were opened while storage was full are stored once there is room', async () => {
    const [earlier, store] = [tableStore('table'), tableStore('table')];
    await whileFull(earlier.claim);
    await fail(earlier, 7);
    expect((await whileFull(store.claim)).hasGaps).to.equal(false);
    await store.write({ notes: NOTES });
    expect(await tableStore('table').claim()).to.deep.include({ ...NOTES, version: STORE_VERSION });
  });

  it('keep the seed of a damaged row, and say that the rest is lost', async () => {
    await put('tables', { seed: NOTES.seed, own: 'junk' }, 'table');
    expect(await tableStore('table').claim()).to.eql({ seed: NOTES.seed, hasGaps: true });
  });

  it('keep the seed of a damaged row while storage is full, and mend the row once there is room', async () => {
    await put('tables', { seed: NOTES.seed, own: 'junk' }, 'table');
    const store = tableStore('table');
    expect(await whileFull(store.claim)).to.eql({ seed: NOTES.seed, hasGaps: true });
    await fail(store, 7);
    await store.write({ notes: { hasGaps: false } });
    expect(await tableStore('table').claim()).to.deep.include({ seed: NOTES.seed, promise: 7, hasGaps: false });
  });

  it('are listed beside one that is damaged and one that is newer, which stays untouched', async () => {
    await saved('sound');
    await put('tables', 'junk', 'damaged');
    await put('tables', { version: STORE_VERSION + 1 }, 'later');
    expect((await failure(tableStore('later').claim())).fault).to.equal('newer');
    expect((await savedTables()).map(({ id, fault }) => [id, fault])).to.eql([
      ['sound', undefined],
      ['damaged', 'corrupt'],
      ['later', 'newer'],
    ]);
  });

  // The fixture stands for what players' browsers hold. It is never made anew.
  it('of the first release open whole, with the same seat; damaged ones as far as they are intact', async () => {
    const { id, row, batches } = await (await fetch('/test/fixtures/stored-v1.json')).json();
    await put('tables', row, id);
    for (const batch of batches) await put('batches', batch, [id, batch.from]);
    const store = tableStore(id);
    const vault = createVault();
    const { key } = await vault.open(id, (await store.claim()).seed);
    const restore = async () => Ledger.restore({ games: GAMES, checker: vault }, await store.batches());
    const { ledger, whole } = await restore();
    expect([whole, ledger.state.head, ledger.state.devices[0].key]).to.eql([
      true,
      batches.at(-1).lines.at(-1).head,
      key,
    ]);

    const { from, lines, seal } = batches[9];
    for (const damaged of ['junk', { from, lines: [{ ...lines[0], head: digest('other') }], seal }]) {
      await put('batches', damaged, [id, from]);
      const rest = await restore();
      expect([rest.whole, rest.ledger.length]).to.eql([false, from]);
    }
  });
});

const PADS = { consulto: consultoPad, nokosu: nokosuPad };

/** By the second word of a key in localStorage: what the product makes of it. */
const READERS = {
  preferences: () => (prefer({}), preferences()),
  results: storedResults,
  practice: storedPractice,
  pad: (game) => new PadStore(game, (pad) => v.is(v.array(PADS[game].entrySchema(pad)), pad.entries)).read(),
  lesson: (game) => resumeLesson(keptLesson(game)),
};

describe('settings and results', () => {
  afterEach(() => localStorage.clear());

  for (const format of [1, 2])
    it(`of format ${format} are all kept`, async () => {
      const stored = await (await fetch(`/test/fixtures/v${format}/settings.json`)).json();
      Object.assign(localStorage, stored);
      for (const [key, text] of Object.entries(stored)) {
        const words = key.split('.');
        expect({ ...READERS[words[1]](words.at(-1)) }, key).to.deep.include({ ...JSON.parse(text) });
      }
    });

  it('add to those of the first release, and count each game once', () => {
    localStorage['dicelink.preferences.v1'] =
      '{"name":"Ada","sound":"junk","results":{"any":{"games":1,"wins":1,"best":200,"points":200}}}';
    const seat = (name, score, place) => ({ name, score, place, here: true });
    for (const [id, place] of [
      ['a', 2],
      ['a', 2],
      ['b', 1],
    ])
      countResult({ id, game: 'any', time: 0, seats: [seat('Bo', 99, 3 - place), seat('Ada', 150, place)] });
    expect(storedResults().map(({ id }) => id)).to.eql(['b', 'a']);
    expect(preferences()).to.deep.include({
      name: 'Ada',
      sound: false,
      results: { any: { games: 3, wins: 2, best: 200, points: 500 } },
    });
  });
});
