// `npm test [-- unit|node|e2e]` runs the quick tests, or one kind of them. `npm run test:long` runs the rest.
import { readdirSync } from 'node:fs';
import { chromiumPath } from './chromium.js';
import { ROOT, runSideBySide } from './run.js';

const testsIn = (folder) =>
  readdirSync(`${ROOT}/${folder}`)
    .filter((name) => name.endsWith('.test.js'))
    .map((name) => `${folder}/${name}`);

const QUICK = {
  unit: 'node --import tsx node_modules/@web/test-runner/dist/bin.js',
  node: `node --import tsx --test --test-reporter=spec ${['test/cli', 'test/sim', 'test/scripts'].flatMap(testsIn).join(' ')}`,
  e2e: 'playwright test --grep @quick',
};
// The commands in a list run side by side.
const LONG = {
  unit: 'node --import tsx node_modules/@web/test-runner/dist/bin.js --files "test/{games,log,machines}/*.long.js"',
  node: [
    'node --import tsx --test --test-concurrency=2 --test-reporter=spec test/sim/*.long.js',
    ['faults 20', 'cheaters 200', 'cards 60', 'evenings 30', 'hecklers 60', 'outages 24', 'forks 60']
      .map((games) => `node scripts/simulate.js ${games}`)
      .join(' && '),
    'node --import tsx test/sim/safeguards.js',
  ],
  e2e: [
    'playwright test --grep-invert "@quick|@idle" --output test-results/long',
    'playwright test --grep @idle --workers 3 --output test-results/idle',
  ],
};

const isLong = process.argv.includes('--long');
const KINDS = isLong ? LONG : QUICK;
// Neither of the first two quick kinds fills both cores, so they share a turn.
const TURNS = isLong ? [['unit'], ['node'], ['e2e']] : [['unit', 'node'], ['e2e']];
const named = process.argv.slice(2).filter((word) => word !== '--long');
const wanted = named.length ? named : Object.keys(KINDS);
const unknown = wanted.find((kind) => !Object.hasOwn(KINDS, kind));
if (unknown) {
  console.error(`There are no "${unknown}" tests. Choose from: ${Object.keys(KINDS).join(', ')}.`);
  process.exit(2);
}
const env = { CHROME_PATH: chromiumPath() };
const failed = [];
for (const turn of TURNS) {
  const kinds = turn.filter((kind) => wanted.includes(kind));
  const commands = kinds.flatMap((kind) => KINDS[kind]);
  if (commands.length && !(await runSideBySide(commands, env))) failed.push(kinds.join(' or '));
}
if (failed.length) console.error(`Failed: ${failed.join(', ')}.`);
process.exitCode = failed.length ? 1 : 0;
