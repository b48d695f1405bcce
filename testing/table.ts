// The real table machines on an in-memory network. A subclass brings the games, and a mind for their players.
import assert from 'node:assert/strict';
import type { InspectionEvent } from 'xstate';
import { holdupOf, proposedWays } from '../machines/holdup.ts';
import { loadCards } from '../machines/table/card-player.ts';
import { loadPolling } from '../machines/table/forks.ts';
import { loadLater } from '../machines/table/once-loaded.ts';
import { loadSeatLinks, type Opening } from '../machines/table/opening.ts';
import type { Services } from '../machines/table/ports.ts';
import { Session } from '../machines/table/session.ts';
import type { Notice, TableView } from '../machines/table/view.ts';
import { hashLink } from '../src/fair/dice.ts';
import { toText } from '../src/fair/digest.ts';
import { createVault, type Suite } from '../src/fair/vault.ts';
import type { BotView } from '../src/game/bot.ts';
import type { Games, Move, Snapshot } from '../src/game/game.ts';
import { loadCardRules, loadMoveRules, loadOldFormat, type Tools } from '../src/log/branch.ts';
import type { Body, Settings } from '../src/log/entry.ts';
import { isPlaying } from '../src/log/rulings.ts';
import { isOver, seatOf, type TableState, type Witness } from '../src/log/state.ts';
import { isLogged } from '../src/log/statements.ts';
import { unsignedGames } from '../src/log/tally.ts';
import { undoable } from '../src/log/undo.ts';
import type { Invite } from '../src/net/invite.ts';
import type { Message } from '../src/net/messages.ts';
import type { Connection } from '../src/net/network.ts';
import { range } from '../src/util/lists.ts';
import { oneOf, seeded, type Random } from '../src/util/random.ts';
import { SimDevice, type SimNode } from './device.ts';
import type { Referee } from './referee.ts';
import { tap, tapped } from './tap.ts';
import { toySuite } from './toy-suite.ts';
import { turnOn } from './turn.ts';
import { World } from './world.ts';

// Simulated time does not wait for a file.
await Promise.all([
  loadOldFormat(),
  loadCardRules(),
  loadMoveRules(),
  loadLater(),
  loadPolling(),
  loadCards(),
  loadSeatLinks(),
]);

const NAMES = ['Pip', 'Tumble', 'Rattle', 'Clover', 'Domino'];
/** How long a player looks at a holdup before taking a way out. */
const HESITATION = 6000;

const isAboutMoves = ({ kind }: Notice): boolean => kind === 'not-done' || kind === 'dropped-entries';

/** One event in a game's story, as far as an undo cares. */
export interface Told {
  seat?: number;
  isUndoable: boolean;
  /** It follows from the move before it, and is taken back with that. */
  isAftermath: boolean;
}

export abstract class Simulation {
  abstract games: Games;
  readonly suite: Suite;
  readonly random: Random;
  readonly world: World;
  readonly errors: unknown[];
  /** So many seeded bytes, as text. */
  readonly bytes: (length: number) => string;
  readonly invite: Invite;
  readonly devices: SimDevice[];
  /** Moves that a player had to make again without being told. */
  swallowed: string[] = [];
  /** Players make the moves that get a game to its end soonest. */
  hasty = false;
  /** Milliseconds between a player's looks at the screen. */
  thinking = 200;
  /** Honest players take the ways that their screens offer, where the table waits for a cheater. */
  takesWays = false;
  /** Honest players move within their time, so no screen may offer to go on without one. */
  isPunctual = false;
  /** How often a player asks to undo, for each look at a move that can be taken back. */
  regrets = 0;
  /** Each key whose owner asked to undo, with the place of that move in the game's story. */
  regretted = new Set<string>();
  /** By key: the seeds of seats that move, which for a moment no device holds. */
  movedSeeds = new Map<string, string>();
  /** What cheaters did, and the files that they made. */
  story: string[] = [];
  files: string[] = [];
  /** Hooks for a test: XState's inspection of a device, and a change to its services before it starts. */
  declare inspect?: (event: InspectionEvent, device: SimDevice) => void;
  declare alter?: (services: Services, device: SimDevice) => void;
  /** Awaited in the full lobby, and before each trick. */
  declare beforeStart?: () => unknown;
  declare between?: () => unknown;
  declare referee?: Referee;
  #seals = new Map<string, string>();
  #leaked: { key: string; link: string }[] = [];

