import type { NokosuContext } from './context.ts';

/** All totals, at the start, after each trick, and after each round's bonuses. A round that was void counts for nothing. */
export function course({ story, round }: NokosuContext): number[][] {
  const totals = [round.players.map(() => 0)];
  let scored = 1;
  for (const happening of story) {
    const last = totals.at(-1)!;
    if (happening.kind === 'deal') totals.length = scored;
    if (happening.kind === 'trick') totals.push(last.map((total, seat) => total + Number(seat === happening.seat)));
    if (happening.kind === 'score')
      scored = totals.push(totals[scored - 1].map((total, seat) => total + happening.scores[seat].points));
  }
  return totals;
}
