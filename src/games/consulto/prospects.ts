// The end of a sheet, played for what its final total is worth rather than for points: the chance of reaching a
// target, or of winning. Exact, by backward induction over every total, so it suits only the last few boxes.
import { advise, type Advice, type Position, type Valuer } from './advice.ts';
import { KEEPS, averageKeeps, chooseKeeps, keepIndex } from './keeps.ts';
import { ROLLS_PER_TURN, fill, total, type RuleSet } from './sheet.ts';
import { stageOf, type Stage } from './stage.ts';

/** Chances that differ by less are equal but for rounding. */
const EQUAL = 1e-12;

export type Chance = Advice & { chance: number };

export class Prospects {
  readonly #rules: RuleSet;
  readonly #worth: (total: number) => number;
  /** By stage and total. */
  readonly #values = new Map<Stage, Map<number, number>>();
  /** One for each turn that is being worked out. */
  readonly #turns: Float64Array[] = [];

  /** `worth` gives a final total's value, from 0 to 1, and never falls as the total rises. */
  constructor(rules: RuleSet, worth: (total: number) => number) {
    [this.#rules, this.#worth] = [rules, worth];
  }

  /** Best first. Where the chances are equal, the points decide. */
  rank(valuer: Valuer, position: Position): Chance[] {
    const { sheet, dice, rollsLeft } = position;
    const keeps = rollsLeft ? this.#keeps(stageOf(this.#rules, sheet), total(sheet), rollsLeft, 0) : [];
    const chanceOf = (choice: Advice): number => {
      if ('keep' in choice) return keeps[keepIndex(choice.keep)];
      const next = fill(sheet, dice, choice.box, this.#rules);
      return this.#value(stageOf(this.#rules, next), total(next), 1);
    };
    const rounded = ({ chance }: Chance): number => Math.round(chance / EQUAL);
    return advise(valuer, position)
      .map((choice) => ({ ...choice, chance: Math.min(1, chanceOf(choice)) }))
      .sort((a, b) => rounded(b) - rounded(a));
  }

  /** Before a turn's first roll. */
  #value(stage: Stage, points: number, depth: number): number {
    const least = this.#worth(points);
    if (least === this.#worth(points + stage.most)) return least;
    const values = this.#values.get(stage) ?? new Map<number, number>();
    if (!values.has(points))
      this.#values.set(stage, values.set(points, this.#keeps(stage, points, ROLLS_PER_TURN, depth)[0]));
    return values.get(points)!;
  }

  /** The value of each keep, with so many rolls to come. */
  #keeps({ exits }: Stage, points: number, rolls: number, depth: number): Float64Array {
    const values = (this.#turns[depth] ??= new Float64Array(KEEPS.length)).fill(0);
    for (const exit of exits) {
      const value = this.#value(exit.next, points + exit.gain, depth + 1);
      for (const roll of exit.rolls) if (value > values[roll]) values[roll] = value;
    }
    averageKeeps(values);
    for (let roll = 1; roll < rolls; roll++) {
      chooseKeeps(values);
      averageKeeps(values);
    }
    return values;
  }
}

/** Every choice, by the chance of at least `need` more points. */
export function chances(valuer: Valuer, position: Position, need: number): Chance[] {
  const target = total(position.sheet) + need;
  return new Prospects(valuer.rules, (final) => Number(final >= target)).rank(valuer, position);
}
