// The browser, as the app's chart uses it.
import { GAMES } from '../../machines/games/registry.ts';
import { isSideScreen, type Platform, type Visit } from '../../machines/platform.ts';
import { Session } from '../../machines/table/session.ts';
import type { TableView } from '../../machines/table/view.ts';
import type { TableState } from '../../src/log/state.ts';
import { Brokers } from '../../src/net/brokers.ts';
import { systemClock } from '../../src/net/clock.ts';
import { tableId, type Invite } from '../../src/net/invite.ts';
import { isServed, listingToken } from '../../src/net/lan.ts';
import type { Line } from '../../src/net/nearby/line.ts';
import type { Nearby } from '../../src/net/nearby/nearby.ts';
import { loadPeerJs } from '../../src/net/peerjs.ts';
import type { Route } from '../../src/net/route.ts';
import { tableStore } from '../../src/store/database.ts';
import { preferences } from '../../src/store/preferences.ts';
import { once } from '../../src/util/once.ts';
import { lazyBots, type Bots } from '../../workers/lazy-bots.ts';
import { startVault } from '../../workers/vault-handle.ts';
import { botPause } from '../games/screens.ts';
import { breathe, yieldTask } from '../kit/breathe.ts';
import { download } from '../kit/download.ts';
import { remember, remembered } from './tab-memory.ts';

export interface Page {
  /** Whether the table is the whole page, as on Dicelink's own site. */
  isWhole: boolean;
  routesOf(invite: Invite): Route[];
  /** Sends one of the element's public events. */
  fire(type: string, detail: unknown): void;
}

const loadSavedTables = () => import('../../src/store/saved-tables.ts');
const loadListings = () => import('../../src/net/listings.ts');

const UNREAD = 'unread';
/** A bot waits this long after a move that can be taken back. */
const UNDO_PAUSE = 3000;

const paceOf = ({ game, play, undo }: TableState): number => botPause(game.id, play!, undo ? UNDO_PAUSE : 0);

const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

const isSameView = (a: TableView, b: TableView): boolean =>
  a.state === b.state && (Object.keys(a) as (keyof TableView)[]).every((key) => isSame(a[key], b[key]));

const isOutdated = (view?: TableView): boolean => view?.trouble === 'newer' || view?.ending?.kind === 'newer';

function openTable(
  page: Page,
  bots: Bots,
  nearby: Map<string, Nearby>,
  visit: Visit,
  onView: (view: TableView) => void,
) {
  const { invite, create } = visit;
  const id = tableId(invite.secret);
  const workers = startVault();
  if (create?.online ?? true) loadPeerJs().catch(() => {});
  let shown: TableView | undefined;
  const show = (view: TableView): void => {
    if (shown && isSameView(view, shown)) return;
    if (view.state && view.state.game !== shown?.state?.game)
      view.state.game.loadRules().then(() => view.state!.game.deck && workers.prepareDealer(), reportError);
    if (isOutdated(view) && !isOutdated(shown)) page.fire('dicelink-outdated', {});
    onView((shown = view));
  };
  const brokers = new Brokers(page.routesOf(invite));
  const lines = once(async () => (await import('./nearby.ts')).linesOf(nearby, id, brokers, page.routesOf(invite)[0]));
  if (nearby.has(id)) void lines();
  const session = new Session(
    {
      games: GAMES,
      vault: workers.vault,
      network: brokers.network,
      reroute: (moved) => brokers.use(page.routesOf(moved)),
      shortcuts: async (key, send) => (await lines()).shortcuts(key, send),
      store: tableStore(id),
      clock: systemClock,
      breathe,
      yieldTask,
      think: (view) => GAMES[view.game].think?.(view) ?? bots.call((api) => api.move(view)),
      pace: paceOf,
      onMove: (seat, move) => page.fire('dicelink-move', { seat, move: structuredClone(move) }),
    },
    { ...visit, wish: { name: (!create && preferences().name) || undefined, ...visit.wish } },
    { onView: show },
  );

  // Storage fences the older tab off in any case; this tells it at once.
  const tabs = new BroadcastChannel(`dicelink ${id}`);
  tabs.onmessage = () => session.close({ kind: 'taken' });
  tabs.postMessage('mine');
  const listeners = new AbortController();
  addEventListener('online', () => session.reconnect(), { signal: listeners.signal });
  import('../table/later.ts').then(({ followPageLife }) => followPageLife(session, listeners.signal), reportError);
  return {
    session,
    addLine: (line: Line) => void lines().then(({ add }) => add(line)),
    close(): void {
      listeners.abort();
      session.leave();
      session.close();
      for (const part of [tabs, workers, bots]) part.close();
    },
  };
}

export function platformFor(page: Page): Platform {
  const bots = lazyBots();
  const nearby = new Map<string, Nearby>();
  return {
    openTable: (visit, onView) => openTable(page, bots, nearby, visit, onView),
    savedTables: async () => (await loadSavedTables()).savedTables(),
    deleteTable: async (id) => (await loadSavedTables()).deleteTable(id),
    listedTables: page.isWhole && isServed() ? async () => (await loadListings()).listedTables() : undefined,
    listTable: (table, listing) => void loadListings().then(({ listTable }) => listTable(table, listing), reportError),
    wasListed: (table) => !!listingToken(table),
    unread: () => remembered(UNREAD),
    keepUnread: (summary) => remember(UNREAD, summary),
    download(game, text) {
      const name = `dicelink-${game}-${new Date().toISOString().slice(0, 10)}.json`;
      download(name, new Blob([text], { type: 'application/json' }));
      return { name, text };
    },
    async loadDialog(name, subject) {
      await Promise.all([
        isSideScreen(name)
          ? import('./side-screen.ts').then(({ load }) => load(name))
          : import('../table/dialogs/dialog.ts'),
        name === 'pair' && import('../table/pair/dialog.ts'),
        name === 'replay' && import('../embeds/replay-view.ts'),
      ]);
      if (typeof subject !== 'string') return subject;
      const { savedRecord } = await import('../../src/store/saved-record.ts');
      const { vault, close } = startVault();
      return savedRecord(subject, vault).finally(close);
    },
    consult: (view) => bots.call((api) => api.hint(view)),
  };
}
