// What a browser downloads for each use, from the build's own list of chunks.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const PEERJS = 'node_modules/peerjs/dist/bundler.mjs';
const UNTIL_SEATED = ['index.html', PEERJS];
const ONLINE = [
  ...UNTIL_SEATED,
  'components/app/home.ts',
  'src/store/saved-tables.ts',
  'components/table/later.ts',
  'machines/table/later.ts',
  'src/log/disputes.ts',
  'record-writer',
];

const BUDGETS = [
  { name: 'until an invited guest can take a seat', budget: 95_000, entries: UNTIL_SEATED },
  {
    name: 'Consulto online',
    budget: 140_000,
    entries: [...ONLINE, 'machines/games/consulto.ts', 'components/games/consulto/screen.ts'],
  },
  {
    name: 'Nokosu Dice online',
    budget: 190_000,
    entries: [
      ...ONLINE,
      'machines/games/nokosu.ts',
      'components/games/nokosu/screen.ts',
      'src/log/cards/rules.ts',
      'workers/dealer-handle.ts',
    ],
  },
  {
    name: 'a post with only <dicelink-dice>',
    budget: 15_000,
    entries: ['components/embeds/dice-view.ts'],
    files: ['embed/dicelink.js'],
  },
];

export function measureBundles() {
  // Vite's manifest, whose keys are relative paths.
  const chunks = JSON.parse(readFileSync('dist/chunks.json', 'utf8'));
  const keyOf = (entry) => Object.keys(chunks).find((key) => key.endsWith(entry) || chunks[key].name === entry);
  const filesOf = (key) => [chunks[key].file, ...(chunks[key].imports ?? []).flatMap(filesOf)];
  return BUDGETS.map(({ name, budget, entries, files = [] }) => {
    const all = new Set([...files, ...entries.flatMap((entry) => filesOf(keyOf(entry)))]);
    return {
      name,
      budget,
      bytes: [...all].reduce((sum, file) => sum + gzipSync(readFileSync(`dist/site/${file}`), { level: 9 }).length, 0),
    };
  });
}
