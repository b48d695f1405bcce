// The first-game guide: the one rule that matters at this moment.
import { msg, str } from '@lit/localize';
import { isBlack, type Piece } from '../../../src/games/nokosu/piece.ts';
import { pieces, type Round } from '../../../src/games/nokosu/round.ts';
import { playable, suit } from '../../../src/games/nokosu/trick.ts';
import { suitName, whyItWins } from './words.ts';

function draftTip({ picks, players }: Round): string {
  return [
    msg(
      'Take three dice, one at a time. You will play them like cards, all but the last: its value is the number of tricks that you must win.',
    ),
    msg(
      'The one coloured die that nobody takes sets the trumps: its colour and its value. Leave one that suits your cards.',
    ),
    msg(
      'A black die is a bid of no tricks at all, worth 10 more. Whoever takes one sends a coloured die back to the bag.',
    ),
  ][Math.floor(picks / players.length)];
}

function playTip({ trick, tricks, trump, players }: Round, seat: number, hand: Piece[]): string {
  const { dice, tricks: won } = players[seat];
  if (!tricks.length)
    return msg(
      str`Everything ${suitName(trump!.colour)} and every ${trump!.value} is now a trump, marked with a crown. Trumps are a suit of their own. Follow the suit led if you can; the highest trump, or else the highest of that suit, wins.`,
    );
  const bid = dice.find(isBlack) ?? (dice.length === 1 ? dice[0] : undefined);
  const led = trick.length ? suit(trick[0].piece, trump!) : undefined;
  const following = playable(hand).filter((piece) => suit(piece, trump!) === led);
  if (led && !following.length)
    return msg(
      str`You cannot follow ${suitName(led)}, so play anything. A trump can win the trick; any other piece is thrown away.`,
    );
  if (following.length && following.every(({ kind }) => kind === 'die'))
    return msg('Dice must follow suit too. While you hold two or more, any of them can be forced out.');
  if (bid)
    return msg(str`Your bid is settled at ${bid.value}, and you have ${won} so far. Hit it exactly for the bonus.`);
  return led
    ? msg(str`The suit led is ${suitName(led)}. Follow it with a card or a die.`)
    : msg('You lead: play any card or die. Keep back the die whose value you expect to match in tricks.');
}

export function tip(round: Round, seat: number, hand: Piece[]): string {
  if (!round.trump) return draftTip(round);
  const last = round.tricks.at(-1);
  return round.turn !== seat && last && !round.trick.length
    ? whyItWins(pieces(last.plays), round.trump)
    : playTip(round, seat, hand);
}
