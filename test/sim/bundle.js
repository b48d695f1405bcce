// The simulation as one bundle, which runs it about twice as fast as the sources do.
import { join } from 'node:path';
import { build } from 'vite';
import { ROOT } from '../../scripts/run.js';

/** `changes` are `[file, text, replacement]`. Gives the arguments with which Node runs it. */
export async function bundleSimulation(name, changes = []) {
  const outDir = join(ROOT, 'node_modules/.cache/dicelink', name);
  const change = (code, [file, text, replacement]) => {
    if (!code.includes(text)) throw new Error(`${file} no longer holds: ${text}`);
    return code.replace(text, replacement);
  };
  const plugin = {
    name: 'changes',
    enforce: 'pre',
    transform: (code, id) => changes.filter(([file]) => id.endsWith(file)).reduce(change, code),
  };
  await build({
    root: ROOT,
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [plugin],
    resolve: { alias: [{ find: /^.*\/digest\.ts$/, replacement: join(ROOT, 'testing/native-digest.ts') }] },
    build: {
      ssr: 'test/sim/run.js',
      outDir,
      target: 'node20',
      rolldownOptions: { output: { entryFileNames: 'main.mjs' } },
    },
  });
  // A simulation makes much short-lived garbage.
  return ['--max-semi-space-size=64', join(outDir, 'main.mjs')];
}
