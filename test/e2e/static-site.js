// `node static-site.js PORT` serves the built site, set up for a broker that is not there.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/run.js';
import { staticServer } from './server.js';

const folder = join(ROOT, 'dist/site');
const body = readFileSync(join(folder, 'index.html'), 'utf8').replace(
  '<dicelink-table',
  '$& broker="http://localhost:8001/" ice-servers="[]"',
);
await staticServer({ folder, pages: { '/index.html': { body } }, port: Number(process.argv[2]) });
console.log('Serving');
