// All that the guide says.
import { msg, str } from '@lit/localize';
import { pageOf, type Lesson } from '../../../machines/games/nokosu-lesson.ts';
import { LEARNER, promptOf, type Prompt, type Rule } from '../../../src/games/nokosu/lesson.ts';
import { prospectOf, type Prospect } from '../../../src/games/nokosu/prospect.ts';
import { cardsInHand, pieces, type Round } from '../../../src/games/nokosu/round.ts';
import { faceName, pieceName, suitName, trickCount, whyItWins } from './words.ts';

const RULES: Record<Rule, (round: Round) => string> = {
  trick: () =>
    msg(
      'In turn, everyone puts one piece in the middle: a card or a die. That is a trick. The best piece takes it, for 1 point, and its player leads, or starts, the next.',
    ),
  suit: () =>
    msg(
      'A piece’s colour is its suit. If you hold the suit that was led, you must follow with it. The highest piece of that suit is the best.',
    ),
  bid: () =>
    msg(
      'You have one die, and now draft three more. You will play three of the four. The one that you keep to the end is your bid: take exactly that many tricks for a big bonus.',
    ),
  trumps: () =>
    msg(
      'One coloured die will be left over. Every piece with its colour or its value becomes a trump, and trumps beat all other suits. Touch a die to see which of yours would.',
    ),
  black: () =>
    msg(
      'You may take a black die instead, and put a coloured one back. It is a bid of no tricks at all, and worth 10 more.',
    ),
  order: ({ trump }) =>
    msg(
      str`Trumps wear a crown, and are a suit of their own. Highest is ${faceName(trump!)}, then any other ${trump!.value}, then the rest of ${suitName(trump!.colour)} by value.`,
    ),
  slots: () =>
    msg('Your board sorts your dice in that order. Its three golden slots hold trumps, with the highest on the left.'),
};

const EXCUSES = {
  bid: () => msg('Your last die does not count.'),
  trump: () => msg('A crowned piece counts only as a trump.'),
};

function promptText(prompt: Prompt): string {
  switch (prompt.kind) {
    case 'pick':
      return msg('Take a die. The dotted one is a good choice.');
    case 'last-pick':
      return msg('Take one more die. The coloured one that stays sets the trumps.');
    case 'lead':
      return msg('You lead: play any piece that lights up. The dotted one is a good choice.');
    case 'free':
      return `${msg(str`You cannot follow ${suitName(prompt.suit)}, so play anything.`)} ${prompt.despite ? `${EXCUSES[prompt.despite]()} ` : ''}${prompt.hasTrump ? msg('Only a trump can take this trick.') : msg('You have no trump to play, so you will not take it.')}`;
    case 'follow':
      return `${prompt.onlyDice ? msg(str`You must follow ${suitName(prompt.suit)}, and only a die can.`) : msg(str`You must follow ${suitName(prompt.suit)}.`)} ${prompt.canWin ? msg('You can beat what lies there.') : msg('You cannot beat what lies there.')}`;
  }
}

function goalText(goal: Prospect): string {
  if (goal.kind === 'open') return msg(str`Bids that you can still meet: ${goal.bids.join(', ')}.`);
  if (goal.kind !== 'settled') return msg('Your bid is lost, but each trick still scores 1.');
  return goal.needs ? msg(str`Your bid needs ${goal.needs} more.`) : msg('Your bid is met, so take no more.');
}

function trickText({ tricks, trump }: Round, number: number, names: string[]): string[] {
  const { plays, winner } = tricks[number - 1];
  const piece = pieceName(plays.find(({ seat }) => seat === winner)!.piece);
  return [
    winner === LEARNER
      ? msg(str`You take the trick with ${piece}.`)
      : msg(str`${names[winner]} takes the trick with ${piece}.`),
    whyItWins(pieces(plays), trump!),
  ];
}

/** Nothing while a bot is to move. */
export function guideText(lesson: Lesson, names: string[]): string[] {
  const { round, results } = lesson.snapshot.context;
  const page = pageOf(lesson);
  if (page !== undefined) return typeof page === 'number' ? trickText(round, page, names) : [RULES[page](round)];
  if (results.length) {
    const { bid, tricks } = results[0][LEARNER];
    return [
      msg(str`Your bid was ${bid}, and you took ${trickCount(tricks)}.`),
      msg('That is the whole game. A real one has a round for each player.'),
    ];
  }
  if (round.turn !== LEARNER) return [];
  const hand = [...round.players[LEARNER].dice, ...cardsInHand(round, LEARNER, lesson.hands[LEARNER])];
  return [promptText(promptOf(round, hand)), ...(round.trump ? [goalText(prospectOf(round, LEARNER))] : [])];
}
