// What the guide says in a position: each rule once, before it matters; then why each trick was won, and what may be played.
import { PICKS, type Piece } from './piece.ts';
import { pieces, type Round } from './round.ts';
import { legalPlays, playable, suit, trickWinner, type Suit } from './trick.ts';

/** The learner deals, and so sees both others pick and play first. */
export const LEARNER = 0;

export type Rule = 'trick' | 'suit' | 'bid' | 'trumps' | 'black' | 'order' | 'slots';
/** A rule, or the number of a finished trick. */
export type Page = Rule | number;

export type Prompt =
  | { kind: 'pick' | 'last-pick' | 'lead' }
  | { kind: 'follow'; suit: Suit; onlyDice: boolean; canWin: boolean }
  /** `despite` is a piece in hand that looks as if it could follow. */
  | { kind: 'free'; suit: Suit; hasTrump: boolean; despite?: 'bid' | 'trump' };

/** Each with the picks after which it comes, at a table of three. */
const RULES: [Rule, number][] = [
  ['trick', 0],
  ['suit', 0],
  ['bid', 0],
  ['trumps', 2],
  ['black', 8],
  ['order', 9],
  ['slots', 9],
];

/** All that has come up so far, in order. */
export const pagesUntil = ({ picks, tricks }: Round): Page[] => [
  ...RULES.flatMap(([rule, after]) => (picks >= after ? rule : [])),
  ...tricks.map((_, index) => index + 1),
];

/** For the learner's own turn. `hand` is cards and dice. */
export function promptOf(round: Round, hand: readonly Piece[]): Prompt {
  const { trump, picks, players } = round;
  if (!trump) return { kind: picks === PICKS * players.length - 1 ? 'last-pick' : 'pick' };
  const trick = pieces(round.trick);
  if (!trick.length) return { kind: 'lead' };
  const led = suit(trick[0], trump);
  const legal = legalPlays(hand, trick, trump);
  if (suit(legal[0], trump) !== led) {
    const hasTrump = playable(hand).some((piece) => suit(piece, trump) === 'trump');
    const isBid = hand.some((piece) => suit(piece, trump) === led);
    const despite = isBid ? 'bid' : hand.some(({ colour }) => colour === led) ? 'trump' : undefined;
    return { kind: 'free', suit: led, hasTrump, despite };
  }
  return {
    kind: 'follow',
    suit: led,
    onlyDice: legal.every(({ kind }) => kind === 'die'),
    canWin: legal.some((piece) => trickWinner([...trick, piece], trump) === trick.length),
  };
}
