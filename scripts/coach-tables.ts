// Solves each rule set during the build, since a phone fetches the values sooner than it could work them out.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { Solver } from '../src/games/consulto/solver.ts';
import { RULE_SETS, type RuleSet } from '../src/games/consulto/sheet.ts';

const ID = 'virtual:coach-tables';
const CACHE = 'node_modules/.cache/dicelink';
const INPUTS = [
  'src/games/consulto/solver.ts',
  'src/games/consulto/keeps.ts',
  'src/games/consulto/box.ts',
  'src/games/consulto/sheet.ts',
  'scripts/coach-tables.ts',
];

function table(rules: RuleSet): Uint8Array {
  const hash = INPUTS.reduce((sum, path) => sum.update(readFileSync(path)), createHash('sha256')).digest('hex');
  const path = `${CACHE}/${rules}-${hash.slice(0, 16)}.bin`;
  if (!existsSync(path)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(path, new Solver(rules).toTable());
  }
  return readFileSync(path);
}

export const coachTables = (): Plugin => ({
  name: 'coach-tables',
  resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
  load(id) {
    if (id !== `\0${ID}`) return undefined;
    const url = (rules: RuleSet): string =>
      `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', name: `${rules}.bin`, source: table(rules) })}`;
    return `export default {${RULE_SETS.map((rules) => `'${rules}': ${url(rules)}`).join()}};`;
  },
});
