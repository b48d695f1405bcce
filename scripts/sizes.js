// What a browser downloads for each use, from the build's own list of chunks.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const PEERJS = 'node_modules/peerjs/dist/bundler.mjs';
const UNTIL_SEATED = ['index.html', PEERJS];
const ONLINE = [...UNTIL_SEATED, 'later'];

const BUDGETS = [
  { name: 'until an invited guest can take a seat', budget: 95_000, entries: UNTIL_SEATED },
  {
    name: 'Consulto online',
    budget: 140_000,
    entries: [...ONLINE, 'consulto'],
  },
  {
    name: 'Nokosu Dice online',
    budget: 190_000,
    entries: [
      ...ONLINE,
      'machines/games/nokosu.ts',
      'components/games/nokosu/screen.ts',
      'src/log/cards/rules.ts',
      'machines/table/cards.ts',
      'workers/dealer-handle.ts',
    ],
  },
  {
    name: 'with either, after the lobby: avatars, sounds, the result screen and the rules for forks',
    budget: 15_000,
    entries: ['components/flair/flair.ts', 'components/table/afterwards.ts', 'forks'],
    without: [...ONLINE, 'consulto'],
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
  const keysOf = (entry) => {
    const keys = Object.keys(chunks).filter((key) => key.endsWith(entry) || chunks[key].name === entry);
    if (!keys.length) throw new Error(`The build has no chunk for ${entry}`);
    return keys;
  };
  const filesOf = (key) => [chunks[key].file, ...(chunks[key].imports ?? []).flatMap(filesOf)];
  return BUDGETS.map(({ name, budget, entries, files = [], without = [] }) => {
    const all = new Set([...files, ...entries.flatMap(keysOf).flatMap(filesOf)]);
    for (const file of without.flatMap(keysOf).flatMap(filesOf)) all.delete(file);
    return {
      name,
      budget,
      bytes: [...all].reduce((sum, file) => sum + gzipSync(readFileSync(`dist/site/${file}`), { level: 9 }).length, 0),
    };
  });
}
