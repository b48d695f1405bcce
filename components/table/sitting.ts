// A session with all that it needs from the browser, and what the elements make of its views.
import { GAMES } from '../../machines/games/registry.ts';
import { Session, type Opening } from '../../machines/table/session.ts';
import type { TableView } from '../../machines/table/view.ts';
import { randomText } from '../../src/fair/digest.ts';
import { isOver, seatOf } from '../../src/log/state.ts';
import { inviteCode, inviteUrl, tableId } from '../../src/net/invite.ts';
import { LISTING_LIFETIME, listTable, publicHref, routeFor } from '../../src/net/lan.ts';
import { systemClock } from '../../src/net/network.ts';
import { loadPeerJs, peerNetwork } from '../../src/net/peerjs.ts';
import type { IceServer, Route } from '../../src/net/route.ts';
import { shelfFor } from '../../src/store/database.ts';
import { preferences } from '../../src/store/preferences.ts';
import { startVault } from '../../workers/fairness-handle.ts';
import type { LazyBots } from '../../workers/lazy-bots.ts';
import type { GameScreen, Scene } from '../kit/board.ts';
import { breathe } from '../kit/breathe.ts';
import { poster } from '../kit/screens.ts';
import { Herald } from './herald.ts';
import { NextFrame } from './next-frame.ts';
import { sceneOf } from './scene.ts';

export interface Surroundings {
  guide: boolean;
  bots: LazyBots;
  /** Used where the invite names none. */
  ownIceServers?: IceServer[];
  changed(): void;
  /** Sends one of the element's public events. */
  fire(type: string, detail: unknown): void;
}

const BOT_PAUSE = 750;
const HURRIED_PAUSE = 60;

const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

export class Sitting {
  readonly session: Session;
  readonly id: string;
  readonly url: string;
  readonly route: Route;
  view: TableView;
  scene?: Scene;
  readonly #around: Surroundings;
  readonly #vault = startVault();
  readonly #herald: Herald;
  readonly #redraw = new NextFrame(() => this.#around.changed());
  readonly #tabs: BroadcastChannel;
  readonly #listeners = new AbortController();
  readonly #screens = new Map<string, GameScreen | undefined>();
  /** How many round summaries of which game the player has left. */
  #read?: { game: number; count: number };
  #listing?: { token: string; timer: ReturnType<typeof setInterval> };

  constructor(opening: Opening, around: Surroundings) {
    const { invite, create } = opening;
    this.#around = around;
    this.#herald = new Herald(around.fire);
    this.id = tableId(invite.secret);
    this.url = inviteUrl(publicHref(), invite);
    this.route = routeFor({ ...invite, iceServers: invite.iceServers ?? around.ownIceServers });
    if (create?.online ?? true) loadPeerJs().catch(() => {});
    this.session = new Session(
      {
        games: GAMES,
        vault: this.#vault.api,
        network: peerNetwork(this.route),
        shelf: shelfFor(this.id),
        clock: systemClock,
        breathe,
        think: (view) => around.bots.use((bots) => bots.think(view)),
        pace: (state) =>
          preferences().hurry ? HURRIED_PAUSE : BOT_PAUSE * (this.screen?.pace(state) ?? 1) * (around.guide ? 2 : 1),
        onMove: (seat, move) => around.fire('dicelink-move', { seat, move: structuredClone(move) }),
      },
      { ...opening, onView: (view) => this.#take(view) },
    );
    this.view = this.session.view;

    // Storage fences the older tab off in any case; this tells it at once.
    this.#tabs = new BroadcastChannel(`dicelink ${this.id}`);
    this.#tabs.onmessage = () => this.session.close({ kind: 'taken' });
    this.#tabs.postMessage('mine');
    addEventListener('online', () => this.session.reconnect(), { signal: this.#listeners.signal });
    if (!create && preferences().name) this.session.watchAs(preferences().name);
  }

  get screen(): GameScreen | undefined {
    return this.view.state && this.#screens.get(this.view.state.game.id);
  }

  get listed(): boolean {
    return !!this.#listing;
  }

  /** Puts the table on the LAN server's list, or takes it off. */
  list(listed: boolean): void {
    clearInterval(this.#listing?.timer);
    if (this.#listing) listTable(this.#listing.token);
    this.#listing = undefined;
    if (!listed) return;
    const token = randomText(16);
    const renew = (): void => {
      const { state } = this.view;
      if (state)
        listTable(token, {
          name: state.seats[seatOf(state, state.host)].name,
          game: state.game.id,
          seats: state.seats.length,
          invite: inviteCode(this.session.invite),
        });
    };
    this.#listing = { token, timer: setInterval(renew, LISTING_LIFETIME / 4) };
    renew();
  }

  leaveSummary(): void {
    this.#read = undefined;
    this.#stage();
  }

  /** `yourTurn` is the text for the tab's title, in the element's language. */
  herald(yourTurn: string): void {
    if (this.scene) this.#herald.update(this.view, this.scene, () => this.url, yourTurn);
  }

  close(): void {
    this.#listeners.abort();
    this.session.close();
    this.#redraw.cancel();
    this.list(false);
    this.#herald.close();
    this.#tabs.close();
    this.#vault.close();
  }

  /** A session shows itself several times a second; most of those change nothing. */
  #take(view: TableView): void {
    const old = this.view;
    const same =
      view.state === old.state &&
      (Object.keys(view) as (keyof TableView)[]).every((key) => key === 'state' || isSame(view[key], old[key]));
    if (same || this.#listeners.signal.aborted) return;
    this.view = view;
    if (view.ending) this.list(false);
    this.#stage(view.state !== old.state);
  }

  /** Entries can come several to a frame, so they are drawn `withTheFrame`; the player's own doings at once. */
  #stage(withTheFrame = false): void {
    const { view, screen } = this;
    const { state } = view;
    if (state) {
      if (!this.#screens.has(state.game.id)) void this.#loadScreen(state.game.id);
      const count = (state.play && screen?.summaries?.(state)) || 0;
      if (screen && this.#read?.game !== state.lobbyAt) this.#read = { game: state.lobbyAt, count };
      const summary = !!this.#read && count > this.#read.count && !isOver(state);
      this.scene = { ...sceneOf(view, state, summary), guide: this.#around.guide, bots: this.#around.bots };
    }
    if (withTheFrame) this.#redraw.soon();
    else this.#around.changed();
  }

  async #loadScreen(game: string): Promise<void> {
    this.#screens.set(game, undefined);
    try {
      if (this.view.state!.game.checkHands) this.#vault.loadDeck().catch(() => {});
      this.#screens.set(game, (await poster(game).load()).screen);
      this.#stage();
    } catch (error) {
      this.session.close({ kind: 'crashed', message: String(error) });
    }
  }
}
