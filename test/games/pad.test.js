import { expect } from 'chai';
import * as v from 'valibot';
import { readCount, withEntry } from '../../src/game/pad.ts';
import { BOXES } from '../../src/games/consulto/box.ts';
import * as consulto from '../../src/games/consulto/pad.ts';
import * as nokosu from '../../src/games/nokosu/pad.ts';
import { PadStore } from '../../src/store/pads.ts';

const NAMES = ['Ada', 'Bo', 'Cy', 'Di', 'Ed'];
const padOf = (players, entries, more) => ({
  names: NAMES.slice(0, players),
  variant: 'consulto',
  rounds: 0,
  entries,
  ...more,
});
const rolled = (box, dice, seat = 0) => ({ row: BOXES.indexOf(box), seat, dice: [...dice].map(Number) });
const typed = (box, points, seat = 0, extra = false) => ({ row: BOXES.indexOf(box), seat, points, extra });
const round = (row, bids, tricks) => ({ row, outcomes: bids.map((bid, seat) => ({ bid, tricks: tricks[seat] })) });

describe('a pad', () => {
  it('keeps a correction in its place, and clears one cell only', () => {
    const entries = [typed('ones', 1), typed('ones', 2, 1)];
    expect(withEntry(entries, entries[0], typed('ones', 3))).to.eql([typed('ones', 3), entries[1]]);
    expect(withEntry(entries, entries[0])).to.eql([entries[1]]);
  });

  it('reads whole numbers and nothing else', () => {
    expect([' 12 ', '0', '２５'].map(readCount)).to.eql([12, 0, 25]);
    for (const text of ['', '-1', '1.5', '1e1', '0x10', 'ten']) expect(readCount(text), text).to.equal(undefined);
  });
});

describe('a Consulto pad', () => {
  const jokers = [rolled('fiveOfAKind', '44444'), typed('fours', 12), rolled('largeStraight', '44444')];
  const total = (entries, variant) => consulto.result(padOf(1, entries, { variant })).scores[0];

  it('adds the bonus at 63', () => {
    const upper = [typed('fours', 16), typed('fives', 20), rolled('sixes', '66661')];
    expect([total([...upper, typed('ones', 2)], 'consulto'), total([...upper, typed('ones', 3)], 'consulto')]).to.eql([
      62, 98,
    ]);
  });

  it('scores jokers and extra Consultos under the joker rules only', () => {
    expect(['consulto', 'free-joker', 'forced-joker'].map((rules) => total(jokers, rules))).to.eql([62, 202, 202]);
  });

  it('carries a correction through to later jokers', () => {
    expect(total(withEntry(jokers, jokers[0], typed('fiveOfAKind', 0)), 'free-joker')).to.equal(52);
    expect(total(withEntry(jokers, jokers[0]), 'free-joker')).to.equal(12);
  });

  it('gives no extra for five alike from before the Consulto box was filled', () => {
    expect(total([rolled('fours', '44444'), jokers[0]], 'free-joker')).to.equal(70);
  });

  it('counts a typed extra only while the Consulto box holds 50', () => {
    const claim = typed('chance', 20, 0, true);
    expect([50, 0].map((points) => total([typed('fiveOfAKind', points), claim], 'free-joker'))).to.eql([170, 20]);
  });

  it('goes round from whoever made the first entry, and back to a cleared box', () => {
    const turn = (...seats) =>
      consulto.result(
        padOf(
          3,
          seats.map((seat, row) => typed(BOXES[row], 0, seat)),
        ),
      ).turn;
    expect([turn(), turn(1), turn(1, 2), turn(1, 2, 0), turn(1, 0, 1)]).to.eql([0, 2, 0, 1, 2]);
  });

  it('gives places once every box is filled', () => {
    const entries = [0, 1].flatMap((seat) => BOXES.map((box) => typed(box, box === 'ones' ? seat : 0, seat)));
    expect(consulto.result(padOf(2, entries)).places).to.eql([2, 1]);
    expect(consulto.result(padOf(2, entries.slice(1))).places).to.equal(undefined);
  });

  it('accepts no saved entry that the sheet cannot hold', () => {
    const entries = [
      typed('twos', 4),
      typed('twos', 3),
      typed('twos', 4, 2),
      rolled('ones', '1111'),
      rolled('ones', '11117'),
    ];
    expect(entries.map((entry) => v.is(consulto.entrySchema(padOf(2, [])), entry))).to.eql([
      true,
      false,
      false,
      false,
      false,
    ]);
  });
});

