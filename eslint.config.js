import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const FOLDERS = ['rules', 'fair', 'log', 'bots', 'net', 'store', 'workers', 'machines', 'components', 'cli', 'site'];
const SRC = ['rules', 'fair', 'log', 'bots', 'net', 'store'];

/** What each folder may import. docs/architecture.md shows the same. */
const MAY_IMPORT = {
  'src/rules': [],
  'src/fair': ['rules'],
  'src/log': ['rules', 'fair'],
  'src/bots': ['rules'],
  'src/net': ['fair', 'log'],
  'src/store': ['fair', 'log'],
  machines: SRC,
  workers: [...SRC, 'machines'],
  components: [...SRC, 'machines', 'workers'],
  cli: [...SRC, 'machines'],
};

const layers = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const barred = FOLDERS.filter((other) => !allowed.includes(other) && !folder.endsWith(other));
  const patterns = [{ regex: `^(\\.\\./)+(src/)?(${barred.join('|')})/`, message: 'Imports point one way.' }];
  if (folder !== 'cli') patterns.push({ regex: '^node:', message: 'This folder also runs in a browser.' });
  return { files: [`${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

const GAME = '/consulto|nokosu/i';
const namesNoGame = {
  files: ['src/{fair,log,net,store}/**', 'machines/table.ts', 'machines/table/**', 'components/{table,panels}/**'],
  rules: {
    'no-restricted-syntax': [
      'error',
      {
        selector: `Identifier[name=${GAME}], Literal[value=${GAME}], TemplateElement[value.raw=${GAME}]`,
        message: 'The table, the log and the network name no game. Ask the registry.',
      },
    ],
  },
};

export default defineConfig(
  { ignores: ['**/dist', 'test-results', 'components/locales', '**/node_modules'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: ts.configs.recommended,
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  {
    files: ['**/*.js'],
    languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.mocha } },
    rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  layers,
  namesNoGame,
);
