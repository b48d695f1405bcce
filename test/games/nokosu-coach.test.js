import { expect } from 'chai';
import { createActor, waitFor } from 'xstate';
import { nokosuGame } from '../../machines/games/nokosu.ts';
import { practiceChart } from '../../machines/practice.ts';
import { bot } from '../../src/games/nokosu/bot.ts';
import { codeOf, courseOf, dealtHands, decisionsOf, toDecision } from '../../src/games/nokosu/decision.ts';
import { beliefsOf } from '../../src/games/nokosu/expert/beliefs.ts';
import { calibrated } from '../../src/games/nokosu/expert/calibration.ts';
import { solve } from '../../src/games/nokosu/expert/endgame.ts';
import { seen } from '../../src/games/nokosu/guess.ts';
import { DIE, toCode } from '../../src/games/nokosu/playout.ts';
import { cardsInHand, scoreRound } from '../../src/games/nokosu/round.ts';
import { habit } from '../../src/games/nokosu/expert/trained.ts';
import { range, sum } from '../../src/util/lists.ts';
import { seeded } from '../../src/util/random.ts';
import { botRound, dealRound, makeMove } from '../support/matches.js';

const still = { now: () => 0 };

function played(seed, level = 1) {
  const deal = dealRound(3 + (seed % 3), seeded(seed));
  return {
    ...deal,
    ended: botRound(
      deal,
      deal.hands.map(() => level),
      seeded(seed),
    ),
  };
}

const cardsOf = (round, hands, seat = round.turn) => cardsInHand(round, seat, hands[seat]);

describe('a round of Nokosu Dice', () => {
  it('can be played again from its end alone', () => {
    for (const seed of range(60)) {
      const { round, hands, ended } = played(seed);
      const course = courseOf(ended);
      expect(course[0].centre).to.have.deep.members(round.centre);
      expect(course.at(-1)).to.eql(ended);
      expect(dealtHands(ended)).to.eql(hands);
    }
  });
});

describe('the Nokosu expert', () => {
  it('learns of the hidden hands from how they were drafted and played', () => {
    const gains = range(45).map((seed) => {
      let { round, hands } = dealRound(3, seeded(seed));
      const alone = () => beliefsOf(round, cardsOf(round, hands), 1, seeded(1), () => true)[0].table;
      while (round.tricks.length < 3)
        round = makeMove(round, toDecision(habit.move(alone()), round, cardsOf(round, hands)));
      const next = (round.turn + 1) % 3;
      const truth = cardsOf(round, hands, next).map(toCode);
      const hits = (beliefs) =>
        sum(
          beliefs.map(({ table, weight }) => weight * table.hands[next].filter((card) => truth.includes(card)).length),
        ) / sum(beliefs.map(({ weight }) => weight));
      const random = seeded(seed);
      const blind = range(150).flatMap(() => beliefsOf(round, cardsOf(round, hands), 1, random, () => true));
      return hits(beliefsOf(round, cardsOf(round, hands), 150, random, () => false)) - hits(blind);
    });
    expect(sum(gains) / gains.length).to.be.above(0.05);
  });

  it('searches the last tricks so that nobody gains by another move', () => {
    for (const seed of range(60)) {
      const { hands, ended } = played(seed);
      const round = courseOf(ended).at(-1 - 2 * hands.length);
      const table = seen(round, []);
      table.hands = table.hands.map((dice, seat) => [...dice, ...cardsOf(round, hands, seat).map(toCode)]);
      const leads = table.moves().map((move) => {
        const next = table.copy();
        next.make(move);
        return solve(next).lead(table.turn);
      });
      const end = solve(table.copy());
      expect(end.lead(table.turn)).to.equal(Math.max(...leads));
      expect(end.hands.every((hand) => hand.length === 1 && hand[0] & DIE)).to.equal(true);
    }
  });
});

