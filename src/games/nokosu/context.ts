// The moves of Nokosu Dice, and the open table that its chart keeps.
import { sum } from '../../util/lists.ts';
import type { Score } from './bid.ts';
import type { Piece } from './piece.ts';
import type { Round } from './round.ts';

export type NokosuMove =
  { type: 'ROLL' } | { type: 'PICK'; die: Piece; back?: Piece } | { type: 'PLAY'; piece: Piece; position?: number };

export type NokosuHappening =
  | { kind: 'deal'; seat: number; round: number }
  | { kind: 'pick'; seat: number; die: Piece; back?: Piece }
  | { kind: 'trump'; die: Piece }
  | { kind: 'play'; seat: number; piece: Piece }
  | { kind: 'trick'; seat: number }
  | { kind: 'score'; scores: Score[] };

export interface NokosuContext {
  rounds: number;
  round: Round;
  /** The scores of each finished round, by seat. */
  results: Score[][];
  /** The round that was scored last, as it ended. */
  scored?: Round;
  /** Every round that has been scored. */
  played: Round[];
  story: NokosuHappening[];
}

export const nokosuTotals = ({ round, results }: NokosuContext): number[] =>
  round.players.map((_, seat) => sum(results.map((scores) => scores[seat].points)));
