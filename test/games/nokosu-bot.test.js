import { expect } from 'chai';
import { decide } from '../../src/games/nokosu/bot.ts';
import { seen } from '../../src/games/nokosu/guess.ts';
import { toCode } from '../../src/games/nokosu/playout.ts';
import { seeded } from '../../src/util/random.ts';
import { range, sum } from '../../src/util/lists.ts';
import { cardsInHand, firstFalsePlay, pieces, roundIsDone, scoreRound } from '../../src/games/nokosu/round.ts';
import { legalPlays } from '../../src/games/nokosu/trick.ts';
import { botRound, dealRound, makeMove } from '../support/matches.js';

describe('the Nokosu bots', () => {
  it('play legally at every level and table size', () => {
    for (const seed of range(303)) {
      const players = 3 + (seed % 3);
      const deal = dealRound(players, seeded(seed));
      const levels = range(players).map((seat) => (seed < 3 && !seat ? 3 : seat % 3));
      expect(firstFalsePlay(botRound(deal, levels, seeded(seed)), deal.hands), `seed ${seed}`).to.equal(undefined);
    }
  });

  it('search with a model that agrees with the rule book', () => {
    for (const seed of range(150)) {
      const random = seeded(seed);
      const deal = dealRound(3 + (seed % 3), random);
      let { round } = deal;
      const handOf = (seat) => [...cardsInHand(round, seat, deal.hands[seat]), ...round.players[seat].dice];
      const model = seen(round, []);
      model.hands = deal.hands.map((_, seat) => handOf(seat).map(toCode));
      while (!roundIsDone(round)) {
        if (round.trump)
          expect(model.moves().sort()).to.eql(
            legalPlays(handOf(round.turn), pieces(round.trick), round.trump).map(toCode).sort(),
          );
        const move = decide(round, deal.hands[round.turn], 0, random);
        model.make(toCode(move.die ?? move.piece) + (move.back ? 128 * toCode(move.back) : 0));
        round = makeMove(round, move);
      }
      expect(model.scores()).to.eql(scoreRound(round).map(({ points }) => points));
    }
  });

  it('at the top level outscore random players', () => {
    const rounds = range(12).map((seed) =>
      scoreRound(botRound(dealRound(4, seeded(seed)), [3, 0, 0, 0], seeded(seed))).map(({ points }) => points),
    );
    expect(sum(rounds.map(([own]) => own))).to.be.above(sum(rounds.flatMap((points) => points.slice(1))) / 3);
  });

  it('stop searching at the deadline', () => {
    const { round, hands } = dealRound(4, seeded(1));
    let now = 0;
    decide(round, hands[round.turn], 3, seeded(1), () => (now += 25));
    expect(now).to.be.within(200, 550);
  });
});
