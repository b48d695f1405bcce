import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const SRC = ['src/util', 'src/game', 'src/games', 'src/fair', 'src/log', 'src/net', 'src/store'];

/** What each folder may import. docs/architecture.md shows the same. */
const MAY_IMPORT = {
  'src/util': [],
  'src/game': ['src/util'],
  'src/games': ['src/util', 'src/game'],
  'src/fair': ['src/util'],
  'src/log': ['src/util', 'src/game', 'src/fair'],
  'src/net': ['src/util', 'src/fair', 'src/log'],
  'src/store': ['src/util', 'src/game', 'src/fair', 'src/log'],
  machines: SRC,
  workers: SRC,
  components: [...SRC, 'machines', 'workers'],
  cli: [...SRC, 'machines'],
  testing: [...SRC, 'machines'],
};

function barredFrom(folder, allowed = MAY_IMPORT[folder]) {
  const barred = [...Object.keys(MAY_IMPORT), 'site', 'test'].filter(
    (other) => other !== folder && !allowed.includes(other),
  );
  // Within `src`, an import does not name that folder.
  const names = barred.map((other) => (folder.startsWith('src/') ? other.replace('src/', '') : other));
  const direction = { regex: `^(\\.\\./)+(${names.join('|')})/`, message: 'Imports point one way.' };
  return folder === 'cli' || folder === 'testing'
    ? [direction]
    : [direction, { regex: '^node:', message: 'This folder also runs in a browser.' }];
}

const imports = (files, patterns, ignores = []) => ({
  files,
  ignores,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const EFFECTS = {
  regex: 'table/session\\.ts|store/database\\.ts',
  allowTypeImports: true,
  message: "An element sends a command to the app's chart.",
};

const layers = [
  ...Object.keys(MAY_IMPORT).map((folder) => imports([`${folder}/**`], barredFrom(folder))),
  imports(['components/**'], [...barredFrom('components'), EFFECTS], ['components/app/platform.ts']),
  // The built-in games have the definition that any game has, and nothing of the table.
  imports(
    ['machines/games/**'],
    [
      ...barredFrom('machines', ['src/util', 'src/game', 'src/games']),
      { regex: '^\\.\\./(?!\\.\\./)', message: 'A game knows no table.' },
    ],
    ['machines/games/*-lesson.ts'],
  ),
  imports(['examples/**'], [{ regex: '^\\.\\./', message: 'An example uses the public package alone.' }]),
  // A board gets a player's view, and neither the log nor a worker.
  imports(
    ['components/games/*/**'],
    [...barredFrom('components', ['src/util', 'src/game', 'src/games', 'machines']), EFFECTS],
  ),
];

const GAME = '/consulto|nokosu/i';
const NAMES_NO_GAME = {
  selector: `Identifier[name=${GAME}], Literal[value=${GAME}], TemplateElement[value.raw=${GAME}]`,
  message: 'The table, the log and the network name no game. Ask the registry.',
};
const USES_DEFINITION = {
  selector: 'Program:not(:has(ExportNamedDeclaration CallExpression[callee.name="defineGame"]))',
  message: "A game's rules are the export of one `defineGame`.",
};
const NO_TIMERS = {
  selector: [
    'Identifier[name=/^(setTimeout|setInterval|requestAnimationFrame)$/]',
    'CallExpression:matches([callee.name=/^(raise|send.*)$/], [callee.property.name=/^(raise|send.*)$/]) Property[key.name="delay"]',
  ].join(),
  message: "A wait is a state's `after`.",
};

const syntax = (files, ...rules) => ({ files, rules: { 'no-restricted-syntax': ['error', ...rules] } });

const restrictions = [
  syntax(
    [
      'src/{game,fair,log,net,store}/**',
      'components/{app,table,outside}/**',
      'testing/**',
      'machines/table/heartbeat.ts',
    ],
    NAMES_NO_GAME,
  ),
  { ...syntax(['machines/**'], NAMES_NO_GAME, NO_TIMERS), ignores: ['machines/table/heartbeat.ts'] },
  syntax(['machines/games/**', 'machines/index.ts'], NO_TIMERS),
  {
    ...syntax(['machines/games/*.ts'], NO_TIMERS, USES_DEFINITION),
    ignores: ['machines/games/{registry,outlines,*-lesson}.ts'],
  },
];

export default defineConfig(
  { ignores: ['**/dist', 'test-results', 'components/locales', '**/node_modules'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: ts.configs.recommended,
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  {
    files: ['**/*.{js,cjs}'],
    languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.mocha } },
    rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^_', varsIgnorePattern: '^_$' }] },
  },
  layers,
  restrictions,
);
