import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { lanAddresses } from '../../cli/addresses.ts';
import { CLI, serve } from '../e2e/server.js';

const folder = mkdtempSync(join(tmpdir(), 'dicelink-cli-'));
after(() => rmSync(folder, { recursive: true }));

const RECORD = readFileSync('test/fixtures/consulto-v1.json', 'utf8');

function check(words, status, output) {
  const result = spawnSync(process.execPath, [CLI, ...words], { encoding: 'utf8', timeout: 30_000 });
  assert.match(result.stdout + result.stderr, output);
  assert.equal(result.status, status);
  return result.stdout;
}

function file(content) {
  const path = join(folder, 'game.json');
  writeFileSync(path, content);
  return path;
}

test('--help and --version answer', () => {
  check(['--help'], 0, /dicelink serve.*dicelink verify/s);
  assert.equal(check(['--version'], 0, /^\d/).trim(), JSON.parse(readFileSync('package.json')).version);
});

test('a bad command or flag is named', () => {
  check([], 2, /Give a command/);
  check(['serve', '--prot', '80'], 2, /--prot/);
  check(['serve', '--port', '70000'], 2, /--port must be a number/);
  check(['serve', '--json'], 2, /no option --json/);
  check(['verify'], 2, /one file/);
  check(['serve', '--site', 'package.json'], 2, /--site must be a folder/);
  check(['verify', 'x.json', '--game', 'nowhere.js'], 2, /--game nowhere.js: there is no such file or package/);
  check(['verify', 'x.json', '--game', 'dist/lib/rules.js'], 2, /it exports no game/);
  check(['\u001b[2J'], 2, /no command "\\u001b\[2J"/);
});

test('serve prints a URL and a QR code, names a busy port, and stops cleanly on Ctrl-C', async () => {
  const server = await serve();
  assert.match(server.output, /http:\/\/127\.0\.0\.1:\d+\/.*[█▀▄]{10}/s);
  check(['serve', '--host', '127.0.0.1', '--port', `${server.port}`], 1, new RegExp(`Port ${server.port} is busy`));
  assert.equal(await server.stop(), 0);
});

test('addresses come likeliest first, container bridges last', () => {
  const at = (address, more) => [{ address, family: 'IPv4', internal: false, ...more }];
  const interfaces = {
    docker0: at('172.17.0.1'),
    lo: at('127.0.0.1', { internal: true }),
    tun0: at('10.8.0.2'),
    eth0: at('169.254.3.3'),
    eth1: at('192.168.2.9'),
    wlan0: at('192.168.1.5'),
  };
  assert.deepEqual(
    lanAddresses(undefined, interfaces).map(({ name }) => name),
    ['wlan0', 'eth1', 'eth0', 'tun0', 'docker0'],
  );
});

test('verify exits 0 for a sound game, finished or not', () => {
  check(
    ['verify', file(Buffer.from(`\ufeff${RECORD}`, 'utf16le'))],
    0,
    /not clean: a finished game.*Pip.*Marked: a roll was finished without.*Could have gained/s,
  );
  assert.equal(JSON.parse(check(['verify', 'test/fixtures/unfinished-v1.json', '--json'], 0, /^{/)).finished, false);
});

test('verify exits 1 for a changed game, naming the entry and nobody', () => {
  const record = JSON.parse(RECORD);
  const entry = record.entries.findIndex(({ move }) => move?.box === 'chance');
  record.entries[entry].move.box = 'ones';
  check(['verify', file(JSON.stringify(record))], 1, new RegExp(`entry ${entry}: `));
});

test('verify exits 1 for a foul, naming entry and seat', () => {
  check(['verify', 'test/fixtures/v1/records/challenge.json'], 1, /entry 14, seat 2 \(Tumble\)/);
});

test('verify reports every game of a record', () => {
  const { games, clean } = JSON.parse(check(['verify', 'test/fixtures/v1/records/two-games.json', '--json'], 0, /^{/));
  assert.deepEqual(
    games.map(({ game, format, finished }) => [game, format, finished]),
    [
      ['consulto', 1, true],
      ['nokosu', 1, true],
    ],
  );
  assert.ok(
    games.every(
      ({ scores, rolls, seats }) => scores.some(Boolean) && seats.some(({ witnessed }) => witnessed === rolls),
    ),
  );
  assert.equal(
    clean,
    games.every((game) => game.clean),
  );
  check(['verify', 'test/fixtures/v1/records/two-games.json'], 0, /Game 1, consulto.*Game 2, nokosu/s);
});

test('verify refuses 32 MiB of tiny values within a heap of 256 MB', () => {
  const start = '{"format":"dicelink-record","version":1,"seal":"","entries":[';
  const keys = (count, length) =>
    Array.from({ length: count }, (_, key) => `"${key.toString(36).padEnd(length, 'é')}":0`).join();
  const bodies = [
    '{},'.repeat(11e6) + '{}',
    '0,'.repeat(16e6) + '0',
    `{${keys(1.19e6, 12)}}`,
    `{${keys(1.19e6, 12).replace(/((?:[^,]+,){20}[^,]+),/g, '$1},{')}}`,
    `{${keys(3, 1)}},`.repeat(249_000) + '0',
  ];
  for (const body of bodies) {
    const command = ['--max-old-space-size=256', 'dist/lib/cli.js', 'verify', file(`${start}${body}]}`)];
    const { status, stdout } = spawnSync(process.execPath, command, { encoding: 'utf8' });
    assert.ok(status === 1 || status === 2, `exit ${status}`);
    assert.match(stdout, /^(Not a record|Fails at entry 0)/);
  }
});

test('verify exits 2 for what is no record, and says why', () => {
  check(['verify', join(folder, 'none.json')], 2, /no such file/);
  check(['verify', file('')], 2, /empty/);
  check(['verify', file('{}')], 2, /not a Dicelink record/);
  const huge = file('');
  truncateSync(huge, 2 ** 30);
  check(['verify', huge], 2, /larger than 32 MiB/);
});
