// The results of the games that were played in this browser, in localStorage.
import * as v from 'valibot';
import { load, prefer } from './preferences.ts';

const KEY = 'dicelink.results.v1';
const RESULTS_KEPT = 500;

const ResultSchema = v.looseObject({
  id: v.string(),
  game: v.string(),
  time: v.number(),
  /** `here` is a person who played on this device. */
  seats: v.array(v.object({ name: v.string(), score: v.number(), place: v.number(), here: v.boolean() })),
});
export type Result = v.InferOutput<typeof ResultSchema>;

/** Newest first. */
export function storedResults(): Result[] {
  try {
    return (JSON.parse(localStorage.getItem(KEY) ?? '') as unknown[]).filter((each) => v.is(ResultSchema, each));
  } catch {
    return [];
  }
}

/** The tally for each game is that of the device's owner, or else of whoever sat down on it first. Gives that seat, once. */
export function countResult(result: Result): number | undefined {
  const { id, game, seats } = result;
  const { results, counted, name } = load();
  const own = seats.find((seat) => seat.here && seat.name === name) ?? seats.find(({ here }) => here);
  if (counted.includes(id) || !own) return undefined;
  try {
    localStorage.setItem(KEY, JSON.stringify([result, ...storedResults()].slice(0, RESULTS_KEPT)));
  } catch {
    // The table says when storage fails.
  }
  const old = results[game] ?? { games: 0, wins: 0, best: 0, points: 0 };
  const tally = {
    games: old.games + 1,
    wins: old.wins + Number(seats.length > 1 && own.place === 1),
    best: Math.max(old.best, own.score),
    points: old.points + own.score,
  };
  prefer({ results: { ...results, [game]: tally }, counted: [...counted.slice(1 - RESULTS_KEPT), id] });
  return seats.indexOf(own);
}
