// Takes out one safeguard at a time, and fails unless the referee then catches a cheater getting through.
import { spawnSync } from 'node:child_process';
import { bundleSimulation } from './bundle.js';

const GAMES = 400;

/** Each with its file, the text to replace and its replacement, and the seed at which the search starts. */
const SAFEGUARDS = {
  'a ruling needs a majority': ['log/rulings.ts', 'count > 1 && count * 2 > present.length', 'true', 0],
  'a host needs a majority': ['log/rulings.ts', 'isMajority({ ...next, host: state.host }, voters)', 'true', 0],
  'a majority refuses a forced act': ['log/disputes.ts', 'allies.length > 0 &&', 'false &&', 0],
  'moves that are taken back are noted': [
    'log/own-notes.ts',
    'dropped.length ? reviewDrop(known, change) : known',
    'known',
    0,
  ],
  'a roll that is called off is noted': [
    'log/own-notes.ts',
    'if (isDead) {',
    'if (isDead) notes = { ...notes, served: undefined };\nif (false) {',
    0,
  ],
  'a missing link needs a ruling': ['log/rolls.ts', "demand(roll!.excused.includes(device), 'witness');", '', 0],
  "a witness's signature is checked": ['log/branch.ts', 'if (link && sig) push', 'if (false) push', 0],
  'a seal is checked before anyone is blamed': [
    'log/record-reader.ts',
    'isAuthors ? entry.by :',
    "'by' in entry ? entry.by :",
    0,
  ],
  'a host that holds requests back is replaced': [
    'table/overseeing.ts',
    'passedOver: [...passedOver, key]',
    'passedOver',
    0,
  ],
  'a witness that keeps its link is dropped': [
    'table/roll.ts',
    'witnessPatience: DEVICE_PATIENCE',
    'witnessPatience: 1e9',
    0,
  ],
  'only the log ends a seat': ['table/session.ts', "isFinal && why !== 'version'", 'true', 0],
};

const only = new RegExp(process.argv[2] ?? '');
for (const [name, [file, text, replacement, seed]] of Object.entries(SAFEGUARDS).filter(([name]) => only.test(name))) {
  const command = await bundleSimulation('safeguard', [[file, text, replacement]]);
  const { stderr } = spawnSync(process.execPath, [...command, 'cheaters', GAMES, seed, '--bail'], { encoding: 'utf8' });
  const [failure] = /^Seed \d+: .*/m.exec(stderr) ?? [];
  console.log(`Without "${name}": ${failure ?? `nothing fails in ${GAMES} games`}`);
  if (!failure) process.exitCode = 1;
}
