import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../scripts/run.js';
import { expect, test } from './fixtures.js';
import { INSTALL, LOOPBACK, pack, promised, sh, snippets, tool } from './packed.js';
import { gather, playOn } from './player.js';
import { serve, staticServer } from './server.js';

const STRICT_FILE = `
import 'dicelink';
import { createCoach } from 'dicelink/coach';
import { consultoMachine, nokosuMachine } from 'dicelink/machines';
import { consulto, nokosu, type Piece } from 'dicelink/rules';
import { verify } from 'dicelink/verify';

const trump: Piece = { kind: 'die', colour: 'blue', value: 3 };
export const plays: Piece[] = nokosu.legalPlays([trump], [], trump);
export const best: number = (await createCoach('free-joker')).advise({ sheet: { ones: 3 }, dice: [1, 2, 3, 4, 5], rollsLeft: 1 })[0].expected;
const result = await verify('');
export const outcome: number[] | string = result.ok ? result.scores : result.reason;
export const ids: string[] = [consultoMachine.id, nokosuMachine.id];
document.querySelector('dicelink-table')?.addEventListener('dicelink-end', ({ detail }) => detail.scores[0].toFixed());
// @ts-expect-error: there is no such box
consulto.score([1, 2, 3, 4, 5], 'sevens');
`;

// Each installs and builds while other tests share the processor.
test.describe.configure({ timeout: 900_000 });

let folder, repository;

// The project as it stands, as a repository of its own with nothing built or installed.
test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'dicelink-package-'));
  repository = join(folder, 'repository');
  for (const file of sh('git ls-files -co --exclude-standard', ROOT).trim().split('\n'))
    if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  sh(
    'git init -q && git add -A && git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm test',
    repository,
  );
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test('in a fresh clone, npm start prints a URL at which three people play @idle', async ({ person, afterwards }) => {
  sh('git clone -q repository clone', folder);
  const server = await serve({ command: ['npm', 'start', '--', ...LOOPBACK], cwd: join(folder, 'clone') });
  afterwards(server.stop);
  const players = [await person(), await person(), await person()];
  await gather(players, server.url, 'consulto');
  await players[0].start();
  await playOn(players);
  for (const { requests } of players)
    expect(requests.filter((url) => !url.includes(`//127.0.0.1:${server.port}/`))).toEqual([]);
});

const SOURCES = {
  'npm pack': () => pack(folder),
  'a git URL': () => `git+${pathToFileURL(repository)}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the command, the imports, the types and a Vite app all work @idle`, async ({
    person,
    afterwards,
  }) => {
    const app = join(folder, name.replaceAll(' ', '-'));
    mkdirSync(app);
    const write = (file, text) => writeFileSync(join(app, file), text);
    write('package.json', '{"type":"module"}');
    sh(`${INSTALL} "${source()}"`, app);

    cpSync(join(ROOT, 'test/fixtures/consulto-v1.json'), join(app, 'game.json'));
    for (const code of [...snippets('docs/package.md', 'js'), ...snippets('docs/record.md', 'js')]) {
      write('snippet.js', code);
      expect(sh('node snippet.js', app).trim().split('\n')).toEqual(promised(code));
    }
    expect(sh('npx dicelink verify game.json', app)).toContain('Sound');
    write('strict.ts', STRICT_FILE);
    for (const [module, resolution] of [
      ['nodenext', 'nodenext'],
      ['esnext', 'bundler'],
    ]) {
      expect(
        tool(
          'tsc',
          app,
          ...`--strict --noEmit --target es2022 --module ${module} --moduleResolution ${resolution} strict.ts`.split(
            ' ',
          ),
        ),
      ).toBe('');
    }

    const server = await serve({ command: ['npx', 'dicelink', 'serve', ...LOOPBACK], cwd: app });
    afterwards(server.stop);
    write(
      'index.html',
      `<!doctype html><dicelink-table broker="${server.url}peerjs"></dicelink-table><script type="module">import 'dicelink';</script>`,
    );
    tool('vite', app, 'build', '--logLevel', 'error');
    const site = await staticServer({ folder: join(app, 'dist') });
    afterwards(site.stop);
    for (const [url, game] of [
      [server.url, 'consulto'],
      [site.url, 'nokosu'],
    ]) {
      const players = [await person(), await person()];
      await gather(players, url, game);
      await players[0].addBots(1);
      await players[0].start(game === 'nokosu' && 1);
      await playOn(players);
    }
  });
}
