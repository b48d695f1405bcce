// The last tricks of a guessed deal, searched exactly: each seat plays for its own lead, with all hands open.
import { Playout } from '../playout.ts';

/** Gives the table at the end. */
export function solve(table: Playout): Playout {
  if (table.done) return table;
  const { turn } = table;
  let best: Playout | undefined;
  let most = -Infinity;
  const moves = table.moves();
  for (const [index, move] of moves.entries()) {
    const next = index === moves.length - 1 ? table : table.copyTo(new Playout());
    next.make(move);
    const end = solve(next);
    const lead = moves.length > 1 ? end.lead(turn) : 0;
    if (lead > most) [best, most] = [end, lead];
  }
  return best!;
}
