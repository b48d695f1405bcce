// `npm run bench [-- NAME…]` runs every benchmark, or the named ones, and prints one table.
import { cpus, totalmem } from 'node:os';
import { bots } from './bots.js';
import { broker } from './broker.js';
import { coach } from './coach.js';
import { deal } from './deals.js';
import { duel } from './duel.js';
import { errors } from './errors.js';
import { flood } from './flood.js';
import { loading } from './loading.js';
import { match } from './match.js';
import { game, latency } from './moves.js';
import { pairing } from './pairing.js';
import { records } from './records.js';
import { recovery } from './recovery.js';
import { HEADER, line } from './report.js';
import { openStage } from './stage.js';
import { heap } from './heap.js';
import { tasks } from './tasks.js';

const BENCHMARKS = {
  latency,
  game,
  tasks,
  loading,
  pairing,
  records,
  heap,
  deal,
  recovery,
  flood,
  errors,
  broker,
  coach,
  bots,
  duel,
  match,
};

const wanted =
  process.argv.length > 2
    ? process.argv.slice(2).map((word) => word.split('='))
    : Object.keys(BENCHMARKS).map((name) => [name]);
const unknown = wanted.find(([name]) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown[0]}". Choose from: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

const stage = await openStage();
console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Chromium ${stage.version}, Node ${process.version}\n\n${HEADER}`,
);
try {
  for (const [name, only] of wanted) for await (const row of BENCHMARKS[name](stage, only)) console.log(line(row));
} finally {
  await stage.close();
}
