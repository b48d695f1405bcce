// What the screens work out from a game: prospects, moments, and how the lead changed.
import { expect } from 'chai';
import { looksOf } from '../../components/flair/looks.ts';
import { signed } from '../../components/coach/words.ts';
import { tieBreak } from '../../components/games/nokosu/summary.ts';
import { prospectText, trickCount } from '../../components/games/nokosu/words.ts';
import { leadChanges, leaders } from '../../src/game/lead.ts';
import { course as consultoCourse } from '../../src/games/consulto/course.ts';
import { momentOf } from '../../src/games/consulto/moment.ts';
import { course as nokosuCourse } from '../../src/games/nokosu/course.ts';
import { prospectOf } from '../../src/games/nokosu/prospect.ts';

describe("a seat's prospects", () => {
  for (const [values, tricks, played, text] of [
    [[5, 2, 2, 3], 0, 0, 'bid 2·3·5'],
    [[5, 2, 3], 3, 4, 'bid 3·5'],
    [[6, 2], 1, 9, 'bid 2'],
    [[4, 4], 2, 5, 'needs 2 more'],
    [[3], 3, 8, 'on target'],
    [[0, 5], 0, 2, 'on target'],
    [[0, 5], 1, 2, 'over'],
    [[1, 2], 3, 6, 'over'],
    [[6], 1, 8, 'cannot make it'],
  ])
    it(`are "${text}" with dice ${values} and ${tricks} of ${played} tricks`, () => {
      const dice = values.map((value) => ({ kind: 'die', colour: value ? 'red' : 'black', value }));
      const round = { players: [{ dice, tricks }, {}, {}], tricks: Array(played) };
      expect(prospectText(prospectOf(round, 0))).to.equal(text);
    });
});

describe('a moment', () => {
  const roll = (...dice) => ({ kind: 'roll', seat: 0, dice });
  const score = (box, points) => ({ kind: 'score', seat: 0, box, points });
  const upper = { threes: 9, fours: 16, fives: 20, sixes: 18 };
  for (const [what, last, sheet, moment] of [
    ['five alike rolled', roll(4, 4, 4, 4, 4), {}, 'fiveOfAKind'],
    ['a large straight rolled', roll(6, 2, 4, 3, 5), {}, 'largeStraight'],
    ['a large straight with its box filled', roll(6, 2, 4, 3, 5), { largeStraight: 0 }, undefined],
    ['a small straight', roll(1, 2, 3, 4, 6), {}, undefined],
    ['five alike scored', score('fiveOfAKind', 50), {}, 'fiveOfAKind'],
    ['a struck straight', score('largeStraight', 0), {}, undefined],
    ['the box that reaches 63', score('threes', 9), upper, 'bonus'],
    ['an upper box after that', score('ones', 2), { ...upper, ones: 2 }, undefined],
    ['a lower box after that', score('chance', 20), upper, undefined],
  ])
    it(`is ${moment ?? 'none'} for ${what}`, () =>
      expect(momentOf({ story: [last], sheets: [sheet] })).to.equal(moment));

  it("has its bonuses in Consulto's course", () => {
    const story = [roll(6, 6, 6, 6, 6), score('fiveOfAKind', 50), roll(6, 6, 6, 6, 6), score('sixes', 30)];
    expect(consultoCourse({ story, sheets: [{}], rules: 'free-joker' })).to.eql([[0], [50], [180]]);
  });
});

describe('the lead', () => {
  it('stays with whoever is caught up with, and changes only when another gets ahead', () => {
    const course = [
      [0, 0],
      [2, 1],
      [2, 2],
      [3, 2],
      [3, 5],
      [9, 5],
    ];
    expect([leaders(course), leadChanges(course)]).to.eql([[undefined, 0, 0, 0, 1, 0], 2]);
  });

  it('follows each trick of Nokosu Dice, but for those of a round that was dealt again', () => {
    const [deal, trick] = [{ kind: 'deal' }, (seat) => ({ kind: 'trick', seat })];
    const story = [
      deal,
      trick(0),
      deal,
      trick(1),
      { kind: 'score', scores: [{ points: 20 }, { points: 1 }] },
      deal,
      trick(1),
    ];
    expect(nokosuCourse({ story, round: { players: [{}, {}] } })).to.eql([
      [0, 0],
      [0, 1],
      [20, 1],
      [20, 2],
    ]);
  });
});

describe('wording', () => {
  it('counts one trick, and gives a zero no sign', () => {
    expect([0, 1, 2].map(trickCount)).to.eql(['0 tricks', '1 trick', '2 tricks']);
    expect([-0.04, 0, -0.06, 2].map(signed)).to.eql(['0.0', '0.0', '−0.1', '+2.0']);
  });

  it('names the tie-break only where it decided', () => {
    const isNamed = (scores, places) => 'strings' in Object(tieBreak({ scores, places }));
    expect([isNamed([9, 9, 4], [2, 1, 3]), isNamed([9, 9, 4], [1, 1, 3]), isNamed([9, 8, 4], [1, 2, 3])]).to.eql([
      true,
      false,
      false,
    ]);
  });
});

describe('avatars', () => {
  it('differ at a full table, and stay when others sit down', () => {
    const names = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', '🎲'];
    expect(new Set(looksOf(names)).size).to.equal(8);
    expect(looksOf(names).slice(0, 3)).to.eql(looksOf(names.slice(0, 3)));
  });
});
