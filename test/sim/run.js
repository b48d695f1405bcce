// `npm run simulate -- GAMES [FIRST_SEED]`
import { simulate } from './simulate.js';

const [games = 10_000, first = 0] = process.argv.slice(2).map(Number);
let failures = 0;
let hostChanges = 0;
for (let seed = first; seed < first + games; seed++) {
  try {
    hostChanges += (await simulate(seed)).hostChanges;
  } catch (error) {
    failures++;
    console.error(error.message);
  }
}
console.log(`${games} games from seed ${first}: ${failures} failed, ${hostChanges} with an election`);
process.exitCode = failures ? 1 : 0;
