// What comes of a move, over guessed deals that are played to their end.
import { range, sum } from '../../../util/lists.ts';
import type { Playout } from '../playout.ts';
import type { Belief } from './beliefs.ts';
import { solve } from './endgame.ts';
import { habit } from './trained.ts';

/** A decision with at most so many pieces in hand has its last two tricks searched exactly. */
const [LATE, EXACT] = [5, 3];
const BIDS = 7;
/** In a margin of 95%. */
export const STANDARD_ERRORS = 1.96;

/** All figures are means, by the deals' weights. */
export class Outlook {
  readonly move: number;
  /** For each deal: the seat's points less the mean of the others'. */
  readonly leads: number[] = [];
  readonly #weights: number[] = [];
  readonly #sums = { points: 0, tricks: 0, takes: 0 };
  readonly #bids = range(BIDS).map(() => 0);
  readonly #made = [0, 0, 0, 0, 0];

  constructor(move: number) {
    this.move = move;
  }

  add({ table: start, weight }: Belief): void {
    const { turn: seat, ranking, hands, played, tricks } = start;
    const exact = ranking && hands[seat].length <= LATE ? EXACT : 0;
    const table = start.copy();
    table.make(this.move);
    for (let left = ranking ? hands.length - played - 1 : 0; left; left--) table.make(habit.move(table));
    if (table.tricks[seat] > tricks[seat]) this.#sums.takes += weight;
    while (!table.done && (table.played || table.hands[table.turn].length > exact)) table.make(habit.move(table));
    this.#count(solve(table), seat, weight);
  }

  #count(end: Playout, seat: number, weight: number): void {
    this.leads.push(end.lead(seat));
    this.#weights.push(weight);
    this.#sums.points += weight * end.scores()[seat];
    this.#sums.tricks += weight * end.tricks[seat];
    for (const [each, [die]] of end.hands.entries()) {
      if ((die & 7) !== end.tricks[each]) continue;
      this.#made[each] += weight;
      if (each === seat) this.#bids[die & 7] += weight;
    }
  }

  #mean(values: number[]): number {
    return sum(values.map((value, deal) => value * this.#weights[deal])) / sum(this.#weights);
  }

  /** `takes` is the chance of this trick; `bids` that of making each bid; `made` each seat's of making its own. */
  get figures(): { lead: number; points: number; tricks: number; takes: number; bids: number[]; made: number[] } {
    const share = (value: number): number => value / sum(this.#weights);
    const { points, tricks, takes } = this.#sums;
    return {
      ...{ lead: this.#mean(this.leads), points: share(points), tricks: share(tricks), takes: share(takes) },
      ...{ bids: this.#bids.map(share), made: this.#made.map(share) },
    };
  }

  /** How much more this move leads by than one that was tried on these deals first, and the standard error of that. */
  over(other: Outlook): { gain: number; error: number } {
    const gains = this.leads.map((lead, deal) => lead - other.leads[deal]);
    const gain = this.#mean(gains);
    const squares = gains.map((each, deal) => ((each - gain) * this.#weights[deal]) ** 2);
    return { gain, error: Math.sqrt(sum(squares)) / sum(this.#weights) };
  }
}
