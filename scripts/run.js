import { exec, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const inProject = (env) => ({
  cwd: ROOT,
  env: { ...process.env, PATH: join(ROOT, 'node_modules', '.bin') + delimiter + process.env.PATH, ...env },
});

/** Runs a command in the project's folder, with its tools on the path. Exits if it fails, unless told to be `lenient`. */
export function run(command, { lenient, env, ...options } = {}) {
  const result = spawnSync(command, { ...inProject(env), shell: true, stdio: 'inherit', encoding: 'utf8', ...options });
  if (result.status !== 0 && !lenient) process.exit(result.status ?? 1);
  return result;
}

/** Runs commands at once, and says whether all passed. The first prints as it goes, and the others after it. */
export async function runSideBySide([first, ...others], env) {
  const pending = others.map(
    (command) =>
      new Promise((resolve) =>
        exec(command, { ...inProject(env), maxBuffer: Infinity }, (error, stdout, stderr) =>
          resolve({ error, output: stdout + stderr }),
        ),
      ),
  );
  const [status] = await once(spawn(first, { ...inProject(env), shell: true, stdio: 'inherit' }), 'close');
  const results = await Promise.all(pending);
  for (const { output } of results) console.log(output);
  return status === 0 && !results.some(({ error }) => error);
}
