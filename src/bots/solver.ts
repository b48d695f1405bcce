// The exact value of every Consulto sheet under perfect play, by backward induction.
// A sheet matters only by its open boxes, its way to the bonus, and whether further five alikes earn extra.
import { BOXES, UPPER_BOXES, score } from '../rules/box.ts';
import { range } from '../rules/lists.ts';
import { BONUS, BONUS_AT, EXTRA, legalBoxes, points, upperTotal, type RuleSet, type Sheet } from '../rules/sheet.ts';
import { FIRST_ROLL, KEEPS, averageKeeps, chooseKeeps, keepIndex } from './keeps.ts';

const UPPER = UPPER_BOXES.length;
const ALL_FILLED = 2 ** BOXES.length - 1;
const FIVE = BOXES.indexOf('fiveOfAKind');
/** Stands for every upper total at which the bonus is won or out of reach. */
const SETTLED = BONUS_AT;

/** For each box, the rolls that score in it, grouped by their points. */
const OUTCOMES = BOXES.map((box) => {
  const rolls = range(KEEPS.length).slice(FIRST_ROLL);
  const different = [...new Set(rolls.map((roll) => score(KEEPS[roll], box)))].filter(Boolean);
  return different.map((points) => ({ points, rolls: Int32Array.from(rolls.filter((roll) => score(KEEPS[roll], box) === points)) }));
});

/** For each set of filled upper boxes: the totals that can occur, and the slot of each. */
const LANES = range(2 ** UPPER).map((filled) => {
  let totals = [0];
  let room = 0;
  for (let face = 1; face <= UPPER; face++) {
    if (filled & (1 << (face - 1))) totals = [...new Set(totals.flatMap((total) => range(6).map((count) => total + count * face)))];
    else room += 5 * face;
  }
  const live = [SETTLED, ...totals.filter((total) => total < BONUS_AT && total + room >= BONUS_AT).sort((a, b) => a - b)];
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
  readonly #turn = new Float64Array(KEEPS.length);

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
    this.#scoreRolls(filled, upper, extra, this.#fiveAlikes(filled));
    return this.#turn.slice();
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
    if (box >= UPPER) return scored + this.#value(next, upper, box === FIVE && scored && this.rules !== 'consulto' ? 1 : extra);
    const total = upper + scored;
    return total < SETTLED ? scored + this.#value(next, total, extra) : scored + (upper < SETTLED ? BONUS : 0) + this.#value(next, SETTLED, extra);
  }

  /** The joker rules come from the rule book itself: for each five alike, its legal boxes and their points. */
  #fiveAlikes(filled: number): FiveAlike[] {
    if (this.#layers(filled) === 1) return [];
    const sheet: Sheet = Object.fromEntries(BOXES.filter((_, index) => filled & (1 << index)).map((box) => [box, 0]));
    return range(6).map((face) => {
      const dice = range(5).map(() => face + 1);
      return { roll: keepIndex(dice), choices: legalBoxes(sheet, dice, this.rules).map((box) => [BOXES.indexOf(box), points(sheet, dice, box, this.rules)]) };
    });
  }

  #scoreRolls(filled: number, upper: number, extra: number, fiveAlikes: FiveAlike[]): void {
    // Points never hurt, so every roll is worth at least the cheapest zero, and only scoring rolls need a visit.
    let floor = 0;
    for (let box = 0; box < BOXES.length; box++) if (!(filled & (1 << box))) floor = Math.max(floor, this.#after(filled, upper, extra, box, 0));
    const turn = this.#turn.fill(floor, FIRST_ROLL);
    for (let box = 0; box < BOXES.length; box++) {
      if (filled & (1 << box)) continue;
      for (const { points, rolls } of OUTCOMES[box]) {
        const value = this.#after(filled, upper, extra, box, points);
        if (value <= floor) continue;
        for (let at = 0; at < rolls.length; at++) {
          const old = turn[rolls[at]];
          turn[rolls[at]] = (old + value + Math.abs(old - value)) * 0.5;
        }
      }
    }
    for (const { roll, choices } of fiveAlikes) {
      let best = 0;
      for (const [box, scored] of choices) best = Math.max(best, this.#after(filled, upper, extra, box, scored));
      turn[roll] = best + extra * EXTRA;
    }
  }

  #solve(filled: number): void {
    if (this.#solved[filled]) return;
    for (let box = 0; box < BOXES.length; box++) if (!(filled & (1 << box))) this.#solve(filled | (1 << box));
    const turn = this.#turn;
    const fiveAlikes = this.#fiveAlikes(filled);
    let at = this.#start[filled];
    for (let extra = 0; extra < this.#layers(filled); extra++) {
      for (const upper of LANES[filled & 63].totals) {
        this.#scoreRolls(filled, upper, extra, fiveAlikes);
        averageKeeps(turn);
        chooseKeeps(turn);
        averageKeeps(turn);
        chooseKeeps(turn);
        averageKeeps(turn);
        this.#values[at++] = turn[0];
      }
    }
    this.#solved[filled] = 1;
  }
}
