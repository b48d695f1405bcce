import { expect } from 'chai';
import { beginner, steady } from '../../src/games/consulto/strategies.ts';
import { seeded } from '../../src/util/random.ts';
import { review } from '../../src/games/consulto/review.ts';
import { Solver } from '../../src/games/consulto/solver.ts';
import { range } from '../../src/util/lists.ts';
import { estimate, perfectly, soloGame } from '../support/matches.js';

const VALUES = { consulto: 245.870775, 'forced-joker': 254.587729, 'free-joker': 254.589609 };

describe('the Consulto bots', () => {
  const solver = new Solver('consulto');
  const meanOf = (choose, games, random = seeded(1)) =>
    estimate(range(games).map(() => soloGame('consulto', choose, random).score));

  it('at the top level average within three standard errors of the exact value', () => {
    const { mean, error } = meanOf(perfectly(solver), 5000);
    expect(mean).to.be.closeTo(VALUES.consulto, 3 * error);
  });

  it('get better with each level', () => {
    const [easy, good] = [beginner, steady].map((bot) => meanOf((position) => bot('consulto', position), 150).mean);
    expect(good).to.be.within(easy + 20, VALUES.consulto + 10);
  });
});

describe('a review', () => {
  for (const rules of Object.keys(VALUES)) {
    it(`adds expected score and luck, less the cost of decisions, up to the final score in ${rules}`, () => {
      const solver = new Solver(rules);
      for (const seed of range(200)) {
        const isPerfect = seed % 4 === 0;
        const { score, actions } = soloGame(
          rules,
          isPerfect ? perfectly(solver) : (position) => beginner(rules, position),
          seeded(seed),
        );
        const { expected, luck, cost } = review(solver, actions);
        expect(expected + luck - cost, `seed ${seed}`).to.be.closeTo(score, 1e-6);
        expect(cost === 0, `seed ${seed}`).to.equal(isPerfect);
      }
    });
  }
});
