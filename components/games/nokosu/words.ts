import { msg, str } from '@lit/localize';
import type { NokosuHappening } from '../../../src/games/nokosu/context.ts';
import type { Piece, Trump } from '../../../src/games/nokosu/piece.ts';
import type { Prospect } from '../../../src/games/nokosu/prospect.ts';
import { slot, suit, trickWinner, type Suit } from '../../../src/games/nokosu/trick.ts';
import { COLOUR_NAMES } from '../../kit/colours.ts';
import { formatList } from '../../kit/language.ts';

const SUITS: Record<Suit, () => string> = {
  ...COLOUR_NAMES,
  black: () => msg('black'),
  trump: () => msg('trump'),
};

export const suitName = (name: Suit): string => SUITS[name]();

export const faceName = ({ colour, value }: Trump): string => `${suitName(colour)} ${value}`;

export const pieceName = (piece: Piece): string =>
  piece.kind === 'die' ? msg(str`${faceName(piece)} (die)`) : faceName(piece);

export const pieceNames = (pieces: readonly Piece[]): string => pieces.map(pieceName).join(', ');

export const trickCount = (count: number): string => (count === 1 ? msg('1 trick') : msg(str`${count} tricks`));

export const cardCount = (count: number): string => (count === 1 ? msg('1 card') : msg(str`${count} cards`));

export function prospectText(prospect: Prospect): string {
  if (prospect.kind === 'open') return msg(str`bid ${prospect.bids.join('·')}`);
  if (prospect.kind === 'settled') return prospect.needs ? msg(str`needs ${prospect.needs} more`) : msg('on target');
  return prospect.kind === 'over' ? msg('over') : msg('cannot make it');
}

export const trumpsText = ({ colour, value }: Trump): string =>
  msg(str`Trumps: ${suitName(colour)} and every ${value}`);

export function whyItWins(trick: readonly Piece[], trump: Trump): string {
  const index = trickWinner(trick, trump);
  const winner = trick[index];
  const reason = [
    msg('It matches the trump die in colour and value, the highest trump.'),
    msg('It has the trump die’s value, which beats the trump colour.'),
    msg('It is the highest trump played.'),
    msg(str`No trump was played, and it is the highest in the suit led, ${suitName(suit(winner, trump))}.`),
  ][slot(winner, trump)];
  const hasEqual = trick
    .slice(0, index)
    .some(
      (piece) =>
        piece.value === winner.value &&
        slot(piece, trump) === slot(winner, trump) &&
        suit(piece, trump) === suit(winner, trump),
    );
  return hasEqual ? `${reason} ${msg('Between equals, the later one wins.')}` : reason;
}

/** Who takes a trick or, with plays still to come, who leads it. */
export function trickResult(trick: readonly Piece[], trump: Trump, players = trick.length): string {
  const piece = pieceName(trick[trickWinner(trick, trump)]);
  const played = trick.length;
  return played < players ? msg(str`Leading after ${played} of ${players}: ${piece}.`) : msg(str`Winner: ${piece}.`);
}

export function tell(happening: NokosuHappening, names: string[]): string {
  if (happening.kind === 'trump') return msg(str`The trump die is ${faceName(happening.die)}.`);
  if (happening.kind === 'score')
    return msg(
      str`Points for the round: ${formatList(happening.scores.map(({ points }, seat) => `${names[seat]} ${points}`))}.`,
    );
  const name = names[happening.seat];
  switch (happening.kind) {
    case 'deal':
      return msg(str`Round ${happening.round}: ${name} deals.`);
    case 'pick':
      return happening.back
        ? msg(str`${name} takes a black die and returns ${faceName(happening.back)}.`)
        : msg(str`${name} takes ${faceName(happening.die)}.`);
    case 'play':
      return msg(str`${name} plays ${pieceName(happening.piece)}.`);
    case 'trick':
      return msg(str`${name} takes the trick.`);
  }
}
