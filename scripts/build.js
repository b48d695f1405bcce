import { chmodSync, cpSync, rmSync } from 'node:fs';
import { build } from 'vite';
import { run } from './run.js';

function fail(message) {
  console.error(`Build failed: ${message}`);
  process.exit(1);
}

console.log('Building Dicelink…');
rmSync('dist', { recursive: true, force: true });

// lit-localize only warns of a missing translation.
const localize = run('lit-localize build', { stdio: 'pipe', lenient: true });
if (localize.status !== 0 || /is missing/.test(localize.stdout + localize.stderr)) {
  fail(
    `translations are missing or wrong. Run "npm run translations" and fill in translations/*.xlf.\n${localize.stdout}${localize.stderr}`,
  );
}

// The site comes after the scripts beside it, since its service worker lists them.
for (const mode of ['script', 'frame', 'index', 'site', 'node', 'testing']) await build({ mode, logLevel: 'warn' });
cpSync('dist/site/embed', 'dist/embed', { recursive: true });
cpSync('dist/site/.vite/manifest.json', 'dist/chunks.json');
rmSync('dist/site/.vite', { recursive: true });
chmodSync('dist/lib/cli.js', 0o755);
run('tsc -p tsconfig.types.json');

run('custom-elements-manifest analyze --globs components/elements.ts --outdir dist --quiet');
