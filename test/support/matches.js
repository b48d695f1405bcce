// Whole games by bots, through the real rules, with seeded dice.
import { advise, keptPositions } from '../../src/games/consulto/advice.ts';
import { after } from '../../src/games/nokosu/decision.ts';
import { decide } from '../../src/games/nokosu/bot.ts';
import { shuffled } from '../../src/util/random.ts';
import { range } from '../../src/util/lists.ts';
import { SETUPS, deck } from '../../src/games/nokosu/piece.ts';
import * as rules from '../../src/games/nokosu/round.ts';
import { fill, openBoxes, total } from '../../src/games/consulto/sheet.ts';

export const rollOne = (random, sides = 6) => 1 + Math.floor(random() * sides);

export const perfectly = (solver) => (position) => advise(solver, position)[0];

/** `choose` gives a keep or a box for a position. Returns the sheet, and adds to `actions` as a review takes them. */
export function playTurn(ruleSet, sheet, choose, random, actions = []) {
  let [dice, choice] = [[], { keep: [] }];
  for (let rollsLeft = 2; choice.keep; rollsLeft--) {
    const keep = keptPositions(dice, choice.keep);
    dice = range(5).map((at) => (keep.includes(at) ? dice[at] : rollOne(random)));
    actions.push({ keep, dice });
    choice = choose({ sheet, dice, rollsLeft });
  }
  actions.push({ box: choice.box });
  return fill(sheet, dice, choice.box, ruleSet);
}

export function soloGame(ruleSet, choose, random) {
  const actions = [];
  let sheet = {};
  while (openBoxes(sheet).length) sheet = playTurn(ruleSet, sheet, choose, random, actions);
  return { score: total(sheet), actions };
}

/** A round at the start of its draft, and each seat's cards. */
export function dealRound(players, random) {
  const cards = shuffled(range(deck(players).length), random);
  const { cardsEach } = SETUPS[players];
  const round = rules.roll(
    rules.newRound(players, rollOne(random, players) - 1),
    rules.rollSides(players).map((sides) => rollOne(random, sides)),
  );
  return { round, hands: range(players).map((seat) => cards.slice(seat * cardsEach, (seat + 1) * cardsEach)) };
}

/** The round after one decision. Throws if the rules do not allow it. */
export function makeMove(round, { die, back, piece, position }) {
  if (!(die ? rules.mayPick(round, die, back) : rules.mayPlay(round, piece, position)))
    throw new Error(`Illegal: ${JSON.stringify(die ?? piece)}`);
  return after(round, die ? { die, back } : { piece, position });
}

/** Plays the round out with a bot of each seat's level. The clock stands still, so the result is the seed's alone. */
export function botRound({ round, hands }, levels, random) {
  while (!rules.roundIsDone(round))
    round = makeMove(
      round,
      decide(round, hands[round.turn], levels[round.turn], random, () => 0),
    );
  return round;
}

/** The mean, and its standard error. */
export function estimate(values) {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return {
    mean,
    error: Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1) / values.length),
  };
}
