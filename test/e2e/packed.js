// The package, as someone else installs and uses it.
import { execFileSync, execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/run.js';

export const LOOPBACK = ['--host', '127.0.0.1', '--port', '0'];

export const sh = (command, cwd) =>
  execSync(command, {
    cwd,
    env: { ...process.env, FORCE_COLOR: '0' },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  });

export const tool = (name, cwd, ...words) =>
  execFileSync(join(ROOT, 'node_modules/.bin', name), words, { cwd, encoding: 'utf8' });

export const snippets = (file, language) =>
  [...readFileSync(join(ROOT, file), 'utf8').matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(
    ([, code]) => code,
  );

/** What a snippet prints: a line that ends in a comment says so. */
export const promised = (code) => [...code.matchAll(/^console\.log.*; \/\/ (.*)$/gm)].map(([, output]) => output);

export const pack = (folder) => join(folder, sh(`npm pack --silent --pack-destination "${folder}"`, ROOT).trim());

export const INSTALL = 'npm install --no-audit --no-fund --prefer-offline';
