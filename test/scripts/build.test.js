import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { ESLint } from 'eslint';
import { ROOT } from '../../scripts/run.js';

/** Builds a copy of the project in which one file is changed. */
function buildWith(context, file, change) {
  const copy = mkdtempSync(join(tmpdir(), 'dicelink-build-'));
  context.after(() => rmSync(copy, { recursive: true }));
  cpSync(ROOT, copy, {
    recursive: true,
    filter: (path) => !/^(node_modules|dist|bench|test.*|\.git)$/.test(relative(ROOT, path)),
  });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  writeFileSync(join(copy, file), change(readFileSync(join(copy, file), 'utf8')));
  const { status, stderr } = spawnSync(process.execPath, ['scripts/build.js'], { cwd: copy, encoding: 'utf8' });
  assert.equal(status, 1);
  return stderr;
}

test('the build fails on a missing translation', (context) => {
  assert.match(
    buildWith(context, 'translations/nl.xlf', (text) => text.replace(/<target>.*?<\/target>/, '')),
    /translations are missing/,
  );
});

test('the build fails when a bundle passes its size budget', (context) => {
  const ballast = Buffer.from(crypto.getRandomValues(new Uint8Array(20_000))).toString('base64');
  assert.match(
    buildWith(context, 'components/games/consulto/screen.ts', (text) => `${text}console.log('${ballast}');`),
    /"Consulto online" is over its size budget/,
  );
});

test('the linter holds the direction of imports, and keeps the games out of the table', async () => {
  const rules = async (filePath, code) =>
    (await new ESLint().lintText(code, { filePath }))[0].messages.map(({ ruleId }) => ruleId);
  assert.deepEqual(await rules('src/log/new.ts', "import '../net/wire.ts';"), ['no-restricted-imports']);
  assert.deepEqual(await rules('machines/table/new.ts', "export const game = 'nokosu';"), ['no-restricted-syntax']);
});
