// Several builds, chosen by `--mode`; `scripts/build.js` runs them all.
import { resolve } from 'node:path';
import { minifyTemplateLiterals } from 'rollup-plugin-minify-template-literals';
import { defineConfig, type PluginOption, type UserConfig } from 'vite';
import { VIEWS, pageStyles } from './components/embeds/room.ts';
import { coachTables } from './scripts/coach-tables.ts';
import { offlineApp } from './scripts/offline.ts';
import { slimPeerJs } from './scripts/slim-peerjs.ts';

const path = (name: string): string => resolve(import.meta.dirname, name);
const BROWSERS = ['safari16.4', 'chrome111', 'firefox115'];

/** Left alone, the bundler makes a dozen tiny shared chunks, which compress badly and cost a request each. */
const SHARED_CHUNKS = [
  {
    name: 'base',
    priority: 9,
    test: /preload-helper|util\/lists|directives\/keyed|components\/(kit\/(element|theme|die)|embeds\/(wrong|attributes))\.ts/,
  },
  // The inline worker repeats Comlink and SHA-256, which gzip sees only if they stand together.
  {
    name: 'fairness',
    priority: 8,
    test: /comlink|@noble\/hashes|fair\/digest|workers\/(supervise|keyring|vault-handle)/,
  },
  {
    name: 'log',
    priority: 7,
    test: /xstate|net\/(invite.*|route|lan)\.ts|store\/preferences|machines\/games\/(registry|outlines)|game\/(game|definition|check)\.ts|log\/(branch|name|nesting)|kit\/(breathe|icons|avatar)|lazy-bots|table\/(command|alert|toolbar|scene)|games\/(screens|\w+\/info)|machines\/(coach|seats)|util\/queue|table\/(situation|survey)|net\/clock/,
  },
  // What a table and a replay both need once a game is on.
  {
    name: 'play',
    priority: 6,
    test: /log\/(move-rules|fairness|accusing|proofs|record-writer)|kit\/(marks|board|fields|standings)|table\/story|player-view|directives\/repeat/,
  },
  { name: 'table-base', priority: 5, test: /app\/table-element/ },
  { name: 'later', priority: 4, test: /table\/later|log\/later|app\/home|saved-tables/ },
  { name: 'forks', priority: 3, test: /table\/polling|log\/disputes/ },
  { name: 'sheet', priority: 2, test: /components\/games\/consulto\/(sheet|tray)\.ts/ },
  { name: 'consulto', priority: 1, test: /games\/consulto(\/screen)?\.ts/ },
];

/** White space between inline elements shows, so it shrinks to one space and no further. */
const minifyTemplates = (): PluginOption =>
  minifyTemplateLiterals({
    include: path('components/**/*.ts'),
    failOnError: true,
    options: { minifyOptions: { conservativeCollapse: true, removeEmptyAttributes: false } },
  });

/** No script preloads another (see `modulePreload`), so Vite's helper for that has nothing to do. */
const plainImports = (): PluginOption => ({
  name: 'plain-imports',
  transform: (_code, id) =>
    id.includes('vite/preload-helper') ? 'export const __vitePreload = (load) => load();' : undefined,
});

/** Tests check the built-in definitions, and `registerGame` any other, so the site need not carry the checks. */
const checkedAhead = (): PluginOption => ({
  name: 'checked-ahead',
  enforce: 'pre',
  load: (id) => (id.endsWith('src/game/check.ts') ? 'export const checkDefinition = () => {};' : undefined),
});

/** The store makes its own transactions and opens no cursor, so it needs neither idb's shortcuts nor its iterators. */
const plainIdb = (): PluginOption => ({
  name: 'plain-idb',
  enforce: 'pre',
  transform: (code, id) =>
    id.endsWith('idb/build/index.js')
      ? code
          .replace(/^const readMethods.*(?=^export)/ms, '')
          .replace('getCursorAdvanceMethods().includes(func)', 'false')
      : undefined,
});