describe('a Nokosu Dice pad', () => {
  it('adds rounds of either kind, and the deal passes left', () => {
    const entries = [round(0, [3, 5, 2, 0], [3, 7, 4, 0]), { row: 1, points: [1, 2, 3, 8] }];
    expect(nokosu.result(padOf(4, entries))).to.eql({ scores: [24, 9, 7, 38], turn: 2 });
  });

  it('breaks a tie by the last die, where that is known', () => {
    const places = (entry) => nokosu.result(padOf(3, [entry], { rounds: 1 })).places;
    expect(places(round(0, [1, 6, 3], [5, 5, 2]))).to.eql([2, 1, 3]);
    expect(places({ row: 0, points: [5, 5, 2] })).to.eql([1, 1, 3]);
  });

  it('knows which points a round can give', () => {
    expect([0, 12, 16, 20, 26, 30].filter((points) => !nokosu.canScore(points, 3))).to.eql([]);
    expect([-1, 1.5, 17, 27, 31, 40].filter((points) => nokosu.canScore(points, 3))).to.eql([]);
    expect(nokosu.canScore(50, 5)).to.equal(true);
  });

  it('notices tricks that do not add up', () => {
    expect([nokosu.miscount([4, 4, 4]), nokosu.miscount([4, 4, 3])]).to.eql([undefined, { entered: 11, due: 12 }]);
  });
});

describe('the store of pads', () => {
  const saved = (more) => ({ ...padOf(2, []), id: 'a', target: 0, earlier: [], ...more });
  const memory = (text = null) => ({ getItem: () => text, setItem: (_, value) => (text = value) });
  const open = (storage, fits = () => true) => new PadStore('game', fits, () => storage);
  const refuse = () => {
    throw new Error('refused');
  };

  it('gives another tab what was saved, and refuses a change made without seeing it', () => {
    const storage = memory();
    const [one, other] = [open(storage), open(storage)];
    expect([other.read(), other.trouble]).to.eql([undefined, undefined]);
    const pad = saved({ entries: [typed('ones', 3)] });
    expect(one.replace(undefined, pad)).to.equal(true);
    expect(other.replace(undefined, saved())).to.equal(false);
    expect(other.read()).to.eql(pad);
    expect(other.replace(other.read(), saved())).to.equal(true);
  });

  it('reports a damaged pad, and lets a new one begin', () => {
    const wrong = [
      saved({ names: ['', 'Bo'] }),
      saved({ entries: [typed('ones', 1), typed('ones', 2)] }),
      saved({ earlier: [{ scores: [1], places: [1], target: 0 }] }),
    ];
    const stores = ['{', 'null', ...wrong.map((pad) => JSON.stringify(pad))].map((text) => open(memory(text)));
    for (const store of [...stores, open(memory(JSON.stringify(saved())), () => false)]) {
      expect([store.read(), store.trouble]).to.eql([undefined, 'damaged']);
      expect([store.replace(undefined, saved()), store.trouble]).to.eql([true, undefined]);
    }
  });

  it('keeps the pad in memory when storage is full or barred, and says so', () => {
    for (const store of [open({ ...memory(), setItem: refuse }), new PadStore('game', () => true, refuse)]) {
      store.replace(undefined, saved());
      expect([store.read(), store.trouble]).to.eql([saved(), 'unsaved']);
    }
  });
});
