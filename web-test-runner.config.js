// Unit and component tests, in Chromium, beside a broker of their own. `scripts/test.js` runs this with tsx loaded.
import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';
import { QUIET_FLAGS, chromiumPath, isRoot } from './scripts/chromium.js';
import { LEFT_OUT } from './scripts/slim-peerjs.ts';
import { serve } from './test/e2e/server.js';

let broker;

const environment = {
  name: 'environment',
  serverStart: async () => void (broker = await serve()),
  serverStop: () => broker.stop(),
  resolveImport: ({ source }) => (Object.hasOwn(LEFT_OUT, source) ? `/left-out/${source}.js` : undefined),
  serve: ({ path }) =>
    path === '/broker.js'
      ? `export default '${broker.url}peerjs';`
      : LEFT_OUT[/^\/left-out\/(.*)\.js$/.exec(path)?.[1]],
};

export default {
  files: 'test/{games,fair,log,net,store,machines,workers,components}/*.test.js',
  nodeResolve: { browser: true, exportConditions: ['module', 'browser'] },
  plugins: [environment, esbuildPlugin({ ts: true, target: 'es2022' })],
  browsers: [
    chromeLauncher({
      launchOptions: { executablePath: chromiumPath(), args: [...QUIET_FLAGS, ...(isRoot ? ['--no-sandbox'] : [])] },
    }),
  ],
  concurrency: 1,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 120_000 } },
};
