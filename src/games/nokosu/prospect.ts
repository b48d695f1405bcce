// What a seat can still make of its bid, from the open table.
import { SETUPS, isBlack } from './piece.ts';
import type { Round } from './round.ts';

export type Prospect =
  /** Its dice differ, and these of their values can still be met. */
  | { kind: 'open'; bids: number[] }
  /** Whichever die it keeps, it needs this many more tricks. */
  | { kind: 'settled'; needs: number }
  /** It has too many tricks for any die; or none fits, and some ask for more tricks than are left. */
  | { kind: 'over' | 'short' };

export function prospectOf({ players, tricks: played }: Round, seat: number): Prospect {
  const { dice, tricks } = players[seat];
  const values = dice.some(isBlack) ? [0] : [...new Set(dice.map(({ value }) => value))].sort((a, b) => a - b);
  const left = SETUPS[players.length].tricks - played.length;
  const bids = values.filter((bid) => bid >= tricks && bid <= tricks + left);
  if (!bids.length) return { kind: values.every((bid) => bid < tricks) ? 'over' : 'short' };
  return values.length > 1 ? { kind: 'open', bids } : { kind: 'settled', needs: bids[0] - tricks };
}
