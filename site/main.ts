// The site is one table that has the page to itself, so here it may use the title and a service worker.
import { languageOfReader } from '../components/kit/language.ts';
import { isServed } from '../src/net/lan.ts';
import { preferenceEvents, preferences } from '../src/store/preferences.ts';
import { definePageTable } from './page-table.ts';

const TITLE = document.title;

addEventListener(
  'dicelink-turn',
  ({ detail: { title } }) => (document.title = title ? `● ${title} · ${TITLE}` : TITLE),
);

function setLanguage(): void {
  document.documentElement.lang = languageOfReader(preferences().language);
}
preferenceEvents.addEventListener('change', setLanguage);
setLanguage();
definePageTable();

addEventListener(
  'dicelink-outdated',
  () => void import('./update.ts').then(({ updateNow }) => updateNow()).catch(reportError),
);

// Or Safari deletes the saved tables after a week without a visit. Firefox asks its user, so this waits for a game.
addEventListener('dicelink-move', () => void navigator.storage?.persist?.().catch(() => {}), { once: true });

// Otherwise a new version waits until every tab of the old one has closed, so it never lands in the middle of a game.
// The LAN server's pages go without: they would outlive the server at an address that other programs use too.
if (!isServed()) addEventListener('load', () => void navigator.serviceWorker?.register('./sw.js').catch(() => {}));
