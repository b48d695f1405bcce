// `npm run simulate -- faults|cheaters|cards|evenings|hecklers|breeding|outages|forks|pauses300|pauses1000 GAMES [FIRST_SEED] [--bail]`. `TRICKS=a,b` limits the cheaters to those.
import { breedHeckler } from './breeding.js';
import { simulateFork, simulateOutages } from './forks.js';
import {
  simulate,
  simulateCards,
  simulateCheating,
  simulateEvening,
  simulateHeckler,
  simulatePauses,
} from './simulate.js';

const KINDS = {
  faults: simulate,
  cheaters: (seed) => simulateCheating(seed, undefined, process.env.TRICKS?.split(',')),
  cards: (seed) => simulateCards(seed, undefined, process.env.TRICKS?.split(',')),
  evenings: (seed) => simulateEvening(seed, undefined, process.env.TRICKS?.split(',')),
  hecklers: (seed) => simulateHeckler(seed),
  breeding: breedHeckler,
  outages: simulateOutages,
  forks: simulateFork,
  pauses300: (seed) => simulatePauses(seed, 300),
  pauses1000: (seed) => simulatePauses(seed, 1000),
};

const words = process.argv.slice(2).filter((word) => word !== '--bail');
const kind = Object.hasOwn(KINDS, words[0]) ? words.shift() : 'faults';
const [games = 10_000, first = 0] = words.map(Number);
const totals = {};
let failures = 0;
for (let seed = first; seed < first + games; seed++) {
  try {
    for (const [name, count] of Object.entries(await KINDS[kind](seed))) totals[name] = (totals[name] ?? 0) + count;
  } catch (error) {
    failures++;
    console.error(error.cause?.code === 'ERR_ASSERTION' ? error.message : error);
    if (process.argv.includes('--bail')) break;
  }
}
const means = Object.entries(totals).map(([name, total]) => `${name} ${(total / (games - failures)).toFixed(3)}`);
console.log(`${kind}: ${games} games from seed ${first}, ${failures} failed. A game's mean: ${means.join(', ')}`);
process.exitCode = failures ? 1 : 0;
