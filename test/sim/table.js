// The real table machines on an in-memory network, played by beginners.
import assert from 'node:assert/strict';
import { GAMES } from '../../machines/games/registry.ts';
import { Session } from '../../machines/table/session.ts';
import { oneOf, seeded } from '../../src/util/random.ts';
import { toText } from '../../src/fair/digest.ts';
import { createVault } from '../../src/fair/vault.ts';
import { isOver } from '../../src/log/state.ts';
import { range } from '../../src/util/lists.ts';
import { beginnerMove, settingsFor, think } from '../support/bot-player.js';
import { memoryStore } from '../support/memory-store.js';
import { toySuite } from './toy-suite.js';
import { World } from './world.js';

// Simulated time does not wait for a file.
await Promise.all(Object.values(GAMES).map((game) => game.loadRules()));

const NAMES = ['Pip', 'Tumble', 'Rattle', 'Clover', 'Domino'];

/** Notes the head of every move that a device stores. */
function notingStore(held) {
  const store = memoryStore();
  const { write } = store;
  store.write = (change) => {
    for (const { entry, head } of change.batch?.lines ?? [])
      if (entry.type === 'move' || entry.type === 'links') held.add(head);
    return write(change);
  };
  return store;
}

const isAboutMoves = ({ kind }) => kind === 'not-done' || kind === 'dropped-entries';

export class SimTable {
  /** Moves that a player had to make again without being told. */
  swallowed = [];
  /** Players take their first roll, which gets a game to its end in half the time. */
  hasty = false;
  /** Hooks for a test: XState's inspection of a device, and a change to its services before it starts. */
  inspect;
  alter;

  constructor(seed, count, suite = toySuite) {
    this.suite = suite;
    this.random = seeded(seed);
    this.world = new World(this.random);
    this.bytes = (length) => toText(Uint8Array.from(range(length), () => this.random() * 256));
    this.invite = { secret: this.bytes(16) };
    this.devices = range(count ?? 2 + Math.floor(this.random() * 4)).map((index) => {
      const held = new Set();
      return { index, held, store: notingStore(held) };
    });
  }

  boot(device, create) {
    const { world, random } = this;
    const node = (device.node = { device });
    const clock = world.clock(node);
    const services = {
      games: GAMES,
      vault: createVault(this.suite, this.bytes),
      network: world.network(node),
      store: device.store,
      clock,
      think: (view) => think({ ...view, level: 1 }, { random }),
      pace: () => 100,
    };
    const inspect = this.inspect && ((event) => this.inspect(event, device));
    this.alter?.(services, device);
    const session = (device.session = new Session(services, { invite: this.invite, create }, { inspect }));
    let last = {};
    const act = async () => {
      clock.setTimeout(act, 100 + random() * 200);
      const { view } = session;
      if (view.state && view.me < 0 && !view.state.play && !view.asked.length) session.sit(NAMES[device.index]);
      if (device.idle) return;
      const move = await beginnerMove(view, random, this.hasty);
      if (!move) return;
      const point = view.state.play;
      if (last.point === point && last.notices === view.notices.filter(isAboutMoves).length)
        this.swallowed.push(`seat ${move.seat} at entry ${view.state.length}`);
      last = { point, notices: view.notices.filter(isAboutMoves).length };
      session.ask(move);
    };
    clock.setTimeout(act, 100);
  }

  /** `cleanly` closes its connections and frees its ids, as a reload does. */
  kill(device, cleanly) {
    if (cleanly) device.session.close();
    Object.assign(device.node, { dead: true, idsFreeAt: this.world.now + 90_000 });
  }

  get views() {
    return this.devices.map(({ session }) => session.view);
  }

  async until(holds, limit = 120_000) {
    assert.ok(holds() || (await this.world.run(limit, holds)), `Never came true: ${holds}\n${this.describe()}`);
  }

  async start(game, settings, seats = GAMES[game].minSeats) {
    const [host, ...guests] = this.devices;
    this.boot(host, { name: NAMES[0], settings: settingsFor(game, settings), online: true });
    for (const guest of guests) this.boot(guest);
    assert.ok(
      await this.world.run(60_000, () => host.session.view.state?.seats.length === this.devices.length),
      'everyone sits down',
    );
    for (let taken = this.devices.length; taken < seats; taken++)
      host.session.ask({ type: 'bot', name: 'Bot', level: 1 });
    host.session.ask({ type: 'start' });
    assert.ok(await this.world.run(60_000, () => this.views.every(({ state }) => state?.play)), 'the game starts');
  }

  finish(limit = 600_000) {
    const settled = () => {
      if (!this.devices.every(({ store }) => store.notes.summary.phase === 'over')) return false;
      const { views } = this;
      return views.every(({ state }) => state && isOver(state) && state.head === views[0].state.head);
    };
    return this.world.run(limit, settled);
  }

  async rematch() {
    const { session } = this.devices[0];
    session.ask({ type: 'lobby' });
    session.ask({ type: 'start' });
    assert.ok(
      await this.world.run(60_000, () => this.views.every(({ state }) => state.play && !isOver(state))),
      'the rematch starts',
    );
  }

  mishap() {
    const { world, random, devices } = this;
    const device =
      (random() < 0.4 && devices.find(({ session }) => session.view.role === 'hosting')) || oneOf(devices, random);
    const lasting = random() * 12_000;
    const kind = oneOf(['connection', 'partition', 'reload', 'crash', 'freeze'], random);
    if (kind === 'connection') Object.assign(oneOf([...world.connections], random) ?? {}, { broken: true });
    else if (kind === 'partition') {
      for (const other of devices) world.groups.set(other, random() < 0.5);
      world.at(world.now + lasting, () => world.groups.clear());
    } else if (device.node.dead || device.node.frozenUntil > world.now) return;
    else if (kind === 'freeze') device.node.frozenUntil = world.now + lasting;
    else {
      this.kill(device, kind === 'reload');
      world.at(world.now + (kind === 'reload' ? 300 : lasting), () => this.boot(device));
    }
  }

  describe() {
    const line = ({ role, ending, state, asked }, index) =>
      `${role} term ${state?.term} host ${state?.host} length ${state?.length} voted ${this.devices[index].store.notes.promise} ${JSON.stringify([state?.play?.value, ending, asked])}`;
    return this.views.map(line).join('\n');
  }
}