describe('a Nokosu hint', () => {
  it('is the same whatever the hidden hands are', async () => {
    for (const [seed, picks] of [
      [0, 0],
      [1, 6],
      [2, 22],
    ]) {
      const deal = dealRound(3 + seed, seeded(seed));
      const ended = botRound(
        deal,
        deal.hands.map(() => 2),
        seeded(seed),
      );
      const decisions = decisionsOf(ended).slice(0, picks);
      const at = decisions.reduce(makeMove, deal.round);
      // The cards that the others still hold go round among them.
      const others = range(deal.hands.length).filter((seat) => seat !== at.turn);
      const hidden = others.flatMap((seat) => at.players[seat].positions.map((position) => deal.hands[seat][position]));
      const changed = structuredClone(deal.hands);
      for (const seat of others)
        for (const position of at.players[seat].positions) changed[seat][position] = hidden.pop();
      expect(changed).not.to.eql(deal.hands);
      const hints = [];
      for (const hands of [deal.hands, changed]) {
        const round = decisions.reduce(makeMove, deal.round);
        hints.push(
          await bot.hint(
            { context: { round }, seat: round.turn, cards: hands[round.turn] },
            { ...still, random: Math.random },
          ),
        );
      }
      expect(hints[1]).to.eql(hints[0]);
    }
  });

  it('gives legal choices, best first, and chances that add up to at most 1', async () => {
    const { hands, ended } = played(4);
    for (const round of courseOf(ended)
      .slice(0, -1)
      .filter((_, index) => index % 7 === 0)) {
      const { choices, bids } = await bot.hint({ context: { round }, cards: hands[round.turn] }, still);
      for (const { decision } of choices) makeMove(round, decision);
      expect(choices.map(({ lead }) => lead)).to.eql(choices.map(({ lead }) => lead).sort((a, b) => b - a));
      expect(sum(bids.map(({ chance }) => chance))).to.be.within(0, 1 + 1e-9);
    }
  });

  it('tempers the chances of its search, but keeps their order and its certainties', () => {
    const told = range(101).map((percent) => calibrated(percent / 100));
    expect([told[0], told[100]]).to.eql([0, 1]);
    expect(told[85]).to.be.closeTo(0.69, 1e-9);
    expect(told.slice(1).every((chance, index) => chance > told[index])).to.equal(true);
  });

  it('is certain at the last play of a round', async () => {
    for (const seed of range(30)) {
      const { hands, ended } = played(seed);
      const round = courseOf(ended).at(-2);
      const { choices } = await bot.hint({ context: { round }, cards: hands[round.turn] }, still);
      for (const { decision, points } of choices)
        expect(points).to.be.closeTo(scoreRound(makeMove(round, decision))[round.turn].points, 1e-9);
    }
  });
});

describe('a Nokosu review', () => {
  const { ended } = played(3, 0);
  const shares = [];
  let review;
  before(async function () {
    this.timeout(60_000);
    review = await bot.review(
      { context: { played: [ended] }, seat: 1, round: 0 },
      { ...still, progress: (share) => shares.push(share) },
    );
  });

  it('follows every decision, and calls nothing a mistake within its margin', () => {
    expect(review.decisions).to.have.length(15);
    expect(shares).to.eql(range(15).map((index) => index / 15));
    expect(review.mistakes).to.have.length(3);
    for (const { cost, margin } of review.decisions) expect(cost === 0 || cost > margin).to.equal(true);
    for (const { puzzle, cost } of review.mistakes) {
      expect(codeOf(puzzle.choices[0].move)).not.to.equal(codeOf(puzzle.made));
      expect(cost).to.be.at.least(
        Math.max(...review.decisions.filter((each) => !review.mistakes.includes(each)).map((each) => each.cost)),
      );
    }
  });

  it('gives puzzles that play on to the end of the round after being stored', async () => {
    for (const { puzzle } of JSON.parse(JSON.stringify(review.decisions))) {
      const random = seeded(1);
      const think = (view) => bot.move({ ...view, level: 2 }, { random });
      const input = { game: 'nokosu', rules: nokosuGame, puzzle, random, think, pause: () => 0 };
      const clock = { setTimeout: (task) => void queueMicrotask(task), clearTimeout() {} };
      const practice = createActor(practiceChart, { input, clock }).start();
      practice.send({ type: 'MOVE', move: puzzle.made });
      for (
        let now;
        !(now = await waitFor(practice, ({ value }) => ['waiting', 'over'].includes(value))).matches('over');
      ) {
        const move = await think({ context: now.context.snapshot.context, cards: puzzle.hands[1] });
        practice.send({ type: 'MOVE', move });
      }
      expect(practice.getSnapshot().context.snapshot.context.results).to.have.length(1);
      expect(practice.getSnapshot().context.answer).to.eql(puzzle.made);
    }
  });
});
