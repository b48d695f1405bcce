// Nokosu Dice with real dice. A round is one entry, since each player's bonus depends on the others.
import * as v from 'valibot';
import { entryAt, type Cell, type PadGame, type PadResult } from '../../game/pad.ts';
import { range, sum } from '../../util/lists.ts';
import { integer } from '../../util/schemas.ts';
import { explainRound, finalPlaces, type Outcome } from './bid.ts';
import { SETUPS } from './piece.ts';

export type RoundEntry = { row: number } & ({ outcomes: Outcome[] } | { points: number[] });
export type NokosuPad = PadGame<RoundEntry>;

export const BIDS = range(7);

export const roundCount = ({ rounds, names }: PadGame<Cell>): number => rounds || names.length;

/** Whether any round could give one player these points. */
export function canScore(points: number, players: number): boolean {
  if (Number.isInteger(points) && points >= 0 && points <= SETUPS[players].tricks) return true;
  const missed = (misses: number): Outcome[] => range(misses).map(() => ({ bid: 1, tricks: 0 }));
  return BIDS.some((bid) =>
    range(players).some((misses) => explainRound([{ bid, tricks: bid }, ...missed(misses)])[0].points === points),
  );
}

export function entrySchema(pad: PadGame<Cell>): v.GenericSchema<RoundEntry> {
  const players = pad.names.length;
  const row = integer(0, roundCount(pad) - 1);
  const each = <T>(item: v.GenericSchema<T>): v.GenericSchema<T[]> => v.pipe(v.array(item), v.length(players));
  return v.union([
    v.strictObject({
      row,
      outcomes: each(v.object({ bid: integer(0, 6), tricks: integer(0, SETUPS[players].tricks) })),
    }),
    v.strictObject({ row, points: each(v.custom<number>((points) => canScore(points as number, players))) }),
  ]);
}

export const roundPoints = (entry: RoundEntry): number[] =>
  'points' in entry ? entry.points : explainRound(entry.outcomes).map(({ points }) => points);

/** The tricks entered and the tricks of a round, if the two differ. */
export function miscount(tricks: readonly number[]): { entered: number; due: number } | undefined {
  const [entered, due] = [sum(tricks), SETUPS[tricks.length].tricks];
  return entered === due ? undefined : { entered, due };
}

/** The first seat deals first. A final round of bare points has no last dice, so a tie is shared. */
export function result(pad: NokosuPad): PadResult {
  const rounds = range(roundCount(pad)).map((row) => entryAt(pad.entries, { row }));
  const scores = pad.names.map((_, seat) => sum(rounds.map((entry) => (entry ? roundPoints(entry)[seat] : 0))));
  const open = rounds.indexOf(undefined);
  if (open >= 0) return { scores, turn: open };
  const last = rounds.at(-1)!;
  const lastBids = scores.map((_, seat) => ('outcomes' in last ? last.outcomes[seat].bid : 0));
  return { scores, places: finalPlaces(scores, lastBids) };
}
