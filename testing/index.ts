// `dicelink/testing`: plays a game on the real table, with faults and with cheaters.
import { checkDefinition } from '../src/game/check.ts';
import type { AnyDefinition } from '../src/game/definition.ts';
import { checkInteger, checkObject } from '../src/util/arguments.ts';
import { range } from '../src/util/lists.ts';
import { CARD_TRICKS } from './card-tricks.ts';
import { EVENING_TRICKS } from './evening-tricks.ts';
import { OutsideTable } from './outside-table.ts';
import { devicesFor, messageOf, withCheaters, withFaults } from './scenarios.ts';
import { TRICKS } from './tricks.ts';

export interface SimulationOptions {
  /** How many games to play; by default 20. */
  games?: number;
  /** The first game's seed; by default 1. */
  seed?: number;
}

export interface SimulationFailure {
  /** Plays this game again, with `games: 1`. */
  seed: number;
  /** What went wrong. */
  message: string;
}

export interface SimulationResult {
  /** How many games were played. */
  games: number;
  /** One for each game that failed. */
  failures: SimulationFailure[];
}

function tricksFor({ deck, secretDice, mayUndo }: AnyDefinition): string[] {
  const often = (tricks: object): string[] => range(3).flatMap(() => Object.keys(tricks));
  return [
    ...Object.keys(TRICKS),
    ...(deck || secretDice ? often(CARD_TRICKS) : []),
    ...(mayUndo ? often(EVENING_TRICKS) : []),
  ];
}

/** Why this seed's game fails, if it does. */
async function failureOf(definition: AnyDefinition, seed: number): Promise<string | undefined> {
  const [least, most] = definition.seats;
  const count = Math.min(most, devicesFor(seed));
  const table = new OutsideTable(definition, seed, count);
  table.regrets = definition.mayUndo ? 0.2 : 0;
  // Bots take the other seats, now and then up to the last.
  const seats = Math.max(least, count + Math.floor(table.random() ** 3 * (most - count + 1)));
  const start = (): Promise<void> => table.start(definition.id, {}, seats, 9000);
  const isHonest = seed % 3 === 1 || count < 2;
  try {
    await (isHonest ? withFaults(table, seed, start) : withCheaters(table, seed, tricksFor(definition), start));
    return table.fault;
  } catch (error) {
    return table.fault ?? messageOf(error).replace(/^Seed \d+: /, '');
  }
}

/** Plays one game for each seed from `seed` on, and prints each failure. A seed always gives the same game. */
export async function simulate(definition: AnyDefinition, options: SimulationOptions = {}): Promise<SimulationResult> {
  checkDefinition(definition);
  checkObject('options', options);
  const { games = 20, seed: first = 1 } = options;
  checkInteger('games', games, 1, 1_000_000);
  checkInteger('seed', first, 0, 2 ** 30);
  const failures: SimulationFailure[] = [];
  for (let seed = first; seed < first + games; seed++) {
    const message = await failureOf(definition, seed);
    if (message === undefined) continue;
    failures.push({ seed, message });
    console.error(`${definition.title} fails with seed ${seed}: ${message}`);
    // Every further game would take just as long to say the same.
    if (message.startsWith('it never ends')) return { games: seed - first + 1, failures };
  }
  return { games, failures };
}
