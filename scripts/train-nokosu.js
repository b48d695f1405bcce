// `node --import tsx scripts/train-nokosu.js [ROUNDS]` trains the expert's habit by self-play, and writes its weights.
// It is an actor and a critic, with generalised advantages (Schulman and others, 2015) and Adam. The seed is fixed.
import { writeFileSync } from 'node:fs';
import { Counted } from '../src/games/nokosu/expert/counted.ts';
import { CONTEXT_FEATURES, MOVE_FEATURES, ROWS, active } from '../src/games/nokosu/expert/features.ts';
import { Habit, WEIGHTS, WIDTH, outputRow } from '../src/games/nokosu/expert/habit.ts';
import { deck } from '../src/games/nokosu/piece.ts';
import { toCode } from '../src/games/nokosu/playout.ts';
import { sum } from '../src/util/lists.ts';
import { seeded } from '../src/util/random.ts';
import { dealRound } from '../test/support/matches.js';

const ROUNDS = Number(process.argv[2] ?? 750_000);
const BATCH = 150;
const [LAMBDA, ENTROPY, RATE] = [0.8, 0.05, 0.004];
/** The points that count as a reward of 1, and the steps in which a weight of 1 is stored. */
const [UNIT, STEPS] = [20, 32];
const random = seeded(1);

class Learner {
  weights = Float32Array.from({ length: WEIGHTS }, () => (random() - 0.5) * 0.2).fill(
    0,
    ROWS * WIDTH,
    (ROWS + 1) * WIDTH,
  );
  slope = new Float32Array(WEIGHTS);
  #mean = new Float32Array(WEIGHTS);
  #square = new Float32Array(WEIGHTS);
  #context = new Float64Array(WIDTH);
  #back = new Float64Array(WIDTH);
  #sums = new Float64Array(WIDTH);

  /** Takes in the position's rows, and gives the output for them alone. */
  look(rows, output) {
    const { weights } = this;
    const context = this.#context;
    let result = 0;
    for (let unit = 0; unit < WIDTH; unit++) {
      let total = 0;
      for (let at = 0; rows[at] >= 0; at++) total += weights[rows[at] * WIDTH + unit];
      context[unit] = total;
      this.#back[unit] = 0;
      result += (total + Math.abs(total)) * weights[output + unit];
    }
    return result;
  }

  /** Notes `push` times the slope of the output for that position with the rows from `from` up to `to`. */
  push(rows, from, to, output, push) {
    const { weights, slope } = this;
    const sums = this.#sums;
    for (let unit = 0; unit < WIDTH; unit++) {
      let total = this.#context[unit];
      for (let at = from; at < to; at++) total += weights[rows[at] * WIDTH + unit];
      slope[output + unit] += push * (total + Math.abs(total));
      this.#back[unit] += sums[unit] = 2 * Number(total > 0) * push * weights[output + unit];
    }
    this.#spread(rows, from, to, sums);
  }

  /** Notes what all pushes since the last look come to for the position's rows. */
  settle(rows) {
    this.#spread(rows, 0, rows.indexOf(-1), this.#back);
  }

  #spread(rows, from, to, amounts) {
    const { slope } = this;
    for (let at = from; at < to; at++)
      for (let unit = 0, row = rows[at] * WIDTH; unit < WIDTH; unit++) slope[row + unit] += amounts[unit];
  }

  step(rate) {
    const { weights, slope } = this;
    slope.fill(0, ROWS * WIDTH, (ROWS + 1) * WIDTH);
    for (let at = 0; at < WEIGHTS; at++) {
      this.#mean[at] += 0.1 * (slope[at] - this.#mean[at]);
      this.#square[at] += 0.005 * (slope[at] ** 2 - this.#square[at]);
      const moved = weights[at] * (1 - rate * 0.003) + (rate * this.#mean[at]) / (Math.sqrt(this.#square[at]) + 1e-3);
      weights[at] = Math.max(-127 / STEPS, Math.min(127 / STEPS, moved));
    }
    slope.fill(0);
  }
}

const [actor, critic] = [new Learner(), new Learner()];
const habit = new Habit(actor.weights);

function deal(seats) {
  const { round, hands } = dealRound(seats, random);
  return Object.assign(new Counted(), {
    hands: round.players.map(({ dice }, seat) =>
      [...dice, ...hands[seat].map((card) => deck(seats)[card])].map(toCode),
    ),
    tricks: hands.map(() => 0),
    centre: round.centre.map(toCode),
    turn: round.turn,
  });
}

/** Plays a round by the habit's chances, and notes the slopes of both networks. */
function practise(table, curiosity) {
  const steps = table.hands.map(() => []);
  while (!table.done) {
    const moves = table.moves();
    let chosen = 0;
    if (moves.length > 1) {
      const all = habit.chances(table, moves);
      const chances = moves.map((_, move) => all[move]);
      for (let left = random(); chosen < moves.length - 1 && (left -= chances[chosen]) > 0;) chosen++;
      const rows = [];
      for (let at = 0; at < CONTEXT_FEATURES + moves.length * MOVE_FEATURES; at++) rows.push(active[at]);
      steps[table.turn].push({ rows, chances, chosen, output: outputRow(!!table.ranking) });
    }
    table.make(moves[chosen]);
  }
  const scores = table.scores();
  for (const [seat, own] of steps.entries()) {
    let target = (scores[seat] - (sum(scores) - scores[seat]) / (scores.length - 1)) / UNIT;
    for (const { rows, chances, chosen, output } of own.reverse()) {
      const value = critic.look(rows, output);
      const advantage = target - value;
      const entropy = -chances.reduce((total, chance) => total + chance * Math.log(chance + 1e-9), 0);
      critic.push(rows, 0, 0, output, advantage);
      critic.settle(rows);
      actor.look(rows, output);
      for (let move = 0; move < chances.length; move++) {
        const chance = chances[move];
        const push =
          advantage * (Number(move === chosen) - chance) - curiosity * chance * (Math.log(chance + 1e-9) + entropy);
        const from = CONTEXT_FEATURES + move * MOVE_FEATURES;
        if (Math.abs(push) > 0.0005) actor.push(rows, from, from + MOVE_FEATURES, output, push);
      }
      actor.settle(rows);
      target = value + LAMBDA * advantage;
    }
  }
}

/** The habit's points against good bots, as a share of theirs. */
function examine(seats) {
  const points = [0, 0];
  for (let round = 0; round < 5000; round++) {
    const table = deal(seats);
    while (!table.done) table.make(table.turn ? table.plainMove() : habit.move(table));
    for (const [seat, score] of table.scores().entries()) points[Number(seat > 0)] += score;
  }
  return (((seats - 1) * points[0]) / points[1]).toFixed(2);
}

for (let round = 1; round <= ROUNDS; round++) {
  practise(deal(3 + (round % 3)), ENTROPY * (1 - (0.8 * round) / ROUNDS));
  if (round % BATCH === 0)
    for (const learner of [actor, critic])
      learner.step(RATE * Math.min(1, round / 10_000, 0.03 + 1.5 * (1 - round / ROUNDS)));
  if (round % (ROUNDS / 5) === 0)
    console.log(`${round} rounds: ${[3, 4, 5].map(examine).join(', ')} times a good bot's points`);
}
const stored = Buffer.from(Int8Array.from(actor.weights, (weight) => Math.round(weight * STEPS)).buffer);
writeFileSync(
  'src/games/nokosu/expert/weights.ts',
  `// Written by scripts/train-nokosu.js: each weight as a signed byte, in base64.
export const STEPS = ${STEPS};
export const STORED =
  '${stored.toString('base64')}';
`,
);
