// `npm run simulate`: bundles test/sim/run.js and runs it.
import { spawnSync } from 'node:child_process';
import { bundleSimulation } from '../test/sim/bundle.js';

const command = await bundleSimulation('simulation');
process.exitCode =
  spawnSync(process.execPath, [...command, ...process.argv.slice(2)], { stdio: 'inherit' }).status ?? 1;
