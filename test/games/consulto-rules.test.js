import { expect } from 'chai';
import { consulto } from '../../src/games/rules.ts';

const FIVE_SIXES = [6, 6, 6, 6, 6];

/** The same rules by another road: patterns over the sorted dice. */
function scoreByPattern(dice) {
  const text = [...dice].sort().join('');
  const distinct = text.replace(/(.)\1+/g, '$1');
  const pips = dice[0] + dice[1] + dice[2] + dice[3] + dice[4];
  const upper = (face) => face * (text.split(face).length - 1);
  return {
    ones: upper(1),
    twos: upper(2),
    threes: upper(3),
    fours: upper(4),
    fives: upper(5),
    sixes: upper(6),
    threeOfAKind: /(.)\1\1/.test(text) ? pips : 0,
    fourOfAKind: /(.)\1\1\1/.test(text) ? pips : 0,
    fullHouse: distinct.length === 2 && /^(.)\1.(.)\2$/.test(text) ? 25 : 0,
    smallStraight: /1234|2345|3456/.test(distinct) ? 30 : 0,
    largeStraight: /12345|23456/.test(text) ? 40 : 0,
    fiveOfAKind: distinct.length === 1 ? 50 : 0,
    chance: pips,
  };
}

function bestGame(rules) {
  const order = ['fiveOfAKind', ...consulto.boxes.filter((box) => box !== 'fiveOfAKind')];
  const natural =
    rules === 'consulto'
      ? { fullHouse: [1, 1, 2, 2, 2], smallStraight: [1, 2, 3, 4, 4], largeStraight: [1, 2, 3, 4, 5] }
      : {};
  const diceFor = (box) => natural[box] ?? Array(5).fill(Math.min(6, consulto.boxes.indexOf(box) + 1));
  return consulto.total(order.reduce((sheet, box) => consulto.fill(sheet, diceFor(box), box, rules), {}));
}

describe('Consulto', () => {
  it('scores all 7,776 rolls in all 13 boxes as a differently written check does', () => {
    for (let roll = 0; roll < 6 ** 5; roll++) {
      const dice = [...roll.toString(6).padStart(5, '0')].map((digit) => Number(digit) + 1);
      expect(Object.fromEntries(consulto.boxes.map((box) => [box, consulto.score(dice, box)])), `${dice}`).to.eql(
        scoreByPattern(dice),
      );
    }
  });

  it('totals a perfect sheet to 375, and to 1575 with jokers', () => {
    expect(consulto.ruleSets.map(bestGame)).to.eql([375, 1575, 1575]);
  });

  it('gives the bonus from 63', () => {
    const upper = { twos: 6, threes: 9, fours: 12, fives: 15, sixes: 18 };
    expect([2, 3].map((ones) => consulto.total({ ...upper, ones }))).to.eql([62, 98]);
    expect(consulto.total({ ones: 3, chance: 22 })).to.equal(25);
  });

  it('gives nothing extra for a second five alike in the classic rules', () => {
    expect(consulto.fill({ fiveOfAKind: 50, sixes: 6 }, FIVE_SIXES, 'fullHouse')).to.eql({
      fiveOfAKind: 50,
      sixes: 6,
      fullHouse: 0,
    });
  });

  it('forces a joker into the matching upper box, then a lower box, then an upper one', () => {
    const legal = (sheet) => consulto.legalBoxes(sheet, FIVE_SIXES, 'forced-joker');
    const lower = Object.fromEntries(consulto.boxes.slice(6).map((box) => [box, 0]));
    expect(legal({ fiveOfAKind: 0 })).to.eql(['sixes']);
    expect(legal({ ...lower, chance: undefined, sixes: 6 })).to.eql(['chance']);
    expect(legal({ ...lower, sixes: 6 })).to.eql(['ones', 'twos', 'threes', 'fours', 'fives']);
  });

  it('lets a free joker go anywhere, but count only once its upper box is filled', () => {
    const fill = (sheet) => consulto.fill(sheet, FIVE_SIXES, 'largeStraight', 'free-joker');
    expect(fill({ fiveOfAKind: 50 })).to.include({ largeStraight: 0, extra: 100 });
    expect(fill({ fiveOfAKind: 0, sixes: 6 })).to.eql({ fiveOfAKind: 0, sixes: 6, largeStraight: 40 });
  });

  it('names the argument that is wrong', () => {
    expect(() => consulto.score('33526', 'ones')).to.throw(TypeError, /^dice /);
    expect(() => consulto.score([1, 2, 3, 4], 'ones')).to.throw(RangeError, /^dice /);
    expect(() => consulto.score([1, 2, 3, 4, 7], 'ones')).to.throw(RangeError, /^dice\[4]/);
    expect(() => consulto.score(FIVE_SIXES, 'sevens')).to.throw(RangeError, /^box /);
    expect(() => consulto.total(null)).to.throw(TypeError, /^sheet /);
    expect(() => consulto.total({ twos: 3 })).to.throw(RangeError, /^sheet.twos/);
  });
});
