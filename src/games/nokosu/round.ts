// The open table of one round of Nokosu Dice: all but the cards in hand. Each function returns a new round.
import { explainRound, type Score } from './bid.ts';
import { range, replaceAt } from '../../util/lists.ts';
import { BLACK_DICE, BLACK_DIE, PICKS, SETUPS, bag, deck, isBlack, samePiece, without, type Piece } from './piece.ts';
import { legalPlays, playable, sortPieces, suit, trickWinner } from './trick.ts';

export interface Player {
  dice: Piece[];
  /** Positions of the dealt cards that are still in hand. */
  positions: number[];
  tricks: number;
}

export interface Play {
  seat: number;
  piece: Piece;
  /** For a card: where it lay in the dealt hand. */
  position?: number;
}

export interface Pick {
  die: Piece;
  /** With a black die: the one that went back in the bag. */
  back?: Piece;
}

export interface Round {
  dealer: number;
  turn: number;
  players: Player[];
  centre: Piece[];
  picks: number;
  /** The picks so far, from the dealer's left. */
  draft: Pick[];
  trump?: Piece;
  trick: Play[];
  tricks: { plays: Play[]; winner: number }[];
}

export const left = (round: Round, seat: number): number => (seat + 1) % round.players.length;

export const pieces = (plays: readonly Play[]): Piece[] => plays.map(({ piece }) => piece);

export const allPlays = (round: Round): Play[] => [...round.tricks.flatMap(({ plays }) => plays), ...round.trick];

export const newRound = (players: number, dealer: number): Round => ({
  dealer,
  turn: dealer,
  players: range(players).map(() => ({ dice: [], positions: range(SETUPS[players].cardsEach), tricks: 0 })),
  centre: [],
  picks: 0,
  draft: [],
  trick: [],
  tricks: [],
});

/** For each die, a draw from the shrinking bag and then a face. */
export function rollSides(players: number): number[] {
  const { ownDice, centreDice } = SETUPS[players];
  const size = bag(players).length;
  return range(players * ownDice + centreDice).flatMap((drawn) => [size - drawn, 6]);
}

/** `values` answer `rollSides`. */
export function roll(round: Round, values: readonly number[]): Round {
  const count = round.players.length;
  const { ownDice } = SETUPS[count];
  const colours = bag(count);
  const dice = range(values.length / 2).map((index): Piece => ({
    kind: 'die',
    colour: colours.splice(values[index * 2] - 1, 1)[0],
    value: values[index * 2 + 1],
  }));
  const turn = left(round, round.dealer);
  const players = round.players.map((player, seat) => {
    const start = ((seat - turn + count) % count) * ownDice;
    return { ...player, dice: dice.slice(start, start + ownDice) };
  });
  return {
    ...round,
    turn,
    players,
    centre: [...sortPieces(dice.slice(count * ownDice)), ...range(BLACK_DICE).map(() => BLACK_DIE)],
  };
}

/** A black die needs `back`, the coloured die that returns to the bag. */
export function mayPick({ centre, players, turn }: Round, die: Piece, back?: Piece): boolean {
  const inCentre = (piece: Piece): boolean => centre.some((other) => samePiece(other, piece));
  if (!isBlack(die)) return inCentre(die) && !back;
  return inCentre(die) && !players[turn].dice.some(isBlack) && !!back && !isBlack(back) && inCentre(back);
}

export function pick(round: Round, die: Piece, back?: Piece): Round {
  const { players, turn, picks } = round;
  const centre = without(round.centre, die);
  return {
    ...round,
    centre: back ? without(centre, back) : centre,
    players: replaceAt(players, turn, { ...players[turn], dice: [...players[turn].dice, die] }),
    picks: picks + 1,
    draft: [...round.draft, { die, back }],
    turn: left(round, turn),
  };
}

export const draftIsDone = (round: Round): boolean => round.picks === PICKS * round.players.length;

export function place(round: Round): Round {
  const trump = round.centre.find((die) => !isBlack(die));
  return {
    ...round,
    trump,
    centre: round.centre.filter(isBlack),
    players: round.players.map((player) => ({ ...player, dice: sortPieces(player.dice, trump) })),
  };
}

/** What the open table can tell. Whether a card was held, and whether another had to follow, shows in `firstFalsePlay`. */
export function mayPlay(round: Round, piece: Piece, position?: number): boolean {
  const { dice, positions } = round.players[round.turn];
  const isIn = (others: readonly Piece[]): boolean => others.some((other) => samePiece(other, piece));
  const held =
    piece.kind === 'card'
      ? position !== undefined && positions.includes(position) && isIn(deck(round.players.length))
      : position === undefined && isIn(playable(dice));
  return held && isIn(legalPlays(piece.kind === 'card' ? [...dice, piece] : dice, pieces(round.trick), round.trump!));
}

export function play(round: Round, piece: Piece, position?: number): Round {
  const { players, turn: seat } = round;
  const player = {
    ...players[seat],
    dice: without(players[seat].dice, piece),
    positions: players[seat].positions.filter((other) => other !== position),
  };
  return {
    ...round,
    players: replaceAt(players, seat, player),
    trick: [...round.trick, { seat, piece, position }],
    turn: left(round, seat),
  };
}

export const trickIsFull = (round: Round): boolean => round.trick.length === round.players.length;

export function takeTrick(round: Round): Round {
  const { players, trick: plays } = round;
  const winner = plays[trickWinner(pieces(plays), round.trump!)].seat;
  return {
    ...round,
    players: replaceAt(players, winner, { ...players[winner], tricks: players[winner].tricks + 1 }),
    trick: [],
    tricks: [...round.tricks, { plays, winner }],
    turn: winner,
  };
}

export const roundIsDone = (round: Round): boolean => round.tricks.length === SETUPS[round.players.length].tricks;

export const scoreRound = (round: Round): Score[] =>
  explainRound(round.players.map(({ dice, tricks }) => ({ bid: dice[0].value, tricks })));

/** The cards that a seat has not played, given its dealt hand. */
export function cardsInHand(round: Round, seat: number, dealt: readonly number[]): (Piece & { position: number })[] {
  const cards = deck(round.players.length);
  return round.players[seat].positions.map((position) => ({ ...cards[dealt[position]], position }));
}

/** Goes through the plays with every dealt hand open. `index` counts plays from the first. */
export function firstFalsePlay(
  round: Round,
  hands: readonly number[][],
): { seat: number; reason: 'unheld' | 'revoke'; index: number } | undefined {
  const cards = deck(round.players.length);
  const held = hands.map((hand): (Piece | undefined)[] => hand.map((card) => cards[card]));
  const plays = allPlays(round);
  for (const [index, { seat, piece, position }] of plays.entries()) {
    if (position !== undefined) {
      if (!samePiece(held[seat][position]!, piece)) return { seat, reason: 'unheld', index };
      held[seat][position] = undefined;
    }
    const led = suit(plays[index - (index % hands.length)].piece, round.trump!);
    if (suit(piece, round.trump!) !== led && held[seat].some((card) => card && suit(card, round.trump!) === led))
      return { seat, reason: 'revoke', index };
  }
  return undefined;
}
