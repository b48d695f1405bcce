// Breeds a heckler for one table: it changes one habit at a time, and keeps each change that holds the game up longer.
import { range } from '../../src/util/lists.ts';
import { oneOf, seeded } from '../../src/util/random.ts';
import { simulateHeckler } from './simulate.js';

const GENERATIONS = 50;
const MOST_HABITS = 6;

export async function breedHeckler(seed) {
  const random = seeded(seed);
  const aim = oneOf(['standstill', 'unnamed', 'misnamed'], random);
  const harm = (counts) => counts[aim] + counts.standstill / 4;
  let best = { habits: range(4).map(random) };
  for (let left = GENERATIONS; left > 0; left--) {
    const habits = [...best.habits];
    habits.splice(random() * habits.length, Number(habits.length === MOST_HABITS || random() < 0.3), random());
    const counts = await simulateHeckler(seed, habits).catch((error) => {
      error.message += `\nTo play it again: simulateHeckler(${seed}, [${habits}])`;
      throw error;
    });
    if (!best.counts || harm(counts) > harm(best.counts)) best = { habits, counts };
  }
  return best.counts;
}
