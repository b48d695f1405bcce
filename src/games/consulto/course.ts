import { replaceAt } from '../../util/lists.ts';
import type { ConsultoContext } from './context.ts';
import { fill, total, type Sheet } from './sheet.ts';

/** All totals, at the start and whenever every player has had another turn. */
export function course({ story, sheets: last, rules }: ConsultoContext): number[][] {
  let sheets = last.map((): Sheet => ({}));
  let [dice, turns] = [[] as number[], 0];
  const totals = [sheets.map(total)];
  for (const happening of story) {
    if (happening.kind === 'roll') dice = happening.dice;
    if (happening.kind !== 'score') continue;
    sheets = replaceAt(sheets, happening.seat, fill(sheets[happening.seat], dice, happening.box, rules));
    if (++turns % sheets.length === 0) totals.push(sheets.map(total));
  }
  return totals;
}
