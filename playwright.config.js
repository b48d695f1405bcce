// Several browsers at once. `npm test` runs the tests tagged @quick, and `npm run test:long` the rest.
// Those tagged @idle mostly wait, for a timer or an install, so the long run has them go on beside the others.
import { LAUNCH } from './test/e2e/browser.js';

export default {
  testDir: 'test/e2e',
  reporter: 'list',
  // The pages of one table already fill two cores, and a starved page looks like a sleeping phone.
  workers: 1,
  timeout: 420_000,
  expect: { timeout: 20_000 },
  retries: process.env.CI ? 1 : 0,
  forbidOnly: !!process.env.CI,
  use: { launchOptions: LAUNCH, actionTimeout: 30_000 },
};
