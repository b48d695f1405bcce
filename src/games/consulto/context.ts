// The moves of Consulto, and the open table that its chart keeps.
import type { Box } from './box.ts';
import type { RuleSet, Sheet } from './sheet.ts';

/** `keep` lists the positions (0 to 4, ascending) of the dice that stay. */
export type ConsultoMove = { type: 'ROLL'; keep: number[] } | { type: 'SCORE'; box: Box };

export type ConsultoHappening =
  | { kind: 'opening'; seats: number[]; values: number[] }
  | { kind: 'roll'; seat: number; keep: number[]; dice: number[] }
  | { kind: 'score'; seat: number; box: Box; points: number };

export interface ConsultoContext {
  rules: RuleSet;
  sheets: Sheet[];
  /** The seats that still roll for the start. */
  contenders: number[];
  turn: number;
  dice: number[];
  keep: number[];
  rollsLeft: number;
  story: ConsultoHappening[];
}
