// Programs in a real window, on a screen in memory.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Starts a program that lasts until the test ends, and its children with it. */
export function start(afterwards, command, words, options) {
  const child = spawn(command, words, { stdio: 'ignore', detached: true, ...options });
  const exited = once(child, 'exit');
  afterwards(() => (child.exitCode === null && process.kill(-child.pid, 'SIGTERM'), exited));
  return child;
}

/** Gives the environment in which a program finds the screen. */
export async function virtualScreen(afterwards) {
  const words = '-displayfd 1 -nolisten tcp -screen 0 1280x900x24'.split(' ');
  const { stdout } = start(afterwards, 'Xvfb', words, { stdio: ['ignore', 'pipe', 'ignore'] });
  return { ...process.env, DISPLAY: `:${`${(await once(stdout, 'data'))[0]}`.trim()}` };
}
