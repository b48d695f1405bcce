// A position of Nokosu Dice, as elements for a post.
import { msg, str } from '@lit/localize';
import { isBlack, type Piece } from '../../../src/games/nokosu/piece.ts';
import { cardsInHand, pieces, type Round } from '../../../src/games/nokosu/round.ts';
import { sortPieces } from '../../../src/games/nokosu/trick.ts';
import type { Figure } from '../../kit/board.ts';
import { isolate } from '../../kit/language.ts';
import { isPlaying, type NokosuView } from './view.ts';
import { faceName, pieceNames, trickResult } from './words.ts';

const face = (piece: Piece): string => (isBlack(piece) ? 'black' : `${piece.colour} ${piece.value}`);
const written = (all: readonly Piece[]): string =>
  all.map((piece) => `${face(piece)}${piece.kind === 'die' ? ' die' : ''}`).join(', ');
const trumpText = (trump: Piece): string => msg(str`The trump die is ${faceName(trump)}.`);
const playsText = (plays: Piece[]): string => msg(str`Played: ${pieceNames(plays)}.`);
const handText = (hand: Piece[]): string => msg(str`In hand: ${pieceNames(hand)}.`);

function trickOf({ trump, trick, tricks, players }: Round): Figure[] {
  const plays = pieces(trick.length ? trick : (tricks.at(-1)?.plays ?? []));
  if (!plays.length) return [];
  const attributes = { trump: face(trump!), plays: written(plays), players: players.length };
  const text = `${trumpText(trump!)} ${playsText(plays)} ${trickResult(plays, trump!, players.length)}`;
  return [{ label: trick.length ? msg('Trick') : msg('Last trick'), element: 'trick', attributes, text }];
}

/** On a shared device, whoever opens the panel may not be the one who holds the cards, so it shows only dice. */
function heldBy({ snapshot, hands, mine, open }: NokosuView, seat: number): Piece[] {
  const { round } = snapshot.context;
  const dealt = open || mine.length === 1 ? hands[seat] : undefined;
  const cards = dealt && !dealt.includes(-1) ? cardsInHand(round, seat, dealt) : [];
  return [...sortPieces(cards, round.trump), ...round.players[seat].dice];
}

function handOf(view: NokosuView, seat: number): Figure {
  const { centre, trump, trick, turn } = view.snapshot.context.round;
  const [hand, name] = [heldBy(view, seat), isolate(view.names[seat])];
  const hasCards = hand.some(({ kind }) => kind === 'card');
  const isSecret = hasCards && !view.open;
  if (!trump)
    return {
      label: msg(str`The draft of ${name}`),
      element: 'draft',
      attributes: { centre: centre.map(face).join(', '), pieces: written(hand) },
      text: `${msg(str`Dice in the centre: ${centre.map(faceName).join(', ')}.`)} ${handText(hand)}`,
      isSecret,
    };
  const isWhole = hasCards || !view.snapshot.context.round.players[seat].positions.length;
  const plays = seat === turn && isWhole ? pieces(trick) : undefined;
  return {
    label: isWhole ? msg(str`The hand of ${name}`) : msg(str`The dice of ${name}`),
    element: 'hand',
    attributes: { pieces: written(hand), trump: face(trump), plays: plays && written(plays) },
    text: [trumpText(trump), ...(plays?.length ? [playsText(plays)] : []), handText(hand)].join(' '),
    isSecret,
  };
}

export function figures(view: NokosuView): Figure[] {
  const { round, scored } = view.snapshot.context;
  if (view.showing === 'summary' || !isPlaying(view))
    return trickOf(view.showing === 'summary' ? scored! : round.trump ? round : (scored ?? round));
  const seats = view.open ? [round.turn, ...round.players.keys()] : view.mine.length === 1 ? view.mine : [round.turn];
  const hands = [...new Set(seats)].map((seat) => handOf(view, seat));
  return round.trick.length ? [...trickOf(round), ...hands] : [...hands, ...trickOf(round)];
}
