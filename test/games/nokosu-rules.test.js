import { expect } from 'chai';
import { oneOf, seeded } from '../../src/util/random.ts';
import { finalPlaces } from '../../src/games/nokosu/bid.ts';
import { nokosu } from '../../src/games/rules.ts';
import { range, sum } from '../../src/util/lists.ts';
import { deck, isBlack } from '../../src/games/nokosu/piece.ts';
import {
  allPlays,
  cardsInHand,
  draftIsDone,
  firstFalsePlay,
  mayPick,
  roundIsDone,
} from '../../src/games/nokosu/round.ts';
import { slot, sortPieces } from '../../src/games/nokosu/trick.ts';
import { dealRound, makeMove } from '../support/matches.js';
import { piece, pieces } from '../support/pieces.js';

const TRUMP = piece('blue 3 die');
const names = (list) => list.map(({ kind, colour, value }) => `${kind} ${colour} ${value}`).sort();

describe('Nokosu Dice, with a blue 3 as trump die', () => {
  for (const [played, winner] of [
    ['red 4, red 7, green 7, red 0', 1],
    ['red 6, red 6 die, red 2', 1],
    ['red 7, blue 0, red 5', 1],
    ['blue 7, red 3, green 3, blue 6', 2],
    ['blue 3 die, red 3, blue 3', 2],
  ]) {
    it(`gives ${played} to piece ${winner + 1}`, () =>
      expect(nokosu.trickWinner(pieces(played), TRUMP)).to.equal(winner));
  }

  for (const [rule, hand, trick, legal] of [
    ['follows with a card or a die', 'red 1, red 2 die, green 4 die, green 5', 'red 4', 'red 1, red 2 die'],
    ['does not count a red 3 as red', 'red 3, green 5', 'red 4', 'red 3, green 5'],
    ['follows a red 3 with trumps', 'red 5, blue 1, green 3', 'red 3', 'blue 1, green 3'],
    ['never plays the last die, nor follows with it', 'green 5, red 2 die', 'red 4', 'green 5'],
    ['plays every coloured die beside a black one', 'green 5, red 2 die, black', 'red 4', 'red 2 die'],
    ['leads anything but a black die', 'green 5, red 2 die, black', '', 'green 5, red 2 die'],
  ]) {
    it(rule, () => expect(nokosu.legalPlays(pieces(hand), pieces(trick), TRUMP)).to.eql(pieces(legal)));
  }

  it('sorts dice onto four slots, and a hand with its trumps together', () => {
    expect(pieces('blue 3, red 3, blue 6, red 6').map((die) => slot(die, TRUMP))).to.eql([0, 1, 2, 3]);
    expect(sortPieces(pieces('green 1, blue 7, red 2, green 3, red 6, blue 3'), TRUMP)).to.eql(
      pieces('blue 3, green 3, blue 7, red 6, red 2, green 1'),
    );
  });

  for (const [bids, tricks, points] of [
    [
      [3, 5, 2, 0],
      [3, 7, 4, 0],
      [23, 7, 4, 30],
    ],
    [
      [4, 4, 4],
      [4, 4, 4],
      [4, 4, 4],
    ],
    [
      [1, 2, 3, 0, 6],
      [1, 3, 4, 1, 2],
      [41, 3, 4, 1, 2],
    ],
  ]) {
    it(`scores bids ${bids} with tricks ${tricks}`, () =>
      expect(nokosu.scoreRound(bids.map((bid, seat) => ({ bid, tricks: tricks[seat] })))).to.eql(points));
  }

  it('breaks a tie by the last die, and shares the place after that', () => {
    expect(finalPlaces([40, 40, 40, 41], [0, 5, 5, 1])).to.eql([4, 2, 2, 1]);
  });

  it('names the argument that is wrong', () => {
    expect(() => nokosu.trickWinner([], TRUMP)).to.throw(RangeError, /^trick /);
    expect(() => nokosu.trickWinner(pieces('pink 3'), TRUMP)).to.throw(RangeError, /^trick\[0].colour/);
    expect(() => nokosu.legalPlays(pieces('red 8'), [], TRUMP)).to.throw(RangeError, /^hand\[0].value/);
    expect(() => nokosu.legalPlays([], [], 'blue 3')).to.throw(TypeError, /^trump /);
    expect(() => nokosu.scoreRound([{ bid: 7, tricks: 0 }])).to.throw(RangeError, /bid/);
  });
});

describe('1,000 random rounds', () => {
  const COUNTS = {
    3: { colours: 4, top: 6, cards: 9, perColour: 4, own: 1, centre: 10, drafted: 4, tricks: 12 },
    4: { colours: 5, top: 7, cards: 10, perColour: 5, own: 2, centre: 13, drafted: 5, tricks: 14 },
    5: { colours: 5, top: 7, cards: 8, perColour: 5, own: 1, centre: 16, drafted: 4, tricks: 11 },
  };

  function checkRound(players, counts, random) {
    const deal = dealRound(players, random);
    let { round } = deal;
    const each = (count) => range(players).map(() => count);
    const held = () => round.players.flatMap(({ dice }) => dice);
    const rolled = [...held(), ...round.centre];
    expect(deal.hands.map((hand) => hand.length)).to.eql(each(counts.cards));
    expect(round.players.map(({ dice }) => dice.length)).to.eql(each(counts.own));
    expect(round.centre.length).to.equal(counts.centre + 2);
    for (const { colour } of rolled)
      expect(rolled.filter((die) => die.colour === colour).length).to.be.at.most(counts.perColour);

    const returned = [];
    while (!draftIsDone(round)) {
      const picks = round.centre.flatMap((die) =>
        isBlack(die) ? round.centre.map((back) => ({ die, back })) : { die },
      );
      const pick = oneOf(
        picks.filter(({ die, back }) => mayPick(round, die, back)),
        random,
      );
      if (pick.back) returned.push(pick.back);
      round = makeMove(round, pick);
    }
    expect(round.players.map(({ dice }) => dice.length)).to.eql(each(counts.drafted));
    expect(round.turn).to.equal((round.dealer + 1) % players);

    while (!roundIsDone(round)) {
      const hand = [...cardsInHand(round, round.turn, deal.hands[round.turn]), ...round.players[round.turn].dice];
      const legal = nokosu.legalPlays(
        hand,
        round.trick.map((play) => play.piece),
        round.trump,
      );
      expect(legal.length).to.be.above(0);
      const { position, ...chosen } = oneOf(legal, random);
      round = makeMove(round, { piece: chosen, position });
    }
    expect(sum(round.players.map(({ tricks }) => tricks))).to.equal(counts.tricks);
    expect(round.players.map(({ dice, positions }) => [dice.length, positions.length])).to.eql(each([1, 0]));
    const dealt = deal.hands.flat().map((card) => deck(players)[card]);
    const atTheEnd = [
      ...allPlays(round).map((play) => play.piece),
      ...held(),
      ...returned,
      ...round.centre,
      round.trump,
    ];
    expect(names(atTheEnd).join()).to.equal(names([...dealt, ...rolled]).join());
    expect(firstFalsePlay(round, deal.hands)).to.equal(undefined);
  }

  for (const players of [3, 4, 5]) {
    it(`keep the counts, a legal play, every piece and one last die each, with ${players} players`, () => {
      const counts = COUNTS[players];
      expect(new Set(names(deck(players))).size).to.equal(counts.colours * (counts.top + 1));
      for (const seed of range(1000)) {
        try {
          checkRound(players, counts, seeded(seed));
        } catch (error) {
          throw new Error(`Seed ${seed}: ${error.message}`, { cause: error });
        }
      }
    });
  }
});
