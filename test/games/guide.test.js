// Each sentence of the guide, held against the position in which it is shown by rules written afresh here.
import { expect } from 'chai';
import { guideText } from '../../components/games/nokosu/guide-words.ts';
import {
  newLesson,
  pageOf,
  resumeLesson,
  suggestion,
  withMove,
  withPageRead,
} from '../../machines/games/nokosu-lesson.ts';
import { cardsInHand } from '../../src/games/nokosu/round.ts';
import { range } from '../../src/util/lists.ts';
import { oneOf, seeded } from '../../src/util/random.ts';

const NAMES = ['You', 'Pip', 'Tumble'];

function factsOf({ snapshot, hands }) {
  const { round, results } = snapshot.context;
  const { trump, centre } = round;
  const { dice, tricks: won } = round.players[0];
  const suit = ({ colour, value }) => (colour === trump.colour || value === trump.value ? 'trump' : colour);
  const power = (piece, led) =>
    piece.value === trump.value
      ? 200 + 100 * (piece.colour === trump.colour)
      : piece.colour === trump.colour
        ? 100 + piece.value
        : suit(piece) === led
          ? piece.value
          : -1;
  const black = dice.some(({ colour }) => colour === 'black');
  const held = [...cardsInHand(round, 0, hands[0]), ...(dice.length > 1 ? dice.filter(({ value }) => value) : [])];
  const table = round.trick.map(({ piece }) => piece);
  const led = table.length ? suit(table[0]) : undefined;
  const following = led ? held.filter((piece) => suit(piece) === led) : [];
  const beats = (piece) => table.every((other) => power(piece, led) >= power(other, led));
  const bids = [...new Set(black ? [0] : dice.map(({ value }) => value))].sort();
  const last = round.tricks.at(-1)?.plays;
  const powers = last?.map(({ piece }) => power(piece, suit(last[0].piece)));
  return {
    ...{ round, results, trump, dice, won, suit, held, table, led, following, beats, bids, last, powers },
    coloured: centre.filter(({ value }) => value),
    mayTakeBlack: !black && centre.some(({ value }) => !value),
    open: bids.filter((bid) => bid >= won && bid - won <= 12 - round.tricks.length),
    best: last?.[powers.lastIndexOf(Math.max(...powers))],
    top: powers && Math.max(...powers),
    isMine: round.turn === 0,
  };
}

const nameOf = ({ kind, colour, value }) => `${colour} ${value}${kind === 'die' ? ' (die)' : ''}`;
const beforeAnyPick = ({ round }) => round.picks === 0;
const beforeOwnPick = ({ dice, round }) => dice.length === 1 && round.picks > 0;
const beforeAnyPlay = ({ trump, table, last }) => !!trump && !table.length && !last;

/** Each sentence, and what must hold when it is shown. */
const RULES = [
  [/^In turn, everyone puts one piece|^That is a trick|^The best piece takes it/, beforeAnyPick],
  [/^A piece’s colour is its suit|^If you hold the suit that was led|^The highest piece of that suit/, beforeAnyPick],
  [/^You have one die, and now draft three more/, (facts) => facts.dice.length === 1 && beforeAnyPick(facts)],
  [/^You will play three of the four|^The one that you keep to the end is your bid/, beforeAnyPick],
  [/^One coloured die will be left over|^Every piece with its colour or its value|^Touch a die/, beforeOwnPick],
  [/^You may take a black die instead|^It is a bid of no tricks/, ({ mayTakeBlack, isMine }) => mayTakeBlack && isMine],
  [/^Trumps wear a crown|^Your board sorts your dice|^Its three golden slots/, beforeAnyPlay],
  [
    /^Highest is (\w+) (\d), then any other \2, then the rest of \1 by value/,
    ({ trump }, colour, value) => trump.colour === colour && trump.value === +value,
  ],
];
const REMARKS = [
  [/^Take a die\./, ({ isMine, dice }) => isMine && dice.length < 3],
  [/^The dotted one/, ({ isMine }) => isMine],
  [/^Your last die does not count/, ({ dice, suit, led }) => dice.length === 1 && suit(dice[0]) === led],
  [
    /^A crowned piece counts only/,
    ({ held, dice, suit, led }) => [...held, ...dice].some((piece) => piece.colour === led && suit(piece) === 'trump'),
  ],
  [
    /^Take one more die|^The coloured one that stays/,
    ({ isMine, dice, coloured }) => isMine && dice.length === 3 && coloured.length === 2,
  ],
  [/^You lead/, ({ isMine, table }) => isMine && !table.length],
  [
    /^You must follow (\w+)\.$/,
    ({ isMine, led, following }, suit) => isMine && led === suit && following.some(({ kind }) => kind === 'card'),
  ],
  [
    /^You must follow (\w+), and only a die can/,
    ({ isMine, led, following }, suit) =>
      isMine && led === suit && following.length > 0 && following.every(({ kind }) => kind === 'die'),
  ],
  [/^You can beat/, ({ following, beats }) => following.some(beats)],
  [/^You cannot beat/, ({ following, beats }) => !following.some(beats)],
  [/^You cannot follow (\w+)/, ({ isMine, led, following }, suit) => isMine && led === suit && !following.length],
  [
    /^Only a trump can take this trick/,
    ({ held, suit, beats }) =>
      held.some((piece) => suit(piece) === 'trump') && held.filter(beats).every((piece) => suit(piece) === 'trump'),
  ],
  [
    /^You have no trump to play/,
    ({ held, suit, beats }) => !held.some((piece) => suit(piece) === 'trump' || beats(piece)),
  ],
  [/^Bids that you can still meet: (.*)\./, ({ open, bids }, list) => bids.length > 1 && open.join(', ') === list],
  [/^Your bid needs (\d) more/, ({ bids, open, won }, more) => bids.length === 1 && open[0] - won === +more],
  [/^Your bid is met/, ({ bids, won }) => `${bids}` === `${won}`],
  [/^Your bid is lost/, ({ open }) => !open.length],
  [
    /^(\w+) takes? the trick with (.*)\./,
    ({ best, table }, name, piece) => !table.length && NAMES[best.seat] === name && nameOf(best.piece) === piece,
  ],
  [/^It matches the trump die/, ({ top }) => top === 300],
  [/^It has the trump die’s value/, ({ top }) => top === 200],
  [/^It is the highest trump played/, ({ top }) => top >= 100 && top < 200],
  [
    /^No trump was played, and it is the highest in the suit led, (\w+)/,
    ({ top, last }, colour) => top < 100 && last[0].piece.colour === colour,
  ],
  [/^Between equals/, ({ top, powers }) => powers.filter((power) => power === top).length > 1],
  [
    /^Your bid was (\d), and you took (\d+) trick/,
    ({ results, bids, won }, bid, tricks) => results.length === 1 && `${bids}` === bid && won === +tricks,
  ],
  [/^That is the whole game|^A real one has a round/, ({ results }) => results.length === 1],
];

