// One device at one table. It wires the parts together and gives the table machine its effects.
import { createActor, fromCallback, type Actor } from 'xstate';
import { randomText } from '../../src/fair/digest.ts';
import { EMPTY_HEAD, FORMAT_VERSION, type Body, type Settings } from '../../src/log/entry.ts';
import { Ledger } from '../../src/log/ledger.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { writeRecord } from '../../src/log/record-writer.ts';
import { deviceOf, hostKey, seatedDevices } from '../../src/log/state.ts';
import { inviteCode, tableId, type Invite } from '../../src/net/invite.ts';
import { Mesh, type Peer } from '../../src/net/mesh.ts';
import type { Goodbye, Message } from '../../src/net/messages.ts';
import type { Notes } from '../../src/log/table-store.ts';
import { tableMachine } from '../table.ts';
import { Autopilot } from './autopilot.ts';
import { Core, type Services } from './core.ts';
import { Duties } from './duties.ts';
import { Election } from './election.ts';
import { Follower } from './follower.ts';
import { Host } from './host.ts';
import { Outbox } from './outbox.ts';
import { Pulse, TICK } from './pulse.ts';
import { Talk } from './talk.ts';
import type { Ending, TableView, Trouble } from './view.ts';

export interface Opening {
  invite: Invite;
  /** Makes a new table. Without it, the session resumes or joins the invite's. */
  create?: { name: string; settings: Settings; online: boolean };
  onView?(view: TableView): void;
}

/** A device's messages beyond this many in the queue are shed, so that none can starve the others. It repeats what matters. */
const BACKLOG = 32;

export class Session {
  readonly invite: Invite;
  readonly #core: Core;
  readonly #actor: Actor<typeof tableMachine>;
  readonly #pulse: Pulse;
  readonly #host: Host;
  readonly #follower: Follower;
  readonly #election: Election;
  readonly #duties: Duties;
  readonly #outbox: Outbox;
  readonly #autopilot: Autopilot;
  readonly #talk: Talk;
  readonly #onView?: (view: TableView) => void;