/** A table is restored from its log, so none of the site's own charts is ever serialised or given a stored snapshot. */
const withoutPersistence = (): PluginOption => ({
  name: 'without-persistence',
  enforce: 'pre',
  transform: (code, id) =>
    /xstate\/dist\/(StateMachine|raise)-/.test(id)
      ? code.replace(
          /^( *)(function getPersistedSnapshot|restoreSnapshot|get definition|toJSON)\(.*?^\1\}/gms,
          '$1$2() {}',
        )
      : undefined,
});

/** The site and the elements' views share their chunks, all in `embed/`. */
const site: UserConfig = {
  root: path('site'),
  base: './',
  plugins: [
    minifyTemplates(),
    plainImports(),
    checkedAhead(),
    slimPeerJs(),
    plainIdb(),
    withoutPersistence(),
    coachTables(),
    offlineApp(),
  ],
  // An inline worker is a string, in which no later bundler reads `@__PURE__`.
  worker: { rolldownOptions: { output: { comments: { annotation: false } } } },
  build: {
    outDir: path('dist/site'),
    emptyOutDir: false,
    target: BROWSERS,
    manifest: true,
    // The dealer's worker with libsodium, which loads in the background.
    chunkSizeWarningLimit: 650,
    // Preloading would add tags to the head of someone else's page.
    modulePreload: {
      polyfill: false,
      resolveDependencies: (_file, dependencies, { hostType }) => (hostType === 'html' ? dependencies : []),
    },
    rolldownOptions: {
      checks: { pluginTimings: false },
      preserveEntrySignatures: 'allow-extension',
      input: {
        site: path('site/index.html'),
        outside: path('components/outside/register.ts'),
        ...Object.fromEntries(VIEWS.map((name) => [name, path(`components/embeds/${name}-view.ts`)])),
      },
      output: {
        entryFileNames: 'embed/[name].js',
        chunkFileNames: 'embed/[name]-[hash].js',
        assetFileNames: 'embed/[name]-[hash][extname]',
        // Each import names a hash, and these compress better.
        hashCharacters: 'hex',
        codeSplitting: { groups: SHARED_CHUNKS },
      },
    },
  },
};

/** A script that imports nothing when it starts. */
const alone = (entry: string, name: string, format: 'iife' | 'es'): UserConfig => ({
  publicDir: false,
  build: {
    outDir: path('dist/site/embed'),
    emptyOutDir: false,
    target: BROWSERS,
    lib: { entry: path(`components/${entry}.ts`), formats: [format], name: 'dicelink', fileName: () => `${name}.js` },
  },
});

/** The package's entry names the views as the site has built them, where a bundler can follow. */
const index: UserConfig = {
  ...alone('index', 'index', 'es'),
  plugins: [
    {
      name: 'built-views',
      enforce: 'pre',
      resolveId: (id) => {
        const view = /(\w+)(-view|\/register)\.ts$/.exec(id)?.[1];
        return view && { id: `./${view}.js`, external: true };
      },
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'dicelink.css', source: pageStyles() });
      },
    },
  ],
};

const node: UserConfig = {
  publicDir: false,
  build: {
    ssr: true,
    outDir: path('dist/lib'),
    target: 'node20',
    rolldownOptions: {
      input: {
        rules: 'src/games/rules.ts',
        coach: 'src/games/consulto/coach.ts',
        verify: 'machines/verify.ts',
        machines: 'machines/index.ts',
        game: 'src/game/index.ts',
        cli: 'cli/main.ts',
      },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

/** A bundle of its own, since it runs in Node alone and so can hash with Node's faster code. */
const testing: UserConfig = {
  publicDir: false,
  resolve: { alias: [{ find: /^.*\/digest\.ts$/, replacement: path('testing/native-digest.ts') }] },
  build: {
    ssr: true,
    outDir: path('dist/lib/testing'),
    target: 'node20',
    rolldownOptions: { input: { index: 'testing/index.ts' }, output: { chunkFileNames: '[name]-[hash].js' } },
  },
};

export default defineConfig(
  ({ mode }) =>
    ({ script: alone('script-tag', 'dicelink', 'iife'), frame: alone('frame', 'frame', 'iife'), index, node, testing })[
      mode
    ] ?? site,
);
