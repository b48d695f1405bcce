// Takes out one safeguard at a time, and fails unless the referee then catches a cheater getting through.
import { spawnSync } from 'node:child_process';
import { bundleSimulation } from './bundle.js';
import { CARD_TRICKS } from '../../testing/card-tricks.ts';

const GAMES = 300;

/** Each with its file, the text to replace and its replacement, the tricks that it is there for, and perhaps a seed to start from. */
const SAFEGUARDS = {
  'a ruling needs a majority': ['log/rulings.ts', 'count > 1 && count * 2 > present.length', 'true', 'signAlone'],
  'a host needs a majority': ['log/rulings.ts', 'isMajority({ ...next, host: state.host }, voters)', 'true', 'usurp'],
  'a majority refuses a forced act': ['log/majority.ts', 'outvote(table, supporters, heard)', 'false', 'clearTheTable'],
  'moves that are taken back are noted': [
    'log/review.ts',
    'dropped.length ? reviewDrop(known, change, key) : known',
    'known',
    'hoardVotes,rewind',
    300,
  ],
  'a roll that is called off is noted': [
    'log/review.ts',
    'if (isDead) {',
    'if (isDead) notes = { ...notes, served: undefined };\nif (false) {',
    'thinkAgain',
    40,
  ],
  'a missing link needs a ruling': [
    'log/rolls.ts',
    "demand(roll!.excused.includes(device), 'witness');",
    '',
    'pickAResult',
    18,
  ],
  "a witness's signature is checked": ['log/branch.ts', 'if (link && sig) push', 'if (false) push', 'forgeRecord'],
  'a seal is checked before anyone is blamed': [
    'log/record-reader.ts',
    'isAuthors ? entry.by :',
    "'by' in entry ? entry.by :",
    'forgeRecord',
  ],
  'a host that holds requests back is replaced': [
    'table/overseeing.ts',
    'passedOver: [...passedOver, key]',
    'passedOver',
    'censor,cling',
  ],
  'a witness that keeps its link is dropped': [
    'table/roll.ts',
    'witnessPatience: DEVICE_PATIENCE',
    'witnessPatience: 1e9',
    'withholdLinks',
  ],
  "a deck's proofs are checked": ['log/branch.ts', 'if (claim && !known)', 'if (false)', 'falseStep,falseCard'],
  'a hand is passed on only with consent': [
    'log/rulings.ts',
    'agreed?.includes(by) === false',
    'agreed === null',
    'grabHand',
  ],
  'only the log ends a seat': [
    'table/session.ts',
    "if (!isFinal || why === 'version') return;",
    "this.close({ kind: 'dismissed', why });",
    'slander',
  ],
};

const only = new RegExp(process.argv[2] ?? '');
const whole = await bundleSimulation('with-safeguards');
for (const [name, [file, text, replacement, TRICKS, first = 0]] of Object.entries(SAFEGUARDS).filter(([name]) =>
  only.test(name),
)) {
  const kind = TRICKS.split(',')[0] in CARD_TRICKS ? 'cards' : 'cheaters';
  const play = (command, games, seed) =>
    spawnSync(process.execPath, [...command, kind, games, seed, '--bail'], {
      encoding: 'utf8',
      env: { ...process.env, TRICKS },
    });
  const { stderr } = play(await bundleSimulation('without-safeguard', [[file, text, replacement]]), GAMES, first);
  const [failure, seed] = /^Seed (\d+): .*/m.exec(stderr) ?? [];
  const isTheCause = failure && play(whole, 1, seed).status === 0;
  console.log(
    `Without "${name}": ${failure ?? `nothing fails in ${GAMES} games`}${failure && !isTheCause ? ', and with it too' : ''}`,
  );
  if (!isTheCause) process.exitCode = 1;
}
