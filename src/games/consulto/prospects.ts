// The end of a sheet, played for what its final total is worth rather than for points: the chance of reaching a
// target, or of winning. Exact, by backward induction over every total, so it suits only the last few boxes.
import { advise, type Advice, type Position, type Valuer } from './advice.ts';
import { BOXES, FIXED_POINTS, isFiveAlike, score, type Box } from './box.ts';
import { FIRST_ROLL, KEEPS, averageKeeps, chooseKeeps, keepIndex } from './keeps.ts';
import { BONUS_AT, fill, legalBoxes, openBoxes, total, upperCeiling, upperTotal } from './sheet.ts';
import type { RuleSet, Sheet } from './sheet.ts';

/** Chances that differ by less are equal but for rounding. */
const EQUAL = 1e-12;

export type Chance = Advice & { chance: number };

const ROLLS = KEEPS.slice(FIRST_ROLL);
const FIVE_ALIKES = ROLLS.filter(isFiveAlike);

/** For each box, the other rolls, grouped by what they score there. Five alike may be a joker, so it goes by the rule book. */
const GROUPS = Object.fromEntries(
  BOXES.map((box) => {
    const groups = new Map<number, number[]>();
    for (const dice of ROLLS.filter((roll) => !isFiveAlike(roll)))
      groups.set(score(dice, box), [...(groups.get(score(dice, box)) ?? []), keepIndex(dice)]);
    return [box, [...groups]];
  }),
) as Record<Box, [points: number, rolls: number[]][]>;

/** All of a sheet that bears on its final total. */
function keyOf(sheet: Sheet): number {
  const filled = BOXES.reduce((bits, box) => bits * 2 + Number(sheet[box] !== undefined), 0);
  const upper = upperCeiling(sheet) < BONUS_AT ? BONUS_AT : Math.min(BONUS_AT, upperTotal(sheet));
  return ((total(sheet) * 64 + upper) * 2 + Number(sheet.fiveOfAKind === FIXED_POINTS.fiveOfAKind)) * 8192 + filled;
}

export class Prospects {
  readonly #rules: RuleSet;
  readonly #worth: (total: number) => number;
  readonly #values = new Map<number, number>();

  /** `worth` gives a final total's value, from 0 to 1, and never falls as the total rises. */
  constructor(rules: RuleSet, worth: (total: number) => number) {
    [this.#rules, this.#worth] = [rules, worth];
  }

  /** Before a turn's first roll. */
  value(sheet: Sheet): number {
    const now = this.#worth(total(sheet));
    if (now === 1 || !openBoxes(sheet).length) return now;
    const key = keyOf(sheet);
    if (!this.#values.has(key)) this.#values.set(key, this.#keeps(sheet, 3)[0]);
    return this.#values.get(key)!;
  }

  /** Best first. Where the chances are equal, the points decide. */
  rank(valuer: Valuer, position: Position): Chance[] {
    const { sheet, dice, rollsLeft } = position;
    const keeps = rollsLeft ? this.#keeps(sheet, rollsLeft) : [];
    const chanceOf = (choice: Advice): number =>
      'box' in choice ? this.value(fill(sheet, dice, choice.box, this.#rules)) : keeps[keepIndex(choice.keep)];
    const rounded = ({ chance }: Chance): number => Math.round(chance / EQUAL);
    return advise(valuer, position)
      .map((choice) => ({ ...choice, chance: Math.min(1, chanceOf(choice)) }))
      .sort((a, b) => rounded(b) - rounded(a));
  }

  /** The value of each keep, with so many rolls to come. */
  #keeps(sheet: Sheet, rolls: number): Float64Array {
    const values = new Float64Array(KEEPS.length);
    for (const box of openBoxes(sheet)) {
      for (const [points, group] of GROUPS[box]) {
        const value = this.value({ ...sheet, [box]: points });
        for (const roll of group) if (value > values[roll]) values[roll] = value;
      }
    }
    for (const dice of FIVE_ALIKES) {
      const sheets = legalBoxes(sheet, dice, this.#rules).map((box) => fill(sheet, dice, box, this.#rules));
      values[keepIndex(dice)] = Math.max(...sheets.map((next) => this.value(next)));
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
