// The expert's habit: a small network that scores each move at a glance. It plays the search's rounds out, and says
// how likely another player's move was. `scripts/train-nokosu.js` makes its weights by self-play.
import type { Counted } from './counted.ts';
import { CONTEXT_FEATURES, MOVE_FEATURES, ROWS, active, describe } from './features.ts';

export const WIDTH = 24;
/** A row for each feature, an empty one, and the output's for picks and for plays. */
export const WEIGHTS = (ROWS + 3) * WIDTH;
export const outputRow = (isPlay: boolean): number => (ROWS + 1 + Number(isPlay)) * WIDTH;

const context = new Float64Array(WIDTH);

const rowAt = (at: number): number => (active[at] < 0 ? ROWS : active[at]) * WIDTH;

/** Sums the position's rows, four at a time. */
function takeIn(weights: Float32Array): void {
  context.fill(0);
  for (let at = 0; active[at] >= 0; at += 4) {
    const a = active[at] * WIDTH,
      b = rowAt(at + 1),
      c = rowAt(at + 2),
      d = rowAt(at + 3);
    for (let unit = 0; unit < WIDTH; unit++)
      context[unit] += weights[a + unit] + weights[b + unit] + weights[c + unit] + weights[d + unit];
  }
}

export class Habit {
  /** Of the moves that were last scored. Their softmax gives each one's chance. */
  readonly scores = new Float64Array(32);
  readonly weights: Float32Array;

  constructor(weights: Float32Array) {
    this.weights = weights;
  }

  /** Gives the index of the best. */
  score(table: Counted, moves: number[]): number {
    const { weights, scores } = this;
    const output = outputRow(!!table.ranking);
    describe(table, moves);
    takeIn(weights);
    let best = 0;
    for (let move = 0, at = CONTEXT_FEATURES; move < moves.length; move++, at += MOVE_FEATURES) {
      const a = active[at] * WIDTH,
        b = active[at + 1] * WIDTH,
        c = active[at + 2] * WIDTH,
        d = active[at + 3] * WIDTH,
        e = active[at + 4] * WIDTH,
        f = active[at + 5] * WIDTH,
        g = active[at + 6] * WIDTH;
      let score = 0;
      for (let unit = 0; unit < WIDTH; unit++) {
        const sum =
          context[unit] +
          weights[a + unit] +
          weights[b + unit] +
          weights[c + unit] +
          weights[d + unit] +
          weights[e + unit] +
          weights[f + unit] +
          weights[g + unit];
        // Twice the sum if it is positive, with no branch for the processor to miss.
        score += (sum + Math.abs(sum)) * weights[output + unit];
      }
      if ((scores[move] = score) > scores[best]) best = move;
    }
    return best;
  }

  /** Turns the scores into chances. A `temper` under 1 makes them more alike. */
  chances(table: Counted, moves: number[], temper = 1): Float64Array {
    const { scores } = this;
    const top = scores[this.score(table, moves)];
    let total = 0;
    for (let move = 0; move < moves.length; move++) total += scores[move] = Math.exp((scores[move] - top) * temper);
    for (let move = 0; move < moves.length; move++) scores[move] /= total;
    return scores;
  }

  move(table: Counted): number {
    const moves = table.moves();
    return moves[moves.length > 1 ? this.score(table, moves) : 0];
  }
}
