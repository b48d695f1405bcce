// A pick or a play, and a round as the decisions that made it.
import { range } from '../../util/lists.ts';
import { deck, samePiece, without, type Piece } from './piece.ts';
import { toCode, toPiece } from './playout.ts';
import * as rules from './round.ts';
import type { Round } from './round.ts';
import { sortPieces } from './trick.ts';

export type Decision = rules.Pick | { piece: Piece; position?: number };

export const codeOf = (decision: Decision): number =>
  'piece' in decision
    ? toCode(decision.piece)
    : toCode(decision.die) + (decision.back ? 128 * toCode(decision.back) : 0);

/** From a playout's move. `cards` are those of the seat whose turn it is. */
export function toDecision(move: number, round: Round, cards: readonly (Piece & { position: number })[]): Decision {
  if (round.trump) return { piece: toPiece(move), position: cards.find((card) => toCode(card) === move)?.position };
  return move > 127 ? { die: toPiece(move & 127), back: toPiece(move >> 7) } : { die: toPiece(move) };
}

export const toMove = (decision: Decision) =>
  'die' in decision ? ({ type: 'PICK', ...decision } as const) : ({ type: 'PLAY', ...decision } as const);

/** The round after a legal decision. */
export function after(round: Round, decision: Decision): Round {
  if ('die' in decision) {
    const next = rules.pick(round, decision.die, decision.back);
    return rules.draftIsDone(next) ? rules.place(next) : next;
  }
  const next = rules.play(round, decision.piece, decision.position);
  return rules.trickIsFull(next) ? rules.takeTrick(next) : next;
}

export const decisionsOf = (round: Round): Decision[] => [
  ...round.draft,
  ...rules.allPlays(round).map(({ piece, position }) => ({ piece, position })),
];

/** The round as it was before its first pick. */
export function rewind(round: Round): Round {
  const { dealer, players, draft, centre, trump } = round;
  const start = rules.newRound(players.length, dealer);
  const turn = rules.left(round, dealer);
  const diceOf = (seat: number): Piece[] => {
    const played = rules.allPlays(round).filter((play) => play.seat === seat && play.piece.kind === 'die');
    const picks = draft.filter((_, index) => (turn + index) % players.length === seat);
    return picks.reduce((dice, { die }) => without(dice, die), [...players[seat].dice, ...rules.pieces(played)]);
  };
  const gone = draft.flatMap(({ die, back }) => (back ? [die, back] : [die]));
  return {
    ...start,
    turn,
    players: start.players.map((player, seat) => ({ ...player, dice: diceOf(seat) })),
    centre: sortPieces([...centre, ...gone, ...(trump ? [trump] : [])]),
  };
}

/** The round before each decision, and after the last. */
export const courseOf = (round: Round): Round[] =>
  decisionsOf(round).reduce((rounds, decision) => [...rounds, after(rounds.at(-1)!, decision)], [rewind(round)]);

/** Each seat's dealt hand, from a round that has been played to its end. */
export function dealtHands(round: Round): number[][] {
  const cards = deck(round.players.length);
  const hands = range(round.players.length).map((): number[] => []);
  for (const { seat, piece, position } of rules.allPlays(round))
    if (position !== undefined) hands[seat][position] = cards.findIndex((card) => samePiece(card, piece));
  return hands;
}
