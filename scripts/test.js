// `npm test [-- unit|node|e2e]` runs the quick tests, or one kind of them. `npm run test:long` runs the rest.
import { readdirSync } from 'node:fs';
import { chromiumPath } from './chromium.js';
import { ROOT, run } from './run.js';

const testsIn = (folder) =>
  readdirSync(`${ROOT}/${folder}`)
    .filter((name) => name.endsWith('.test.js'))
    .map((name) => `${folder}/${name}`);

const QUICK = {
  unit: 'node --import tsx node_modules/@web/test-runner/dist/bin.js',
  node: `node --import tsx --test --test-reporter=spec ${['test/cli', 'test/sim', 'test/scripts'].flatMap(testsIn).join(' ')}`,
  e2e: 'playwright test --grep @quick',
};
const LONG = {
  unit: 'node --import tsx node_modules/@web/test-runner/dist/bin.js --files "test/{games,log,machines}/*.long.js"',
  node: [
    'node --import tsx --test --test-concurrency=2 --test-reporter=spec test/sim/*.long.js',
    'node scripts/simulate.js faults 20',
    'node scripts/simulate.js cheaters 200',
    'node scripts/simulate.js cards 60',
    'node --import tsx test/sim/safeguards.js',
  ].join(' && '),
  e2e: 'node scripts/test-browsers.js',
};

const KINDS = process.argv.includes('--long') ? LONG : QUICK;
const named = process.argv.slice(2).filter((word) => word !== '--long');
const wanted = named.length ? named : Object.keys(KINDS);
const unknown = wanted.find((kind) => !Object.hasOwn(KINDS, kind));
if (unknown) {
  console.error(`There are no "${unknown}" tests. Choose from: ${Object.keys(KINDS).join(', ')}.`);
  process.exit(2);
}
const env = { CHROME_PATH: chromiumPath() };
const failed = wanted.filter((kind) => run(KINDS[kind], { env, lenient: true }).status !== 0);
if (failed.length) console.error(`Failed: ${failed.join(', ')}.`);
process.exitCode = failed.length ? 1 : 0;
