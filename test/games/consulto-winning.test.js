import { expect } from 'chai';
import { advise } from '../../src/games/consulto/advice.ts';
import { lossOf } from '../../src/games/consulto/review.ts';
import { RULE_SETS, total } from '../../src/games/consulto/sheet.ts';
import { Solver } from '../../src/games/consulto/solver.ts';
import { stageOf } from '../../src/games/consulto/stage.ts';
import { counsellor, spreadOf } from '../../src/games/consulto/winning.ts';
import { sum } from '../../src/util/lists.ts';

const UPPER = { ones: 3, twos: 6, threes: 9, fours: 12, fives: 15 };
const LOWER = { threeOfAKind: 20, fullHouse: 25, smallStraight: 30, largeStraight: 0, fiveOfAKind: 50 };
const THREE_OPEN = { ...UPPER, ...LOWER };
const CHANCE_OPEN = { ...THREE_OPEN, sixes: 18, fourOfAKind: 0 };

describe('Consulto, played to win', () => {
  const solver = new Solver('consulto');
  const position = { sheet: CHANCE_OPEN, dice: [4, 4, 4, 5, 5], rollsLeft: 1 };
  const against = (chance) => counsellor(solver, CHANCE_OPEN, [{ ...CHANCE_OPEN, chance }])(position);

  it('rolls on where the best points are a certain loss', () => {
    const choices = against(23);
    expect(advise(solver, position)[0]).to.include({ box: 'chance' });
    expect(choices[0].keep).to.eql([4, 4, 5, 5]);
    // A 6 wins, and a 5 ties.
    expect(choices.find(({ keep }) => `${keep}` === '4,4,5,5').chance).to.be.closeTo(1 / 6 + 1 / 12, 1e-12);
    expect(choices.find(({ box }) => box).chance).to.equal(0);
  });

  it('does not count that as a mistake, but counts the certain loss as one', () => {
    const choices = against(23);
    expect(lossOf(choices, choices[0])).to.eql({ cost: 0, risk: 0 });
    expect(
      lossOf(
        choices,
        choices.find(({ box }) => box),
      ),
    ).to.eql({ cost: 0, risk: choices[0].chance });
  });

  it('goes by the points where the game is decided, or is played alone', () => {
    expect(against(5)[0]).to.include({ box: 'chance', chance: 1 });
    expect(
      counsellor(solver, CHANCE_OPEN, [{ ...CHANCE_OPEN, chance: 30, largeStraight: 40 }])(position)[0],
    ).to.include({ box: 'chance', chance: 0 });
    expect(counsellor(solver, CHANCE_OPEN, [])(position)).to.eql(advise(solver, position));
  });

  it('expects of the others what the solver does', () => {
    for (const rules of RULE_SETS) {
      const valuer = new Solver(rules);
      const spread = [...spreadOf(valuer, stageOf(rules, THREE_OPEN))];
      expect(sum(spread)).to.be.closeTo(1, 1e-9);
      expect(sum(spread.map((share, points) => share * points))).to.be.closeTo(valuer.expected(THREE_OPEN), 1e-6);
    }
  });

  it('has to beat every rival', () => {
    const chanceAgainst = (...rivals) =>
      counsellor(solver, CHANCE_OPEN, rivals)({ ...position, rollsLeft: 0 })[0].chance;
    expect(total(CHANCE_OPEN)).to.equal(223);
    expect(chanceAgainst(CHANCE_OPEN)).to.be.within(0.2, 0.5);
    expect(chanceAgainst(CHANCE_OPEN, CHANCE_OPEN)).to.be.closeTo(chanceAgainst(CHANCE_OPEN) ** 2, 1e-12);
  });
});
