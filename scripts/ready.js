// Installs and builds whatever is missing or out of date. It uses nothing but Node, so it runs on a fresh clone.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import './node-version.cjs';
import { ROOT, run } from './run.js';

const SOURCES = [
  'src',
  'machines',
  'workers',
  'components',
  'cli',
  'testing',
  'site',
  'scripts',
  'translations',
  'vite.config.ts',
  'package.json',
];

function changed(name) {
  const path = join(ROOT, name);
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  return Math.max(
    stats.mtimeMs,
    ...(stats.isDirectory() ? readdirSync(path).map((child) => changed(join(name, child))) : []),
  );
}

const isInstalling = process.env.npm_lifecycle_event === 'prepare';
if (
  !existsSync(join(ROOT, 'node_modules', 'vite')) ||
  (!isInstalling && changed('package-lock.json') > changed('node_modules/.package-lock.json'))
) {
  run('npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error', { stdio: ['ignore', 2, 2] });
}
// The manifest is the last file that a build writes. The build's output goes to stderr, since `npm pack` owns stdout.
if (process.argv.includes('--rebuild') || Math.max(...SOURCES.map(changed)) > changed('dist/custom-elements.json'))
  run('node scripts/build.js', { stdio: ['ignore', 2, 2] });
