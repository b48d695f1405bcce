import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { onPath } from '../../scripts/chromium.js';
import { CLI } from '../e2e/server.js';

const root = mkdtempSync(join(tmpdir(), 'dicelink-export-'));
after(() => rmSync(root, { recursive: true }));

const run = (...words) => spawnSync(process.execPath, [CLI, 'export', ...words], { encoding: 'utf8', cwd: root });
const read = (...path) => readFileSync(join(root, ...path));
const sizeOf = (png) => `${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`;

test('an export names its servers as text, and has a preview and icons of the stated sizes', () => {
  const flags = ['--broker', 'a.example, b.example', '--ice-servers', 'turn:t.example:3478 $& "><b>'];
  assert.equal(run('site', ...flags, '--url', 'example.org/dice').status, 0);
  const page = `${read('site/index.html')}`;
  for (const html of [page, `${read('site/demo.html')}`])
    assert.match(
      html,
      /<dicelink-table broker="https:\/\/a.example\/ https:\/\/b.example\/" ice-servers="[^"<>]+\$&#38;/,
    );
  assert.match(page, /og:title/);
  assert.match(page, /og:image" content="https:\/\/example.org\/dice\/preview.png"/);
  assert.equal(sizeOf(read('site/preview.png')), '1200x630');
  assert.equal(sizeOf(read('site', /apple-touch-icon" href="(.*?)"/.exec(page)[1])), '180x180');
  const { icons } = JSON.parse(read('site/manifest.webmanifest'));
  assert.ok(icons.some(({ purpose }) => purpose === 'maskable'));
  for (const { src, sizes } of icons) assert.equal(sizeOf(read('site', src)), sizes);

  assert.equal(run('site', '--broker', '', '--ice-servers', '').status, 0);
  assert.match(`${read('site/index.html')}`, /<dicelink-table>/);
});

test('a bad flag is named before anything is written, and a folder with other files is left alone', () => {
  for (const [words, message] of [
    [[], /one folder/],
    [['new', '--broker', 'my broker'], /--broker must be/],
    [['new', '--ice-servers', 'stun:s.example:99999'], /--ice-servers must be/],
    [['new', '--url', 'ftp://example.org'], /--url must be/],
    [['new', '--url', 'https://example.org', '--broker', 'http://b.example'], /needs https/],
  ]) {
    const { status, stderr } = run(...words);
    assert.match(stderr, message);
    assert.deepEqual([status, existsSync(join(root, 'new'))], [2, false]);
  }
  writeFileSync(join(root, 'index.html'), 'mine');
  const before = readdirSync(root);
  assert.match(run('.').stderr, /holds other files/);
  assert.match(run('index.html').stderr, /a file is in the way/);
  assert.deepEqual([readdirSync(root), `${read('index.html')}`], [before, 'mine']);
});

test('the Pages workflow passes actionlint', { skip: !onPath('actionlint') && 'needs actionlint' }, () => {
  const { status, stdout } = spawnSync('actionlint', ['.github/workflows/pages.yml'], { encoding: 'utf8' });
  assert.equal(status, 0, stdout);
});