  constructor(services: Services, opening: Opening) {
    const core = (this.#core = new Core(services, {
      settle: () => this.#settle(),
      stop: (ending) => this.close(ending),
    }));
    this.invite = opening.invite;
    this.#onView = opening.onView;
    this.#pulse = new Pulse(core);
    this.#host = new Host(core);
    this.#duties = new Duties(core);
    this.#talk = new Talk(core);
    this.#election = new Election(core, this.#host);
    this.#outbox = new Outbox(core, this.#duties, this.#host);
    this.#autopilot = new Autopilot(core, this.#duties, this.#outbox);
    this.#follower = new Follower(
      core,
      this.invite.secret,
      () => this.#pulse.hostHasMajority,
      (lines, before) => this.#outbox.lost(lines, before),
    );
    this.#actor = createActor(this.#machine(), { clock: services.clock }).start();
    core.run(() => this.#open(opening));
  }

  get view(): TableView {
    const { state, me, mesh, notices, ending } = this.#core;
    const live = mesh?.live() ?? [];
    const role = this.#role();
    return {
      state,
      me,
      role,
      notices,
      ending,
      online: !!mesh?.online,
      present: state ? [me, ...live.map(({ key }) => deviceOf(state, key))].filter((device) => device >= 0) : [],
      missing: this.#pulse.survey.missing,
      mayGoOn:
        role === 'recovering' &&
        this.#pulse.survey.chosen &&
        this.#pulse.survey.missing.length > 0 &&
        !this.#pulse.patient,
      asked: this.#outbox.asked,
      hands: state ? this.#duties.handsFor(state) : [],
      marked: this.#talk.marked,
      watchers: this.#watchers().map((peer) => ({ key: peer.key, name: this.#talk.nameOf(peer) })),
      chat: this.#talk.chat,
      trouble: this.#trouble(),
    };
  }

  /** Asks for an entry in the log. */
  ask(body: Body): void {
    if (body.type === 'move') this.#autopilot.yield();
    this.#outbox.wish(body);
    this.#show();
    this.#core.poke();
  }

  /** Takes a seat, or one more on this device. */
  sit(name: string): void {
    this.ask(this.#core.me < 0 ? { type: 'join', key: this.#core.key, name } : { type: 'sit', name });
  }

  watchAs(name: string): void {
    this.#core.run(() => this.#talk.watchAs(name));
  }

  /** False if the line is empty or comes too fast. */
  say(text: string): boolean {
    const said = this.#talk.say(text);
    this.#show();
    return said;
  }

  mark(marked: number[]): void {
    this.#talk.mark(marked);
    this.#show();
  }

  goOnline(): void {
    this.#core.run(() => {
      this.#core.mesh.open();
      this.#core.mesh.holdDoor(this.#pulse.survey.chosen);
      return this.#core.store({ notes: { online: true } });
    });
  }

  /** Goes on without the devices that a majority would need. */
  goOn(): void {
    this.#core.run(() => this.#actor.send({ type: 'GO_ON' }));
  }

  removeWatcher(key: string): void {
    this.#core.run(() => this.#core.mesh.drop(key, 'removed'));
  }

  /** For when the browser reports a new network. */
  reconnect(): void {
    this.#core.mesh?.refresh();
  }

  /** The saved game, with the evidence if this device caught a foul. */
  async record(): Promise<string> {
    const core = this.#core;
    await new Promise<void>((resolve) => (core.ending ? resolve() : core.run(() => core.recall(0).finally(resolve))));
    if (!(await core.recall(0))) throw new Error('The earlier games at this table are no longer stored');
    const { refused, rival } = this.#follower.evidence;
    const entries = core.ledger.lines(0, refused?.from).map(({ entry }) => entry);
    return writeRecord([...entries, ...(refused?.entries ?? [])], refused?.seal ?? core.ledger.seal!, rival);
  }

  close(ending: Ending = { kind: 'taken' }): void {
    if (this.#core.ending) return;
    this.#core.ending = ending;
    this.#actor.send({ type: 'STOP' });
    this.#show();
  }

  #machine(): typeof tableMachine {
    const core = this.#core;
    const { clock } = core.services;
    const canvass = (without: () => number[]) => (): void =>
      core.run(() => this.#election.canvass(this.#pulse.survey.nextTerm, without()));
    return tableMachine.provide({
      actors: {
        heartbeat: fromCallback(() => this.#pulse.start()),
      },
      actions: {
        takeCharge: () => this.#host.reset(),
        canvass: canvass(() => []),
        canvassWithoutTheRest: canvass(() => this.#pulse.survey.missing),
        endCanvass: () => this.#election.end(),
        hangUp: () => {
          this.#autopilot.stop();
          // A last word on a foul needs a moment to leave.
          if (core.ending?.kind === 'foul') clock.setTimeout(() => core.mesh.close(), TICK);
          else core.mesh?.close();
        },
      },
    });
  }

  async #open({ invite, create }: Opening): Promise<void> {
    const core = this.#core;
    const { shelf, vault, network, clock } = core.services;
    const fallback =
      <T>(value: T) =>
      (error: unknown): T => (core.storageFailed(error), value);
    const [notes, batches] = await Promise.all([
      shelf.claim().catch(fallback<Partial<Notes>>({})),
      shelf.batches().catch(fallback([])),
    ]);
    const table = tableId(invite.secret);
    const { seed, key } = await vault.open(table, notes.seed);
    if (core.ending) return;
    const online = create?.online ?? notes.online ?? true;
    core.key = key;
    core.mesh = new Mesh(network, { secret: invite.secret, key, run: randomText(32), vault }, clock, {
      screen: (other) => this.#screen(other),
      offended: (other, why) => core.run(() => core.notify({ kind: 'dropped-peer', seat: core.seatOfKey(other), why })),
      dismissed: (other, why) => this.#dismissed(other, why),
      admitted: (peer) => core.run(() => this.#greet(peer)),
      message: (peer, message) => this.#hear(peer, message),
      changed: () => core.poke(),
    });
    if (online) core.mesh.open();
    void core.store({ notes: { seed, online, invite: inviteCode(invite) } });

    const { ledger, whole } = await Ledger.restore(core.tools, batches);
    if (!whole || (batches.length && !notes.seed)) core.notify({ kind: 'storage', fault: 'corrupt' });
    core.ledger = ledger;
    core.promise = Math.max(notes.promise ?? 0, ledger.state?.term ?? 0);
    this.#outbox.resume(notes.pending);
    if (create) {
      const { name, settings } = create;
      await this.#host.append(
        await core.sign({ type: 'open', version: FORMAT_VERSION, table, key, name, settings, at: 0 }, EMPTY_HEAD),
      );
    }
    this.#actor.send({ type: 'OPENED' });
  }

  #role(): TableView['role'] {
    const { value } = this.#actor.getSnapshot();
    if (typeof value === 'string') return value;
    return typeof value.open === 'string' ? value.open : 'recovering';
  }

  #watchers(): Peer[] {
    const core = this.#core;
    return [...(core.mesh?.peers.values() ?? [])].filter(
      ({ key, channels }) => channels.length && core.seatOfKey(key) < 0,
    );
  }

  #trouble(): Trouble | undefined {
    const { mesh, state } = this.#core;
    if (!mesh?.online) return undefined;
    const waiting = this.#role() === 'recovering';
    if (mesh.brokerUp === false && (waiting || !state?.play)) return 'broker';
    if (waiting && mesh.unreachable) return 'ice';
    return !state && this.#actor.getSnapshot().matches({ open: { recovering: { waiting: 'overdue' } } })
      ? 'no-host'
      : undefined;
  }

  #screen(key: string): Goodbye | undefined {
    const core = this.#core;
    if (core.state?.devices[deviceOf(core.state, key)]?.removed) return 'removed';
    return core.seatOfKey(key) < 0 && this.#watchers().filter((peer) => peer.key !== key).length >= LIMITS.watchers
      ? 'crowded'
      : undefined;
  }

  /** Only the host can send a device away. */
  #dismissed(by: string, why: Goodbye): void {
    const { state } = this.#core;
    if (!state || by === hostKey(state)) this.close({ kind: 'dismissed', why });
  }

  #greet(peer: Peer): void {
    this.#pulse.greet(peer);
    this.#talk.greet(peer);
    this.#outbox.hurry();
  }

  #hear(peer: Peer, message: Message): void {
    const core = this.#core;
    this.#pulse.keepUp();
    if (peer.queued >= BACKLOG) return;
    peer.queued++;
    core.run(() => {
      peer.queued--;
      return this.#handle(peer, message);
    });
  }

  async #handle(peer: Peer, message: Message): Promise<void> {
    const { key } = peer;
    switch (message.t) {
      case 'status':
        peer.status = message;
        return this.#follower.compare(message);
      case 'entries':
        await this.#follower.pushed(peer, message);
        // Everyone waits for a witness's link, so that goes out before anything is drawn.
        return this.#core.state?.roll ? undefined : this.#show();
      case 'pull':
        return this.#follower.serve(key, message);
      case 'page':
        return this.#follower.page(key, message);
      case 'request':
        return this.#review() === 'hosting' ? this.#host.request(key, message.entry) : undefined;
      case 'link':
        return this.#host.link(key, message);
      case 'canvass':
        this.#review();
        return this.#election.vote(key, message, this.#pulse.survey.choice);
      case 'vote':
        return this.#election.receive(key, message);
      case 'chat':
      case 'gesture':
      case 'watch':
        return this.#talk.hear(peer, message);
    }
  }

  /** Tells the machine if this one's standing has changed. */
  #review(): TableView['role'] {
    if (this.#pulse.review()) {
      const { survey } = this.#pulse;
      this.#actor.send({ type: 'SURVEY', survey });
      // A paused host, too, stays where invites and returning players look for it.
      this.#core.mesh.holdDoor(survey.chosen);
      this.#outbox.hurry();
    }
    return this.#role();
  }

  async #settle(): Promise<void> {
    const core = this.#core;
    const role = this.#review();
    const { state } = core;
    if (state?.devices[core.me]?.removed) return this.close({ kind: 'dismissed', why: 'removed' });
    const others = state
      ? seatedDevices(state)
          .map((device) => state.devices[device].key)
          .filter((key) => key !== core.key)
      : [];
    core.mesh.reach(others, role === 'recovering');
    this.#follower.catchUp();
    if (role === 'following') await this.#duties.reveal();
    await this.#duties.lookAtCards();
    if (role === 'hosting') await this.#host.work();
    if (role === 'hosting' || role === 'following') {
      await this.#outbox.work(role === 'hosting');
      this.#autopilot.work();
    }
    this.#show();
    core.prepareLink();
  }

  #show(): void {
    this.#onView?.(this.view);
  }
}
