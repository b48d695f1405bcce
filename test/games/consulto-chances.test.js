import { expect } from 'chai';
import { BOXES } from '../../src/games/consulto/box.ts';
import { chances } from '../../src/games/consulto/prospects.ts';
import { RULE_SETS, fill, legalBoxes, openBoxes, total } from '../../src/games/consulto/sheet.ts';
import { Solver } from '../../src/games/consulto/solver.ts';
import { seeded } from '../../src/util/random.ts';

const POINTS = [3, 6, 9, 12, 15, 18, 20, 0, 25, 30, 40, 50, 22];
const sheetWithout = (...open) =>
  Object.fromEntries(BOXES.map((box, index) => [box, POINTS[index]]).filter(([box]) => !open.includes(box)));

/** The chance of reaching the target, straight from the rule book: every keep, and every way for the dice to fall. */
function enumerator(rules, target) {
  const remembered = (work) => {
    const known = new Map();
    return (sheet, dice, left) => {
      const key = `${openBoxes(sheet)} ${total(sheet)} ${BOXES.slice(0, 6).map((box) => sheet[box])} ${sheet.fiveOfAKind} ${dice} ${left}`;
      return known.get(key) ?? known.set(key, work(sheet, dice, left)).get(key);
    };
  };
  const start = (sheet) => (openBoxes(sheet).length ? roll(sheet, [], 3) : Number(total(sheet) >= target));
  const roll = remembered((sheet, kept, left) =>
    kept.length === 5
      ? choose(sheet, kept, left - 1)
      : [1, 2, 3, 4, 5, 6].reduce((sum, face) => sum + roll(sheet, [...kept, face].sort(), left) / 6, 0),
  );
  const choose = (sheet, dice, left) =>
    Math.max(
      ...legalBoxes(sheet, dice, rules).map((box) => start(fill(sheet, dice, box, rules))),
      ...Array.from({ length: left ? 31 : 0 }, (_, mask) =>
        roll(
          sheet,
          dice.filter((_, at) => mask & (1 << at)),
          left,
        ),
      ),
    );
  return ({ sheet, dice, rollsLeft }, { box, keep }) =>
    box ? start(fill(sheet, dice, box, rules)) : roll(sheet, keep, rollsLeft);
}

describe('the chance of so many more points', () => {
  it('rolls on from a 22 that cannot win', () => {
    const ranked = chances(
      new Solver('consulto'),
      { sheet: sheetWithout('chance'), dice: [4, 4, 4, 5, 5], rollsLeft: 1 },
      24,
    );
    expect([ranked[0].keep, ranked.find(({ box }) => box).chance]).to.eql([[4, 4, 5, 5], 0]);
    expect(ranked[0].chance).to.be.closeTo(1 / 6, 1e-12);
  });

  const random = seeded(20);
  const below = (count) => Math.floor(random() * count);
  for (const [index, open] of [
    ...BOXES.map((box) => [box]),
    ['fives', 'largeStraight'],
    ['ones', 'sixes'],
    ['fiveOfAKind', 'fullHouse'],
    ['fours', 'fiveOfAKind'],
    ['twos', 'chance'],
    ['smallStraight', 'fourOfAKind'],
  ].entries())
    it(`agrees with plain enumeration for ${open} under ${RULE_SETS[index % 3]}`, () => {
      const rules = RULE_SETS[index % 3];
      const position = {
        sheet: sheetWithout(...open),
        dice: Array.from({ length: 5 }, () => 1 + below(6)),
        rollsLeft: 1 + below(2),
      };
      const need = 1 + below(open.length * 25);
      const plainly = enumerator(rules, total(position.sheet) + need);
      const ranked = chances(new Solver(rules), position, need);
      for (const [at, choice] of ranked.entries()) {
        expect(choice.chance).to.be.closeTo(plainly(position, choice), 1e-9);
        expect(choice.chance).to.be.at.most(ranked[Math.max(0, at - 1)].chance + 1e-9);
      }
    });
});
