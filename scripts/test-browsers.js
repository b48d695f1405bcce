// The long browser tests. Those that mostly wait run beside the rest, and report when both are done.
import { exec } from 'node:child_process';
import { run } from './run.js';

const idle = new Promise((resolve) =>
  exec('playwright test --grep @idle --workers 3 --output test-results/idle', (error, stdout, stderr) =>
    resolve({ failed: !!error, output: stdout + stderr }),
  ),
);
const rest = run('playwright test --grep-invert "@quick|@idle" --output test-results/long', { lenient: true });
const { failed, output } = await idle;
console.log(output);
process.exitCode = failed || rest.status !== 0 ? 1 : 0;
