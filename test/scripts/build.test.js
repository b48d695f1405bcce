import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { ESLint } from 'eslint';
import { ROOT } from '../../scripts/run.js';
import { withDiagrams } from '../../scripts/diagrams.js';
import { measureBundles } from '../../scripts/sizes.js';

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

test('npm start names the Node that it needs on an older one, as `engines` does', () => {
  const startOn = (version) => {
    const script = `Object.defineProperty(process.versions, 'node', { value: '${version}' }); require('./scripts/node-version.cjs')`;
    return spawnSync(process.execPath, ['-e', script], { cwd: ROOT, encoding: 'utf8' }).stderr;
  };
  for (const old of ['18.20.0', '20.9.0', '21.7.0', '22.11.0']) assert.match(startOn(old), /needs Node 20\.19/);
  for (const good of ['20.19.0', '22.12.0', '24.0.0']) assert.equal(startOn(good), '');
  const needs = (file) => JSON.parse(readFileSync(join(ROOT, file))).engines.node.replaceAll('.0', '');
  assert.equal(needs('package.json'), needs('node_modules/vite/package.json'));
});

test('the package imports on a server, and defines nothing there', () => {
  const script = `const before = Object.keys(globalThis); await import('dicelink');
    console.log(Object.keys(globalThis).filter((name) => !before.includes(name)).length);`;
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  assert.equal(stdout + stderr.slice(-200), '0\n');
});

for (const { name, bytes, budget } of measureBundles()) {
  test(`the script stays within ${budget / 1000} kB gzipped: ${name}`, () =>
    assert.ok(bytes <= budget, `${bytes} bytes`));
}

test('the diagrams in the docs are those of the charts', () => {
  const page = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8');
  assert.ok(withDiagrams(page) === page, 'Run "npm run diagrams".');
  const stale = page.replace('--> hosting', '--> elsewhere');
  assert.ok(stale !== page && withDiagrams(stale) === page);
});

test('the linter holds the direction of imports, and keeps games out of the table, timers out of the charts, and the session out of the elements', async () => {
  const rules = async (filePath, code) =>
    (await new ESLint().lintText(code, { filePath }))[0].messages.map(({ ruleId }) => ruleId);
  assert.deepEqual(await rules('src/log/new.ts', "import '../net/wire.ts';"), ['no-restricted-imports']);
  assert.deepEqual(await rules('machines/table/new.ts', "export const game = 'nokosu';"), ['no-restricted-syntax']);
  for (const code of [
    'setTimeout(f, 1);',
    'clock.setTimeout(f, 1);',
    'setInterval(f, 1);',
    'raise(event, { delay: 1 });',
  ])
    assert.deepEqual(await rules('machines/table/new.ts', code), ['no-restricted-syntax'], code);
  for (const [file, other] of [
    ['components/table/new.ts', '../../machines/table/session.ts'],
    ['components/app/home.ts', '../../src/store/database.ts'],
    ['components/games/nokosu/new.ts', '../../../src/log/state.ts'],
    ['components/games/nokosu/new.ts', '../../../workers/lazy-bots.ts'],
    ['machines/games/registry.ts', '../../src/log/state.ts'],
    ['machines/games/registry.ts', '../outside/game.ts'],
    ['examples/new/src/game.ts', '../../../src/game/index.ts'],
  ])
    assert.deepEqual(await rules(file, `import '${other}';`), ['no-restricted-imports'], other);
  assert.deepEqual(await rules('machines/games/new.ts', 'export const rules = {};'), ['no-restricted-syntax']);
});
