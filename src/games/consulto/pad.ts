// Consulto with real dice. The sheets are worked out anew from the entries, so a correction reaches later jokers.
import * as v from 'valibot';
import { sameCell, type Cell, type PadGame, type PadResult } from '../../game/pad.ts';
import { places, range } from '../../util/lists.ts';
import { integer } from '../../util/schemas.ts';
import { BOXES, canHold, type Box } from './box.ts';
import { EXTRA, fill, points, total, type RuleSet, type Sheet } from './sheet.ts';

/** The row is an index into `BOXES`. `extra` says that typed points came from a further five alike. */
export type BoxEntry = Required<Cell> & ({ dice: number[] } | { points: number; extra: boolean });
export type ConsultoPad = PadGame<BoxEntry>;

export function entrySchema({ names }: PadGame<Cell>): v.GenericSchema<BoxEntry> {
  const cell = { row: integer(0, BOXES.length - 1), seat: integer(0, names.length - 1) };
  return v.union([
    v.strictObject({ ...cell, dice: v.pipe(v.array(integer(1, 6)), v.length(5)) }),
    v.pipe(
      v.strictObject({ ...cell, points: v.number(), extra: v.boolean() }),
      v.check((entry) => canHold(BOXES[entry.row], entry.points)),
    ),
  ]);
}

export const mayClaimExtra = (sheet: Sheet, box: Box, rules: RuleSet): boolean =>
  rules !== 'consulto' && box !== 'fiveOfAKind' && !!sheet.fiveOfAKind;

export function sheetOf({ entries, variant }: ConsultoPad, seat: number): Sheet {
  const rules = variant as RuleSet;
  const own = entries.filter((entry) => entry.seat === seat);
  const sheet = own.reduce<Sheet>(
    (sheet, entry) =>
      'dice' in entry
        ? fill(sheet, entry.dice, BOXES[entry.row], rules)
        : { ...sheet, [BOXES[entry.row]]: entry.points },
    {},
  );
  const claims = own.filter(
    (entry) => 'extra' in entry && entry.extra && mayClaimExtra(sheet, BOXES[entry.row], rules),
  );
  return { ...sheet, extra: (sheet.extra ?? 0) + claims.length * EXTRA };
}

/** The sheet as it was when this box was first filled, or as it is if the box is open. */
export function sheetBefore(pad: ConsultoPad, cell: Required<Cell>): Sheet {
  const index = pad.entries.findIndex((entry) => sameCell(entry, cell));
  return sheetOf(index < 0 ? pad : { ...pad, entries: pad.entries.slice(0, index) }, cell.seat);
}

/** Whether five alike could put these points in the box, as a joker or not. */
export const fitsFiveAlike = (sheet: Sheet, box: Box, value: number, rules: RuleSet): boolean =>
  range(6).some((face) => points(sheet, Array(5).fill(face + 1), box, rules) === value);

/** Whoever made the first entry has started. */
export function result(pad: ConsultoPad): PadResult {
  const { names, entries } = pad;
  const scores = names.map((_, seat) => total(sheetOf(pad, seat)));
  const filled = names.map((_, seat) => entries.filter((entry) => entry.seat === seat).length);
  const fewest = Math.min(...filled);
  if (fewest === BOXES.length) return { scores, places: places(scores) };
  const order = names.map((_, step) => ((entries[0]?.seat ?? 0) + step) % names.length);
  return { scores, turn: order.find((seat) => filled[seat] === fewest) };
}
