// For each game, in localStorage: finished games that the coach has yet to see, what the others cost, and their puzzles.
import * as v from 'valibot';
import type { Puzzle } from '../game/puzzle.ts';

const [UNSEEN_KEPT, COSTS_KEPT, PUZZLES_KEPT] = [10, 100, 30];

const fields = v.looseObject({});
const list = <Schema extends v.GenericSchema>(item: Schema) =>
  v.fallback(
    v.pipe(
      v.array(v.unknown()),
      v.transform((items) => items.filter((each) => v.is(item, each))),
    ),
    [],
  );

const PuzzleSchema = v.looseObject({
  context: fields,
  hands: v.array(v.array(v.number())),
  seat: v.number(),
  made: fields,
  choices: v.pipe(v.array(v.looseObject({ move: fields, cost: v.number() })), v.nonEmpty()),
});
const PracticeSchema = v.looseObject({
  unseen: list(v.looseObject({ time: v.number(), context: fields, seat: v.number(), rounds: v.number() })),
  costs: list(v.looseObject({ time: v.number(), cost: v.number() })),
  puzzles: list(v.looseObject({ id: v.string(), time: v.number(), puzzle: PuzzleSchema })),
});

/** A game is known by the `time` at which it ended. `rounds` is 0 where it has none. */
export interface PastGame {
  time: number;
  context: object;
  seat: number;
  rounds: number;
}

/** Each list has the oldest first. */
export interface Practice {
  unseen: PastGame[];
  costs: { time: number; cost: number }[];
  puzzles: { id: string; time: number; puzzle: Puzzle; solved?: boolean }[];
}

const keyOf = (game: string): string => `dicelink.practice.v1.${game}`;

export function storedPractice(game: string): Practice {
  try {
    return v.parse(PracticeSchema, JSON.parse(localStorage.getItem(keyOf(game)) ?? '')) as unknown as Practice;
  } catch {
    return { unseen: [], costs: [], puzzles: [] };
  }
}

/** False if storage refuses it. */
function change(game: string, changed: (old: Practice) => Partial<Practice>): boolean {
  const old = storedPractice(game);
  try {
    localStorage.setItem(keyOf(game), JSON.stringify({ ...old, ...changed(old) }));
    return true;
  } catch {
    return false;
  }
}

export const keepGame = (game: string, past: PastGame): boolean =>
  change(game, ({ unseen }) => ({ unseen: [...unseen, past].slice(-UNSEEN_KEPT) }));

const byTime = <T extends { time: number }>(items: T[]): T[] => items.sort((a, b) => a.time - b.time);

/** Another tab may have seen that game in the meantime. */
export const keepFindings = (game: string, time: number, cost: number, found: Puzzle[]): boolean =>
  change(game, ({ unseen, costs, puzzles }) =>
    unseen.some((past) => past.time === time)
      ? {
          unseen: unseen.filter((past) => past.time !== time),
          costs: byTime([...costs, { time, cost }]).slice(-COSTS_KEPT),
          puzzles: byTime([
            ...puzzles,
            ...found.map((puzzle, index) => ({ id: `${time} ${index}`, time, puzzle })),
          ]).slice(-PUZZLES_KEPT),
        }
      : {},
  );

export const markSolved = (game: string, id: string): boolean =>
  change(game, ({ puzzles }) => ({
    puzzles: puzzles.map((each) => (each.id === id ? { ...each, solved: true } : each)),
  }));
