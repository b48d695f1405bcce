// What a browser downloads for each use, from the build's own list of chunks.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const PEERJS = 'node_modules/peerjs/dist/bundler.mjs';
const ONLINE = ['index.html', PEERJS];

const BUDGETS = [
  { name: 'Consulto online', budget: 100_000, entries: [...ONLINE, 'components/games/consulto/screen.ts'] },
  {
    name: 'Nokosu Dice online',
    budget: 130_000,
    entries: [...ONLINE, 'components/games/nokosu/screen.ts', 'workers/fairness-with-deck.ts?worker&inline'],
  },
  {
    name: 'a post with only <dicelink-dice>',
    budget: 15_000,
    entries: ['components/embeds/dice-view.ts'],
    files: ['embed/dicelink.js'],
  },
];

/** `chunks` is Vite's manifest, whose keys are relative paths. */
export function measureBundles(chunks) {
  const keyOf = (entry) => Object.keys(chunks).find((key) => key.endsWith(entry));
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
