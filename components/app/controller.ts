// Runs the app's chart for an element, draws the element when the chart moves, and tells the page what has happened.
import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { createActor, type Actor } from 'xstate';
import { appChart, type AppCommand, type AppSnapshot } from '../../machines/app.ts';
import type { Visit } from '../../machines/platform.ts';
import { inviteUrl, type Invite } from '../../src/net/invite.ts';
import { publicHref } from '../../src/net/lan.ts';
import { loadScreen } from '../games/screens.ts';
import { sceneOf, type Later, type Scene } from '../table/scene.ts';
import { NextFrame } from './next-frame.ts';
import type { PageEvents } from './page-events.ts';
import { platformFor, type Page } from './platform.ts';

export class AppController implements ReactiveController {
  readonly actor: Actor<typeof appChart>;
  /** The open table, as of the element's last update. */
  scene?: Scene;
  readonly #host: ReactiveControllerHost;
  readonly #page: Page;
  readonly #redraw: NextFrame;
  #snapshot: AppSnapshot;
  #later?: Later;
  #table?: { events?: PageEvents };
  #address?: Pick<Scene, 'url' | 'route'> & { invite: Invite };

  constructor(host: ReactiveControllerHost, page: Page) {
    [this.#host, this.#page] = [host, page];
    this.#redraw = new NextFrame(() => host.requestUpdate());
    this.actor = createActor(appChart, { input: { platform: platformFor(page) } }).start();
    this.#snapshot = this.actor.getSnapshot();
    this.actor.subscribe((snapshot) => this.#follow(snapshot));
    host.addController(this);
  }

  get context(): AppSnapshot['context'] {
    return this.#snapshot.context;
  }

  send(command: AppCommand): void {
    this.actor.send(command);
  }

  hostUpdate(): void {
    const invite = this.context.view?.invite;
    if (invite && invite !== this.#address?.invite)
      this.#address = { invite, url: inviteUrl(publicHref(), invite), route: this.#page.routesOf(invite)[0] };
    this.scene = this.#table && sceneOf(this.#snapshot, this.#address!, this.#later);
  }

  hostUpdated(): void {
    if (this.scene) this.#table?.events?.update(this.scene);
  }

  #follow(snapshot: AppSnapshot): void {
    const before = this.context;
    if (snapshot === this.#snapshot) return;
    this.#snapshot = snapshot;
    const { visit, view } = snapshot.context;
    if (visit !== before.visit) this.#enter(visit);
    const game = view?.state?.game;
    if (game && game !== before.view?.state?.game) this.#drawAfter(loadScreen(game.id));
    // Views can come several to a frame, and a move is signed and sent before it is drawn.
    // A selection builds on the one on show, so that is drawn at once.
    const isSameSelection = `${view?.selected}` === `${before.view?.selected}` || view?.state !== before.view?.state;
    if (before.view?.state && view?.state && view !== before.view && isSameSelection) this.#redraw.soon();
    else this.#host.requestUpdate();
  }

  #enter(visit: Visit | undefined): void {
    this.#table?.events?.close();
    this.#redraw.cancel();
    this.#table = visit && {};
    const table = this.#table;
    if (table)
      this.#drawAfter(
        import('../table/later.ts').then((later) => {
          this.#later = later;
          table.events = new later.PageEvents(this.#page.fire);
        }),
      );
  }

  #drawAfter(loading: Promise<unknown>): void {
    loading.then(
      () => this.#host.requestUpdate(),
      (error) => this.send({ type: 'table.crash', message: String(error) }),
    );
  }
}
