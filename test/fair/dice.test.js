import { expect } from 'chai';
import { CHAIN_LENGTH, hashLink, makeChain, rollDice } from '../../src/fair/dice.ts';
import { digest, digestBytes } from '../../src/fair/digest.ts';
import { range, sum } from '../../src/util/lists.ts';

const TABLE = digest('a table');
const FIVE = [6, 6, 6, 6, 6];

function chiSquare(values, kinds) {
  const counts = range(kinds).map(() => 0);
  for (const value of values) counts[value]++;
  const even = values.length / kinds;
  return sum(counts.map((count) => (count - even) ** 2 / even));
}

describe('commit-reveal dice', () => {
  it('pass a chi-square test over 600,000 dice, with all witnesses but one holding constant links', () => {
    const constant = digest('constant');
    let chain;
    const rolls = range(120_000).map((roll) => {
      if (roll % CHAIN_LENGTH === 0) chain = makeChain(TABLE, 'key', digest('seed', roll));
      // The roll number is held still too, so that the one honest link is all that varies.
      return rollDice(TABLE, 0, [constant, chain[1 + (roll % CHAIN_LENGTH)], constant], FIVE);
    });
    // The critical values at p = 0.001, for 5 and 35 degrees of freedom.
    expect(
      chiSquare(
        rolls.flat().map((face) => face - 1),
        6,
      ),
    ).to.be.below(20.52);
    expect(
      chiSquare(
        rolls.map(([a, b]) => a * 6 + b - 7),
        36,
      ),
    ).to.be.below(66.62);
  });

  it('skip the bytes that would favour low faces', () => {
    const roll = range(1000).find((number) => digestBytes('dice', TABLE, number, 0, 'link')[0] >= 252);
    const usable = [...digestBytes('dice', TABLE, roll, 0, 'link')].filter((byte) => byte < 252);
    expect(rollDice(TABLE, roll, ['link'], FIVE)).to.eql(usable.slice(0, 5).map((byte) => (byte % 6) + 1));
  });

  it('depend on the table, the roll number and every link', () => {
    const sides = range(40).map(() => 6);
    const rolls = [
      [TABLE, 0, ['a', 'b']],
      ['other', 0, ['a', 'b']],
      [TABLE, 1, ['a', 'b']],
      [TABLE, 0, ['c', 'b']],
      [TABLE, 0, ['a', null]],
    ];
    expect(new Set(rolls.map((roll) => rollDice(...roll, sides).join())).size).to.equal(rolls.length);
  });

  it('come from a chain that is bound to its table and its key', () => {
    const [tip, link] = makeChain(TABLE, 'key', digest('seed'));
    expect(hashLink(TABLE, 'key', link)).to.equal(tip);
    expect([hashLink('other', 'key', link), hashLink(TABLE, 'other', link)]).not.to.include(tip);
  });
});
