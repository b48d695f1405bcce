// One device at one table, from outside. It plugs the replica and the mesh into the table's chart.
import { createActor, type Actor, type InspectionEvent } from 'xstate';
import { randomText } from '../../src/fair/digest.ts';
import type { Body } from '../../src/log/entry.ts';
import { lastGameWithBot } from '../../src/log/marks.ts';
import { Replica, type LogChange, type ReplicaEvents } from '../../src/log/replica.ts';
import { deviceOf, hostKey, seatOf } from '../../src/log/state.ts';
import { allowance } from '../../src/net/allowance.ts';
import { WakefulClock } from '../../src/net/clock.ts';
import { Inbox } from '../../src/net/inbox.ts';
import { inviteCode, tableId, withSpares, type Invite } from '../../src/net/invite.ts';
import { Mesh, type MeshEvents } from '../../src/net/mesh.ts';
import type { Wish } from '../../src/net/messages.ts';
import type { SeatOffer } from '../../src/net/seat-link.ts';
import { Door } from './door.ts';
import { intentAfterDrop } from './intents.ts';
import { factsOf, loadSeatLinks, type Opening } from './opening.ts';
import type { Ports, Services } from './ports.ts';
import type { RequestEvent } from './request.ts';
import { seatOfKey, type Situation } from './situation.ts';
import { tableChart } from './table.ts';
import { viewOf, type Ending, type TableView } from './view.ts';

export interface Observers {
  onView?(view: TableView): void;
  /** XState's inspection of all the table's charts. */
  inspect?(event: InspectionEvent): void;
  /** Stands between the session and each connection that another device carries. */
  tap?: Ports['tap'];
}

/** After a sleep this long, the broker's socket may have died unnoticed. */
const LONG_SLEEP = 15_000;
const PLEAS_PER_SECOND = 8;

export class Session {
  invite: Invite;
  readonly #services: Services;
  readonly #ports: Ports;
  readonly #clock: WakefulClock;
  readonly #table: Actor<typeof tableChart>;
  readonly #door: Door;
  readonly #watchers = new Set<(situation: Situation) => void>();
  readonly #onView?: Observers['onView'];
  #published?: Situation;
  #viewIsDue = false;
  #offer?: SeatOffer;
  #hasMoved = false;

