// The exact value of every Consulto sheet under perfect play, by backward induction.
// A sheet matters only by its open boxes, its way to the bonus, and whether further five alikes earn extra.
import { BOXES, UPPER_BOXES, score } from './box.ts';
import { range } from '../../util/lists.ts';
import {
  BONUS,
  BONUS_AT,
  EXTRA,
  ROLLS_PER_TURN,
  legalBoxes,
  points,
  upperTotal,
  type RuleSet,
  type Sheet,
} from './sheet.ts';
import { FIRST_ROLL, KEEPS, averageLanes, chooseLanes, keepIndex, raise } from './keeps.ts';

const UPPER = UPPER_BOXES.length;
const ALL_FILLED = 2 ** BOXES.length - 1;
const FIVE = BOXES.indexOf('fiveOfAKind');
/** Stands for every upper total at which the bonus is won or out of reach. */
const SETTLED = BONUS_AT;

/** For each box, the rolls that score in it, grouped by their points. */
const OUTCOMES = BOXES.map((box) => {
  const rolls = range(KEEPS.length).slice(FIRST_ROLL);
  const different = [...new Set(rolls.map((roll) => score(KEEPS[roll], box)))].filter(Boolean);
  return different.map((points) => ({
    points,
    rolls: Int32Array.from(rolls.filter((roll) => score(KEEPS[roll], box) === points)),
  }));
});

/** For each set of filled upper boxes: the totals that can occur, and the slot of each. */
const LANES = range(2 ** UPPER).map((filled) => {
  let totals = [0];
  let room = 0;
  for (let face = 1; face <= UPPER; face++) {
    if (filled & (1 << (face - 1)))
      totals = [...new Set(totals.flatMap((total) => range(6).map((count) => total + count * face)))];
    else room += 5 * face;
  }
  const live = [
    SETTLED,
    ...totals.filter((total) => total < BONUS_AT && total + room >= BONUS_AT).sort((a, b) => a - b),
  ];
  return { totals: live, slot: Uint8Array.from(range(BONUS_AT + 1), (total) => Math.max(0, live.indexOf(total))) };
});

type FiveAlike = { roll: number; choices: [box: number, points: number][] };

export class Solver {
  readonly rules: RuleSet;
  /** Points still to come for each sheet. `toTable` exports it, and the constructor takes it back. */
  readonly #values: Float64Array | Float32Array;
  /** Where a set of filled boxes starts in `#values`; sheets that earn extra follow those that do not. */
  readonly #start = new Int32Array(ALL_FILLED + 1);
  readonly #solved = new Uint8Array(ALL_FILLED + 1);
  /** A row of lanes for each keep, and one to spare. */
  readonly #turn = new Float64Array((KEEPS.length + 1) * (SETTLED + 1));

  constructor(rules: RuleSet, table?: Float32Array) {
    this.rules = rules;
    let size = 0;
    for (let filled = 0; filled <= ALL_FILLED; filled++) {
      this.#start[filled] = size;
      size += LANES[filled % 2 ** UPPER].totals.length * this.#layers(filled);
    }
    const usable = table?.length === size;
    this.#values = usable ? table : new Float64Array(size);
    this.#solved.fill(1, usable ? 0 : ALL_FILLED);
  }

  /** Points still to come, the bonus included if it is not yet earned. Solves only what follows from this sheet. */
  expected(sheet: Sheet): number {
    return this.#value(...this.#locate(sheet));
  }

  /** What each whole roll is worth when it must be scored on this sheet; partial keeps are left to the caller. */
  finalRolls(sheet: Sheet): Float64Array {
    const [filled, upper, extra] = this.#locate(sheet);
    this.#scoreRolls(filled, [upper], extra, this.#fiveAlikes(filled));
    return this.#turn.slice(0, KEEPS.length);
  }

  toTable(): Float32Array {
    this.#solve(0);
    return Float32Array.from(this.#values);
  }

  #locate(sheet: Sheet): [filled: number, upper: number, extra: number] {
    const filled = BOXES.reduce((bits, box, index) => (sheet[box] === undefined ? bits : bits | (1 << index)), 0);
    this.#solve(filled);
    return [filled, Math.min(upperTotal(sheet), SETTLED), this.#layers(filled) > 1 && sheet.fiveOfAKind ? 1 : 0];
  }

  #layers(filled: number): number {
    return this.rules !== 'consulto' && filled & (1 << FIVE) ? 2 : 1;
  }

