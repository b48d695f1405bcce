// Runs a Node script that imports TypeScript, as the bundler would ship it: `node scripts/bundled.js FILE [ARGS]`.
import { spawnSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { build } from 'vite';
import { ROOT } from './run.js';

const [file, ...args] = process.argv.slice(2);
const outDir = join(ROOT, 'node_modules/.cache/dicelink', `bundled-${basename(file, '.js')}`);
await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  build: { ssr: file, outDir, target: 'node20', rolldownOptions: { output: { entryFileNames: 'main.mjs' } } },
});
// A simulation makes much short-lived garbage.
process.exitCode =
  spawnSync(process.execPath, ['--max-semi-space-size=64', join(outDir, 'main.mjs'), ...args], { stdio: 'inherit' })
    .status ?? 1;