  constructor(services: Services, opening: Opening, { onView, inspect, tap }: Observers = {}) {
    const { games, vault, store, network, breathe, yieldTask, think, pace } = services;
    const { secret } = (this.invite = { ...opening.invite, seat: undefined });
    [this.#services, this.#onView] = [services, onView];
    const crash = (error: unknown): void => this.close({ kind: 'crashed', message: String(error) });
    const clock = (this.#clock = new WakefulClock(services.clock, (gap) => this.#woke(gap)));
    const tools = { games, checker: vault, breathe, yieldTask };
    const replica = new Replica({ table: tableId(secret), tools, store, keyring: vault }, this.#replicaEvents());
    const pleas: Record<string, (now: number) => boolean> = {};
    const children = () => this.#table.getSnapshot().children;
    const ports: Ports = (this.#ports = {
      services,
      games,
      vault,
      clock,
      think,
      pace,
      replica,
      crash,
      stop: (ending) => this.close(ending),
      start: {},
      show: () => this.#show(),
      inspect,
      tap,
      addBrokers: (brokers) => this.#addBrokers(brokers),
      mesh: new Mesh(
        network,
        { secret, run: randomText(32), vault, pass: () => this.invite.pass },
        clock,
        this.#meshEvents(clock),
      ),
      inbox: new Inbox(crash, breathe),
      barredUntil: {},
      rolling: {},
      showRoll: (rolling) => {
        if (rolling.ahead || rolling.owing || ports.rolling.ahead || ports.rolling.owing) this.#show();
        ports.rolling = rolling;
      },
      roll: (call) => children().roll?.send({ type: 'OWN_CALL', call }),
      learn: (news) => this.#tell({ type: 'CHANGED', news }),
      pledge: (key) => this.#tell({ type: 'PLEDGE', key }),
      mayPlead: (key) => (pleas[key] ??= allowance(PLEAS_PER_SECOND, 2 * PLEAS_PER_SECOND))(clock.now()),
      propose: (body) => this.#tellRequest({ type: 'PROPOSE', body }),
      passOver: (key) => children().overseeing?.send({ type: 'PASS_OVER', key }),
      dissent: (dissent) => children().forks?.send({ type: 'DISSENT', ...dissent }),
      situation: () => this.#table.getSnapshot().context.situation,
      watch: (listener) => (this.#watchers.add(listener), () => this.#watchers.delete(listener)),
      ask: (body) => this.#tellRequest({ type: 'ASK', body }),
      isMoving: () => this.view.isMoving,
      notify: (notice) => this.#tell({ type: 'NOTICE', notice }),
    });
    this.#door = new Door(ports, (key) => this.#greet(key));
    this.#table = createActor(tableChart, { input: { ports, opening }, clock, inspect });
    this.#table.subscribe(({ context }) => this.#publish(context.situation, !!context.ending));
    this.#table.start();
    // An error there reaches the table's chart by itself.
    this.#table.getSnapshot().children.request!.subscribe({ next: () => this.#show(), error: () => {} });
  }

  get view(): TableView {
    const view = { ...viewOf(this.#table.getSnapshot(), this.invite), seatLink: this.#offer?.secret };
    return this.#hasMoved ? { ...view, ending: { kind: 'moved', arrived: true } } : view;
  }

  /** Asks for an entry in the log. */
  ask(body: Body): void {
    // A tap may be the first thing that a page hears after a sleep, in which it has lost its office.
    this.#clock.keepUp();
    this.#ports.ask(body);
  }

  /** Takes a seat, or one more on this device. */
  sit(name: string): void {
    const { me, key } = this.#ports.situation();
    this.ask(me < 0 ? { type: 'join', key, name } : { type: 'sit', name });
  }

  wish(change: Wish): void {
    this.#ports.talk?.wish(change);
  }

  /** False if the line is empty or comes too fast. */
  say(text: string): boolean {
    return !!this.#ports.talk?.say(text);
  }

  select(positions: number[]): void {
    this.#ports.talk?.select(positions);
  }

  /** The turn timer waits for a player who reads a round's summary. */
  read(reading: boolean): void {
    this.#ports.learn({ reading });
  }

  /** Makes a link that takes this device's seat to another, or withdraws it. */
  async offerSeat(wanted: boolean): Promise<void> {
    const { offerSeat } = await loadSeatLinks();
    const { replica } = this.#ports;
    if (wanted === !!this.#offer || this.view.ending) return;
    this.#offer?.close();
    this.#offer = wanted
      ? offerSeat(this.#services, replica.key, {
          taken: () => (this.leave(), this.close({ kind: 'moved', arrived: false }), replica.stored()),
          arrived: () => ((this.#hasMoved = true), this.#show()),
          expired: () => void this.offerSeat(false),
        })
      : undefined;
    this.#show();
  }

  goOnline(): void {
    this.#ports.mesh.open();
    void this.#ports.replica.note({ online: true });
    this.#changed();
  }

  /** Goes on without the devices that a majority would need. */
  goOn(): void {
    this.#tell({ type: 'GO_ON' });
  }

  removeWatcher(key: string): void {
    this.#ports.mesh.drop(key, 'removed');
  }

  /** Has the table use these brokers too. The devices in touch follow if this one is the host. */
  move(brokers: string[]): void {
    this.#addBrokers(brokers);
    for (const key of this.#ports.mesh.peers.keys()) this.#tellBrokers(key);
  }

  /** For when the browser reports a new network. */
  reconnect(): void {
    this.#ports.mesh.refresh();
  }

  /** While the page expects to be suspended, the device is out of the rolls. */
  rest(resting: boolean): void {
    this.#ports.learn({ resting });
  }

  /** Steps out at once, for a page that is about to go. */
  leave(): void {
    this.#table.getSnapshot().children.farewell?.send({ type: 'LEAVE' });
    this.rest(true);
  }

  /** Resolves once the devices in touch have signed a game that has just ended, or have had their time. */
  signed(): Promise<void> {
    return new Promise((resolve) => {
      const look = (): void => void (this.#table.getSnapshot().hasTag('signing') || (unsubscribe(), resolve()));
      const { unsubscribe } = this.#table.subscribe(look);
      look();
    });
  }

  /** The saved game, with this device's doubts and proofs. */
  record(): Promise<string> {
    return this.#ports.replica.record();
  }

  close(ending: Ending = { kind: 'taken' }): void {
    if (ending.kind !== 'moved') this.#offer?.close();
    this.#tell({ type: 'STOP', ending });
  }

  #tell(event: Parameters<Actor<typeof tableChart>['send']>[0]): void {
    if (this.#table.getSnapshot().status === 'active') this.#table.send(event);
  }

  #tellRequest(event: RequestEvent): void {
    this.#table.getSnapshot().children.request?.send(event);
  }

  #addBrokers(brokers: string[] | undefined): void {
    this.#keepInvite(withSpares(this.invite, brokers));
    this.#services.reroute?.(this.invite);
  }

  #followPass(pass: string | undefined): void {
    if (!pass || pass === this.invite.pass) return;
    this.#keepInvite({ ...this.invite, pass });
    this.#door.renew();
  }

  #keepInvite(invite: Invite): void {
    this.invite = invite;
    void this.#ports.replica.note({ invite: inviteCode(this.invite) });
    this.#show();
  }

  #tellBrokers(key: string): void {
    const { spares } = this.invite;
    if (spares) this.#ports.mesh.send(key, { t: 'brokers', spares });
  }

  #greet(key: string): void {
    this.#table.getSnapshot().children.heartbeat?.send({ type: 'GREET', key });
    this.#ports.talk?.greet(key);
    this.#tellBrokers(key);
    this.#tellRequest({ type: 'CONNECTED' });
  }

  #changed(): void {
    this.#door.review();
    this.#followPass(this.#ports.replica.state?.pass);
    this.#ports.learn(factsOf(this.#ports));
  }

  #woke(gap: number): void {
    this.#tell({ type: 'WOKE' });
    if (gap > LONG_SLEEP) this.reconnect();
  }

  #publish(situation: Situation, ended: boolean): void {
    this.#show();
    if (ended) {
      this.#watchers.clear();
      this.#ports.inbox.close();
    }
    if (situation === this.#published) return;
    this.#published = situation;
    for (const listener of this.#watchers) listener(situation);
  }

  /** One view for all the steps that one event sets off. */
  #show(): void {
    if (this.#viewIsDue || !this.#onView) return;
    this.#viewIsDue = true;
    queueMicrotask(() => {
      this.#viewIsDue = false;
      this.#onView!(this.view);
    });
  }

  #replicaEvents(): ReplicaEvents {
    return {
      sealed: (batch) => {
        if (batch.entries.some((entry) => 'pass' in entry)) this.#door.renew();
        this.#ports.mesh.broadcast({ t: 'entries', ...batch });
      },
      changed: (change) => {
        if (change?.previous) this.#report(change);
        this.#changed();
      },
      storageFailed: (fault) =>
        fault === 'taken' || fault === 'newer'
          ? this.close({ kind: fault })
          : this.#ports.notify({ kind: 'storage', fault }),
    };
  }

  #report({ lines, previous, dropped }: LogChange): void {
    const { replica, notify } = this.#ports;
    const state = replica.state!;
    if (previous!.host !== state.host) notify({ kind: 'new-host', seat: seatOf(state, state.host) });
    const last = state.lobbyAt > previous!.lobbyAt && lastGameWithBot(state, deviceOf(state, replica.key));
    if (last) notify({ kind: 'last-game', ...last });
    for (const { entry } of lines) if (entry.type === 'move') this.#services.onMove?.(entry.seat, entry.move);
    if (!dropped) return;
    const kept = new Set(lines.flatMap(({ entry }) => (entry.type === 'move' ? entry.sig : [])));
    const count = dropped.lines.filter(({ entry }) => entry.type === 'move' && !kept.has(entry.sig)).length;
    if (count) notify({ kind: 'dropped-entries', count });
    const intent = intentAfterDrop(replica, dropped);
    // After the charts have seen the log that it has to fit.
    if (intent) queueMicrotask(() => this.#tellRequest({ type: 'ASK_AGAIN', intent }));
  }

  #meshEvents(clock: WakefulClock): MeshEvents {
    const state = () => this.#ports.replica.state;
    return {
      // The stored log says who is let in, and whose goodbye counts.
      ready: () => (state() ? undefined : this.#ports.replica.between(state)),
      screen: (key, hasPass) => this.#door.screen(key, hasPass),
      mayPass: (...passage) => this.#door.mayPass(...passage),
      swept: () => this.#door.review(),
      offended: (key, why) => this.#ports.notify({ kind: 'dropped-peer', seat: seatOfKey(state(), key), why }),
      // The host can send a watcher away. A seat is lost only through the log, and that loss may yet be refused.
      // A device without a log believes only those whom it has called at the table's doors.
      dismissed: (key, why, wasCalled) => {
        const { state, key: own } = this.#ports.replica;
        const me = state ? deviceOf(state, own) : -1;
        const isFinal = state
          ? key === hostKey(state) && seatOfKey(state, own) < 0 && !state.devices[me]?.leftOut
          : wasCalled && why !== 'removed';
        if (!isFinal || why === 'version') return;
        if (me >= 0) return this.#ports.learn({ dismissed: why });
        if (why === 'removed') void this.#ports.replica.note({ dismissed: true });
        this.close({ kind: 'dismissed', why });
      },
      admitted: (key) => this.#greet(key),
      signOfLife: () => clock.keepUp(),
      message: (key, message) => this.#ports.inbox.take(key, message),
      changed: () => this.#changed(),
    };
  }
}