  #value(filled: number, upper: number, extra: number): number {
    const { totals, slot } = LANES[filled & 63];
    return this.#values[this.#start[filled] + extra * totals.length + slot[upper]];
  }

  /** The points of a box, any bonus that they win, and all that follows. */
  #after(filled: number, upper: number, extra: number, box: number, scored: number): number {
    const next = filled | (1 << box);
    if (box >= UPPER)
      return scored + this.#value(next, upper, box === FIVE && scored && this.rules !== 'consulto' ? 1 : extra);
    const total = upper + scored;
    return total < SETTLED
      ? scored + this.#value(next, total, extra)
      : scored + (upper < SETTLED ? BONUS : 0) + this.#value(next, SETTLED, extra);
  }

  /** The joker rules come from the rule book itself: for each five alike, its legal boxes and their points. */
  #fiveAlikes(filled: number): FiveAlike[] {
    if (this.#layers(filled) === 1) return [];
    const sheet: Sheet = Object.fromEntries(BOXES.filter((_, index) => filled & (1 << index)).map((box) => [box, 0]));
    return range(6).map((face) => {
      const dice = range(5).map(() => face + 1);
      return {
        roll: keepIndex(dice),
        choices: legalBoxes(sheet, dice, this.rules).map((box) => [
          BOXES.indexOf(box),
          points(sheet, dice, box, this.rules),
        ]),
      };
    });
  }

  /** Fills in the whole rolls, with one lane for each of `uppers`. */
  #scoreRolls(filled: number, uppers: number[], extra: number, fiveAlikes: FiveAlike[]): void {
    const turn = this.#turn;
    const lanes = uppers.length;
    const [floor, spare] = [0, KEEPS.length * lanes];
    const weigh = (box: number, scored: number): boolean => {
      let beatsFloor = false;
      for (let lane = 0; lane < lanes; lane++)
        if ((turn[spare + lane] = this.#after(filled, uppers[lane], extra, box, scored)) > turn[floor + lane])
          beatsFloor = true;
      return beatsFloor;
    };
    const open = range(BOXES.length).filter((box) => !(filled & (1 << box)));

    // Points never hurt, so every roll is worth at least the cheapest zero, and only scoring rolls need a visit.
    turn.fill(0, floor, lanes);
    for (const box of open) if (weigh(box, 0)) raise(turn, floor, spare, lanes);
    for (let done = lanes; done < spare; done *= 2) turn.copyWithin(done, floor, Math.min(done, spare - done));
    for (const box of open) {
      for (const { points, rolls } of OUTCOMES[box])
        if (weigh(box, points)) for (let at = 0; at < rolls.length; at++) raise(turn, rolls[at] * lanes, spare, lanes);
    }
    for (const { roll, choices } of fiveAlikes) {
      turn.fill(0, roll * lanes, (roll + 1) * lanes);
      for (const [box, scored] of choices) {
        weigh(box, scored);
        raise(turn, roll * lanes, spare, lanes);
      }
      for (let lane = 0; lane < lanes; lane++) turn[roll * lanes + lane] += extra * EXTRA;
    }
  }

  #solve(filled: number): void {
    if (this.#solved[filled]) return;
    for (let box = 0; box < BOXES.length; box++) if (!(filled & (1 << box))) this.#solve(filled | (1 << box));
    const turn = this.#turn;
    const fiveAlikes = this.#fiveAlikes(filled);
    const { totals } = LANES[filled & 63];
    for (let extra = 0; extra < this.#layers(filled); extra++) {
      this.#scoreRolls(filled, totals, extra, fiveAlikes);
      averageLanes(turn, totals.length);
      for (let reroll = 1; reroll < ROLLS_PER_TURN; reroll++) {
        chooseLanes(turn, totals.length);
        averageLanes(turn, totals.length);
      }
      this.#values.set(turn.subarray(0, totals.length), this.#start[filled] + extra * totals.length);
    }
    this.#solved[filled] = 1;
  }
}