function anyMove(lesson, random) {
  const { trump, coloured, mayTakeBlack, dice, following, held } = factsOf(lesson);
  const black = { kind: 'die', colour: 'black', value: 0 };
  if (!trump) {
    const die = oneOf(coloured, random);
    return dice.length === 3 && mayTakeBlack && random() < 0.3
      ? { type: 'PICK', die: black, back: die }
      : { type: 'PICK', die };
  }
  const { position, ...piece } = oneOf(following.length ? following : held, random);
  return { type: 'PLAY', piece, position };
}

/** Every position of a lesson, with the sentences shown in it. */
function* walk(choose) {
  for (let lesson = newLesson(); ;) {
    yield [lesson, guideText(lesson, NAMES).flatMap((text) => text.split(/(?<=\.) /))];
    if (lesson.snapshot.matches('over')) return;
    const move = () => (lesson.snapshot.context.round.turn ? suggestion(lesson) : choose(lesson));
    lesson = pageOf(lesson) === undefined ? withMove(lesson, move()) : withPageRead(lesson);
  }
}

describe('the guide', () => {
  it('says only what is true of the position, each rule once, and why each trick was won, however the learner plays', () => {
    const used = new Set();
    for (const random of range(64).map(seeded)) {
      const said = [];
      for (const [lesson, sentences] of walk((position) => anyMove(position, random)))
        for (const sentence of sentences) {
          const claim = [...RULES, ...REMARKS].find(([pattern]) => pattern.test(sentence));
          expect(claim?.[1](factsOf(lesson), ...claim[0].exec(sentence).slice(1)), sentence).to.equal(true);
          used.add(claim);
          said.push(sentence);
        }
      const rules = said.filter((sentence) => RULES.some(([pattern]) => pattern.test(sentence)));
      expect([rules.length, new Set(rules).size]).to.eql([18, 18]);
      expect(said.filter((sentence) => / the trick with /.test(sentence))).to.have.length(12);
    }
    expect([...RULES, ...REMARKS].filter((claim) => !used.has(claim)).map(([pattern]) => `${pattern}`)).to.eql([]);
  });

  it('has a deal in which its suggestions meet every way to win a trick, and make the bid', () => {
    const positions = [...walk(suggestion)];
    const said = positions.flatMap(([, sentences]) => sentences).join(' ');
    for (const reason of [
      'No trump was played',
      'It matches',
      'It has the trump die’s value',
      'It is the highest trump',
      'Between equals',
      'You cannot follow',
    ])
      expect(said).to.include(reason);
    const [{ bid, tricks }] = positions.at(-1)[0].snapshot.context.results[0];
    expect(tricks).to.equal(bid);
  });

  it('goes on from what was kept of any position, and starts afresh from anything else', () => {
    const positions = [...walk(suggestion)];
    for (const [{ moves, read }, sentences] of positions.slice(0, -1))
      expect(guideText(resumeLesson(JSON.parse(JSON.stringify({ moves, read }))), NAMES).join(' ')).to.equal(
        sentences.join(' '),
      );
    const { moves, read } = positions.at(-1)[0];
    for (const kept of [
      undefined,
      7,
      { moves: [null] },
      { moves: [{ type: 'PLAY' }], read: 3 },
      { moves: [], read: -1 },
      { moves, read },
    ])
      expect(resumeLesson(kept)).to.deep.include({ moves: [], read: 0 });
  });
});