  constructor(seed: number, count?: number, suite: Suite = toySuite) {
    this.suite = suite;
    this.random = seeded(seed);
    this.world = new World(this.random);
    this.errors = this.world.errors;
    this.bytes = (length) => toText(Uint8Array.from(range(length), () => this.random() * 256));
    this.invite = { secret: this.bytes(16) };
    this.devices = [];
    for (let left = count ?? 2 + Math.floor(this.random() * 4); left > 0; left--) this.addDevice();
  }

  abstract think(view: BotView, hasty?: boolean): Promise<Move>;
  abstract settingsFor(game: string, more?: Partial<Settings>): Settings;
  abstract storyOf(snapshot: Snapshot): Told[];

  get tools(): Tools {
    return { games: this.games, checker: createVault(this.suite) };
  }

  addDevice(traits?: Partial<SimDevice>): SimDevice {
    const device: SimDevice = Object.assign(new SimDevice(this.devices.length), traits);
    const { write } = device.store;
    device.store.write = (change) => {
      if (change.batch) this.noteSeal(change.batch.lines.at(-1)!.head, change.batch.seal);
      if (change.batch) this.referee?.stores(device, change.batch);
      return write(change);
    };
    this.devices.push(device);
    return device;
  }

  addWatcher(): SimDevice {
    const device = this.addDevice({ watches: true });
    this.boot(device);
    return device;
  }

  noteSeal(head: string, seal: string): void {
    this.#seals.set(head, seal);
  }

  sealOn(head: string): string | undefined {
    return this.#seals.get(head);
  }

  /** A witness's link, if a cheater owns it or any device has ever sent it. */
  async knownLink({ table, devices }: TableState, { device, salt, used, tip }: Witness): Promise<string | null> {
    const { key } = devices[device];
    const owner = this.devices.find((each) => each.key === key)!;
    if (owner.cheater) return owner.services.vault.link(salt, used);
    return this.#leaked.findLast((each) => each.key === key && hashLink(table, key, each.link) === tip)?.link ?? null;
  }

  /** Every message, as it leaves a device. */
  overhear(device: SimDevice, message: Message): void {
    if (message.t === 'link' && message.link !== this.#leaked.at(-1)?.link)
      this.#leaked.push({ key: device.key, ...message });
    try {
      this.referee?.sent(device, message);
    } catch (error) {
      this.errors.push(error);
    }
  }

  boot(device: SimDevice, create?: Opening['create'], more?: Partial<Opening>): void {
    const { world } = this;
    if (device.isGone) return;
    const node: SimNode = (device.node = { device });
    const vault = createVault(this.suite, this.bytes);
    const { open, sign } = vault;
    vault.open = (...values) => open(...values).then((identity) => ((device.key = identity.key), identity));
    vault.sign = (message) => (this.referee?.signed(device, message), sign(message));
    const services: Services = (device.services = {
      games: this.games,
      vault,
      network: tapped(world.network(node), this, device),
      store: device.store,
      clock: world.clock(node),
      think: (view) => this.think(view),
      pace: () => 100,
    });
    const inspect = this.inspect && ((event: InspectionEvent): void => this.inspect!(event, device));
    const onView = (view: TableView): void => {
      device.view = view;
      try {
        if (!node.dead) this.referee?.sees(device, view);
      } catch (error) {
        this.errors.push(error);
      }
    };
    const tapTunnel = (tunnel: Connection, key: string): Connection => {
      const other = this.devices.find((each) => each.key === key);
      return other ? tap(Object.assign(tunnel, { node: other.node }), this, device) : tunnel;
    };
    this.alter?.(services, device);
    device.session = new Session(
      services,
      { invite: this.invite, create, ...more },
      { inspect, onView, tap: tapTunnel },
    );
    device.view = device.session.view;
    if (!device.watches) this.#play(device, onView);
  }

  #play(device: SimDevice, look: (view: TableView) => void): void {
    const { session, services } = device;
    let last: { point?: string; notices?: Notice } = {};
    const act = async (): Promise<void> => {
      services.clock.setTimeout(act, this.thinking * (0.5 + this.random()));
      const { view } = device;
      if (view.state && view.me < 0 && !view.state.play && !view.asked.length) session.sit(NAMES[device.index % 5]);
      if (!view.state || view.ending) return;
      if (this.takesWays && !device.cheater) {
        look(view);
        this.#takeWay(device);
      }
      if (device.idle) return;
      const wayBack = undoable(view.state);
      if (this.regrets && wayBack?.device === view.me && wayBack.askedAt === undefined && this.random() < this.regrets)
        return this.regret(device);
      if (wayBack?.device === view.me && wayBack.askedAt !== undefined) return;
      const turn = turnOn(view);
      if (!turn) return;
      const move: Body = { type: 'move', seat: turn.seat, move: await this.think(turn, this.hasty) };
      const { point } = view.state;
      const notices = view.notices.findLast(isAboutMoves);
      if (last.point === point && last.notices === notices)
        this.swallowed.push(`seat ${move.seat} at entry ${view.state.length}`);
      last = { point, notices };
      session.ask(move);
    };
    services.clock.setTimeout(act, 100);
  }

