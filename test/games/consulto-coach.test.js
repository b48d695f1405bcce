import { expect } from 'chai';
import { advise } from '../../src/games/consulto/advice.ts';
import { createCoach } from '../../src/games/consulto/coach.ts';
import { Solver } from '../../src/games/consulto/solver.ts';
import { BOXES } from '../../src/games/consulto/box.ts';
import { failure } from '../support/until.js';

const VALUES = { consulto: 245.870775, 'forced-joker': 254.587729, 'free-joker': 254.589609 };
const allBut = (open) => Object.fromEntries(BOXES.filter((box) => box !== open).map((box) => [box, 0]));

describe('the coach', () => {
  const coaches = {};
  before(async () => {
    for (const rules of Object.keys(VALUES)) coaches[rules] = await createCoach(rules);
  });

  for (const [rules, value] of Object.entries(VALUES)) {
    it(`expects ${value} from perfect ${rules}`, () =>
      expect(coaches[rules].expected({})).to.be.closeTo(value, 0.0001));
  }

  it('knows the values that can be worked out by hand', () => {
    const { expected } = coaches.consulto;
    expect(expected(allBut())).to.equal(0);
    expect(expected(allBut('chance'))).to.be.closeTo(70 / 3, 1e-9);
    expect(expected(allBut('ones'))).to.be.closeTo(5 * (1 - (5 / 6) ** 3), 1e-9);
  });

  it('counts a bonus only while it is still to come', () => {
    const { expected } = coaches.consulto;
    const ones = 5 * (1 - (5 / 6) ** 3);
    const sheet = { ...allBut('ones'), fours: 12, fives: 20, sixes: 30 };
    expect(expected(sheet)).to.be.closeTo(ones + 35 * (1 - (5 / 6) ** 15), 1e-9);
    expect(expected({ ...sheet, twos: 2 })).to.be.closeTo(ones, 1e-9);
  });

  it('ranks every choice, best first, with faces ascending', () => {
    const advice = coaches.consulto.advise({ sheet: allBut('chance'), dice: [6, 1, 4, 3, 5], rollsLeft: 1 });
    expect(advice).to.have.length(32);
    expect(advice[0].keep).to.eql([4, 5, 6]);
    expect(advice[0].expected).to.be.closeTo(22, 1e-9);
    expect(advice.find(({ box }) => box)).to.eql({ box: 'chance', expected: 19 });
  });

  it('names the argument that is wrong', async () => {
    expect((await failure(createCoach('yatzy'))).message).to.match(/^rules /);
    expect(() => coaches.consulto.advise({ sheet: {}, dice: [1, 1, 1, 1, 1], rollsLeft: 3 })).to.throw(
      RangeError,
      /^rollsLeft /,
    );
  });
});

describe('the Consulto bots', () => {
  const solver = new Solver('consulto');

  it('give the same advice from the shipped table', () => {
    const position = { sheet: { sixes: 24 }, dice: [3, 3, 5, 2, 6], rollsLeft: 2 };
    const [exact, shipped] = [solver, new Solver('consulto', solver.toTable())].map((valuer) =>
      advise(valuer, position),
    );
    shipped.forEach(({ expected }, index) => expect(expected).to.be.closeTo(exact[index].expected, 0.0001));
  });
});
