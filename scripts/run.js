import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Runs a command in the project's folder, with its tools on the path. Exits if it fails, unless told to be `lenient`. */
export function run(command, { lenient, env, ...options } = {}) {
  const PATH = join(ROOT, 'node_modules', '.bin') + delimiter + process.env.PATH;
  const result = spawnSync(command, {
    cwd: ROOT,
    shell: true,
    stdio: 'inherit',
    encoding: 'utf8',
    env: { ...process.env, PATH, ...env },
    ...options,
  });
  if (result.status !== 0 && !lenient) process.exit(result.status ?? 1);
  return result;
}