  #takeWay(device: SimDevice): void {
    const { view, session } = device;
    const [state, me] = [view.state!, view.me];
    const { now } = this.world;
    if (device.step !== state.step) Object.assign(device, { step: state.step, waitsSince: now });
    const waited = now - device.waitsSince!;
    if (waited < HESITATION || now - (device.lastWay ?? -Infinity) < HESITATION) return;
    if (state.devices[me]?.benched) session.ask({ type: 'back' });
    const isCheater = (other: number): boolean =>
      this.devices.some(({ key, cheater }) => cheater && key === state.devices[other].key);
    const { devices, ways } = holdupOf(view, true) ?? {};
    const offered =
      devices?.some(isCheater) && ways!.findLast((each) => each.device === undefined || isCheater(each.device));
    const way = offered || proposedWays(state, me).findLast((each) => isCheater(each.device!));
    if (!way || (way.id === 'go-on' && waited < 5 * HESITATION + 4000 * device.index)) return;
    device.lastWay = now;
    this.story.push(`${Math.round(now)} ms: device ${device.index} takes the way ${way.id} ${way.device ?? ''}`);
    if (way.id === 'go-on') session.goOn();
    for (const body of way.asks) session.ask(body);
  }

  /** `cleanly` closes its connections and frees its ids, as a reload does. */
  kill(device: SimDevice, cleanly?: boolean): void {
    if (cleanly) device.session.close();
    Object.assign(device.node, { dead: true, idsFreeAt: this.world.now + 90_000 });
  }

  regret(device: SimDevice): void {
    this.regretted.add(`${device.key} ${this.storyOf(undoable(device.view.state!)!.before).length}`);
    device.session.ask({ type: 'undo' });
  }

  /** Opens a seat link on a new device. Once the seat has come, that device stands in the old one's place. */
  async moveSeat(device: SimDevice): Promise<{ next: SimDevice; invite: Invite }> {
    this.movedSeeds.set(device.key, device.store.notes.seed!);
    await device.session.offerSeat(true);
    const invite = { ...this.invite, seat: device.session.view.seatLink };
    const next = this.addDevice({ watches: false });
    this.devices.pop();
    this.referee?.follows(device, next);
    this.boot(next, undefined, { invite });
    await this.until(() => next.view.state || next.view.ending);
    if (next.view.state) this.devices[(next.index = device.index)] = next;
    return { next, invite };
  }

  get views(): TableView[] {
    return this.devices.map(({ session }) => session.view);
  }

  /** The honest devices that have a seat. */
  get honest(): SimDevice[] {
    return this.devices.filter(
      ({ cheater, watches, view }) => !cheater && !watches && !(view.ending?.kind === 'dismissed'),
    );
  }

  async until(holds: () => unknown, limit = 120_000): Promise<void> {
    assert.ok(holds() || (await this.world.run(limit, holds)), `Never came true: ${holds}\n${this.describe()}`);
  }

  async start(
    game: string,
    settings?: Partial<Settings>,
    seats = this.games[game].seats[0],
    inLobby = 0,
  ): Promise<void> {
    const [host, ...guests] = this.devices;
    this.boot(host, { name: NAMES[0], settings: this.settingsFor(game, settings), online: true });
    for (const guest of guests) this.boot(guest);
    await this.until(() => (host.view.state?.seats.length ?? 0) >= this.devices.length);
    await this.beforeStart?.();
    await this.world.run(inLobby);
    // A host that has cheated in the lobby may be host no more.
    const { session, view } = this.devices.find(({ view }) => view.me === this.honest[0]?.view.state!.host) ?? host;
    for (let taken = view.state!.seats.length; taken < seats; taken++)
      session.ask({ type: 'bot', name: 'Bot', level: 1 });
    session.ask({ type: 'start' });
    await this.until(() => this.devices.every(({ view }) => view.state?.play));
  }

  /** Until the honest devices hold one log, with the game at its end and all that they have to say in it. */
  finish(limit = 600_000): Promise<boolean> {
    const isDone = ({ view: { state, me, own }, node }: SimDevice, _: number, [first]: SimDevice[]): boolean =>
      !node.dead &&
      (!!state?.play || this.takesWays) &&
      !isPlaying(state!) &&
      state!.head === first.view.state!.head &&
      (seatOf(state!, me) < 0 ||
        this.takesWays ||
        (!unsignedGames(state!, me).length && own.doubts.every((doubt) => isLogged(state!, me, doubt))));
    return this.world.run(limit, () => this.honest.every(isDone));
  }

  async rematch(): Promise<void> {
    await this.until(() => this.devices.some(({ view }) => view.role === 'hosting'));
    const { session } = this.devices.find(({ view }) => view.role === 'hosting')!;
    session.ask({ type: 'lobby' });
    session.ask({ type: 'start' });
    await this.until(() => this.views.every(({ state }) => state!.play && !isOver(state!)));
  }

  mishap(): void {
    const { world, random, devices } = this;
    const device = (random() < 0.4 && devices.find(({ view }) => view.role === 'hosting')) || oneOf(devices, random);
    const lasting = random() * 12_000;
    const kind = oneOf(['connection', 'partition', 'reload', 'crash', 'freeze', 'lock'], random);
    this.story.push(`${Math.round(world.now)} ms: ${kind}, device ${device.index}, ${Math.round(lasting)} ms`);
    if (kind === 'connection') Object.assign(oneOf([...world.connections], random) ?? {}, { broken: true });
    else if (kind === 'partition') {
      for (const other of devices) world.groups.set(other, random() < 0.5);
      world.at(world.now + lasting, () => world.groups.clear());
    } else if (device.node.dead || world.isFrozen(device.node)) return;
    else if (kind === 'freeze') device.node.frozenUntil = world.now + lasting;
    else if (kind === 'lock') {
      const { session, node } = device;
      session.rest(true);
      world.at(world.now + 200, () => (node.frozenUntil = world.now + lasting));
      world.at(world.now + 201, () => session.rest(false), node);
    } else {
      if (kind === 'reload') device.session.leave();
      this.kill(device, kind === 'reload');
      world.at(world.now + (kind === 'reload' ? 300 : lasting), () => device.node.dead && this.boot(device));
    }
  }

  describe(): string {
    const line = ({ index, cheater, session, store }: SimDevice): string => {
      const { role, ending, state, asked, me, late, owing, own } = session.view;
      const facts = JSON.stringify([
        state?.play?.value,
        ending,
        asked,
        late,
        owing,
        own.doubts.map(({ kind }) => kind),
      ]);
      return `${index}${cheater ? ' (altered)' : ''}: number ${me} ${role} term ${state?.term} host ${state?.host} length ${state?.length} voted ${store.notes.promise} ${facts}`;
    };
    return [
      ...this.story.slice(0, 30),
      `${Math.round(this.world.now)} ms:`,
      ...this.devices.filter(({ session }) => session).map(line),
    ].join('\n');
  }
}
