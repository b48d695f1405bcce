// Several devices in one page: the real table machines and cryptography, over real data channels.
import broker from '/broker.js';
import { GAMES } from '../../machines/games/registry.ts';
import { Session } from '../../machines/table/session.ts';
import { seeded } from '../../src/util/random.ts';
import { createVault } from '../../src/fair/vault.ts';
import { nextHead, requestDigest, sealDigest } from '../../src/log/entry.ts';
import { need } from '../../src/log/state.ts';
import { newSecret } from '../../src/net/invite.ts';
import { systemClock } from '../../src/net/clock.ts';
import { peerNetwork } from '../../src/net/peerjs.ts';
import { withLocalStun } from '../../src/net/route.ts';
import { decode, encode } from '../../src/net/wire.ts';
import { memoryStore } from '../../testing/memory-store.ts';
import { beginnerMove, settingsFor, think } from './bot-player.js';
import { until } from './until.js';

export const network = peerNetwork(withLocalStun({ broker }));
const random = seeded(1);
const everyDevice = [];

afterEach(() => everyDevice.splice(0).forEach(({ session }) => session.close()));

/** A device that a test can alter: it holds its own keys, and can drop or make up messages. */
export class Device {
  vault = createVault();
  store = memoryStore();
  connections = [];
  received = [];
  /** What the bots of this device were told. */
  botViews = [];
  /** Messages for which these are true are dropped. `dropsIn` also gets the sender's key. */
  dropsOut = () => false;
  dropsIn = () => false;

  constructor(invite, create) {
    this.invite = invite;
    this.boot(create);
    everyDevice.push(this);
  }

  boot(create) {
    this.session?.close();
    const services = {
      games: GAMES,
      vault: this.vault,
      store: this.store,
      clock: systemClock,
      pace: () => 0,
      network: (ids, events) =>
        network(ids, { ...events, connection: (connection) => events.connection(this.#tap(connection)) }),
      think: (view) => (this.botViews.push(view), think(view, { random })),
    };
    this.session = new Session(services, { invite: this.invite, create });
  }

  #tap(connection) {
    const tapped = { ...connection, send: (bytes) => this.dropsOut(decode(bytes)) || connection.send(bytes) };
    connection.onClose = () => tapped.onClose();
    connection.onMessage = (data) => {
      const message = decode(data);
      connection.key ??= message.key;
      this.received.push(message);
      if (!this.dropsIn(message, connection.key)) tapped.onMessage(data);
    };
    this.connections.push(connection);
    return tapped;
  }

  get view() {
    return this.session.view;
  }

  get state() {
    return this.view.state;
  }

  get key() {
    return this.state.devices[this.view.me].key;
  }

  get nextLink() {
    const { salt, used } = this.state.devices[this.view.me].chain;
    return this.vault.link(salt, used);
  }

  send(message, to) {
    for (const connection of this.connections) if (!to || connection.key === to.key) connection.send(encode(message));
  }

  /** A request for the end of this device's log, whether or not the rules allow it. */
  async sign(body, { length, head } = this.state) {
    const entry = { by: this.view.me, at: length, ...body };
    return { ...entry, sig: await this.vault.sign(requestDigest(head, entry)) };
  }

  /** As a host that checks nothing. */
  async publish(entries, to) {
    const { term, length, head } = this.state;
    const seal = await this.vault.sign(
      sealDigest({ term, length: length + entries.length, head: entries.reduce(nextHead, head) }),
    );
    this.send({ t: 'entries', from: length, entries, seal }, to);
  }

  notice(kind) {
    return until(() => this.view.notices.find((notice) => notice.kind === kind));
  }
}

export const inStep = (devices) =>
  devices.every(
    ({ state, view }) =>
      state?.head === devices[0].state.head &&
      state.point === devices[0].state.point &&
      !view.asked.length &&
      !state.roll &&
      state.playedAt < state.length,
  );

/** Device `n` sits in seat `n`, and the first hosts. `prepare` runs in the lobby. */
export async function startTable(game, count, { settings, prepare } = {}) {
  const invite = { secret: newSecret() };
  const devices = [new Device(invite, { name: 'Seat 0', settings: settingsFor(game, settings), online: true })];
  while (devices.length < count) {
    const guest = new Device(invite);
    await until(() => guest.state);
    guest.session.sit(`Seat ${devices.push(guest) - 1}`);
    await until(() => guest.state.devices[guest.view.me]?.chain);
  }
  await prepare?.(devices);
  devices[0].session.ask({ type: 'start' });
  await until(() => devices[0].state?.play);
  return devices;
}

/** Beginners play until `done` holds, with everyone in step. `choose` may replace a move. */
export const playUntil = (devices, done, choose = (move) => move) =>
  until(async () => {
    if (!inStep(devices)) return false;
    const { state } = devices[0];
    const wanted = need(state);
    if (!wanted?.automatic && done(state, wanted)) return true;
    for (const device of devices) {
      const body = await beginnerMove(device.view, random);
      if (body) device.session.ask({ ...body, move: choose(body.move, device) });
    }
  }, 90_000);

export const turnOf =
  (seat, more = () => true) =>
  (state, wanted) =>
    wanted?.kind === 'move' && wanted.seat === seat && more(state.play.context);
