// The devices that this one is in touch with: calling them, hearing them, and noticing their silence.
import { FORMAT_VERSION } from '../log/entry.ts';
import { LIMITS } from '../log/limits.ts';
import { allowance } from './allowance.ts';
import { Channel, type ChannelEvents, type Identity } from './channel.ts';
import { deviceIds, doorIds, newSecret, privateId, sideDoorIds } from './invite.ts';
import { isFrame, type Goodbye, type Message, type Status } from './messages.ts';
import type { Clock } from './clock.ts';
import { Dialer, type Target } from './dialer.ts';
import type { Connection, Network, Station, StationEvents } from './network.ts';
import type { Relays } from './relays.ts';
import { encode } from './wire.ts';

export const HEARTBEAT = 1000;
/** A device that has been silent for this long is taken to be gone. */
export const SILENCE = 4200;
/** Longer than a roll waits for a witness, so that a phone which wakes in time needs no new connection. */
const DEAD_CONNECTION = 20_000;
const UNPROVED_CONNECTION = 10_000;
/** How long a channel stays beside a newer one, so that what is on its way still arrives. */
const OVERLAP = 2000;
const BAN = 60_000;
/** How long a newcomer tries the host alone. */
const HOST_FIRST = 3000;
/** Those who know a device's private id call that in place of the rest of its ids. */
const USUAL_IDS = 2;
/** From one device: in a second, and at once. */
const NEW_STATUSES = [8, 64] as const;

export interface Peer {
  key: string;
  run: string;
  heard: number;
  /** Since when it has been heard without a break. */
  since: number;
  status?: Status;
  /** Each new status has the whole table looked at again. One that comes too soon counts when it is repeated. */
  mayChange(now: number): boolean;
  /** Oldest first, and when the last was admitted. Two devices may call each other at once, or call again. */
  channels: Channel[];
  admitted: number;
  /** Runs out when it falls silent. */
  timer?: unknown;
}

/** A device heard lately. One that is reloading counts, though it is not `connected`. */
export interface Heard {
  key: string;
  status: Status;
  connected: boolean;
}

/** By key: the private ids that other devices have told this one. */
export type PrivateIds = Record<string, string | undefined>;

export type Door = 'main' | 'side';

export interface MeshEvents extends Pick<ChannelEvents, 'ready' | 'screen' | 'offended' | 'dismissed'> {
  /** Comes before anything else that a message causes. */
  signOfLife(): void;
  message(key: string, message: Message): void;
  admitted(key: string): void;
  /** Without it, every message passes. */
  mayPass?(key: string, message: Message, isOutgoing: boolean): boolean;
  swept?(): void;
  /** Who is heard, what their statuses say, or whether the broker answers. */
  changed(): void;
}

const isSame = (a: Status | undefined, b: Status): boolean => JSON.stringify(a) === JSON.stringify(b);

export class Mesh {
  readonly peers = new Map<string, Peer>();
  /** Unknown until the first attempt ends. */
  brokerUp?: boolean;
  /** The last call that was answered led to no channel. */
  unreachable = false;
  lacksWebRtc = false;
  /** Absent until its code has loaded. */
  relays?: Relays;
  /** A device with the invite speaks another format. */
  otherVersion?: 'newer' | 'older';
  readonly #network: Network;
  readonly #clock: Clock;
  readonly #events: MeshEvents;
  readonly #channels = new Set<Channel>();
  readonly #dialer: Dialer;
  readonly #bans = new Map<string, { why: Goodbye; until: number }>();
  #me: Identity;
  #station?: Station;
  #door?: { kind: Door; station: Station };
  /** Dead pages or squatters have held its usual ids, so it also waits for each player at a private one. */
  #isDisplaced = false;
  readonly #privateStations = new Map<string, Station>();
  #closed = false;

  constructor(network: Network, me: Omit<Identity, 'key'>, clock: Clock, events: MeshEvents) {
    [this.#network, this.#me, this.#clock, this.#events] = [network, { ...me, key: '' }, clock, events];
    this.#dialer = new Dialer(clock, (id) => this.#station?.dial(id));
  }

  /** Call before `open`. */
  identify(key: string, seed?: string): void {
    this.#me = { ...this.#me, key, privateIdFor: seed ? (other) => privateId(seed, other) : undefined };
  }

  get online(): boolean {
    return !!this.#station;
  }

  open(): void {
    if (this.#closed) return;
    // Whoever has the invite can squat on a device's ids. From one that nobody knows, it can still call the others.
    const unknownId = (): string => doorIds(newSecret())[0];
    const ids = [...deviceIds(this.#me.secret, this.#me.key), unknownId()];
    this.#station ??= this.#network(ids, {
      ...this.#stationEvents(),
      broker: (up, index = 0) => {
        // Those whom it calls see that id, so it serves once.
        ids.splice(-1, 1, unknownId());
        this.#isDisplaced ||= index >= USUAL_IDS;
        // What has killed one socket has most likely killed the others.
        if (up && this.brokerUp) this.#refreshOthers();
        this.brokerUp = up;
        this.#dialer.aim([]);
        this.#events.changed();
      },
    });
  }

  /** Doors are the ids at which an invite finds the table. The host holds a main door, and each other player a side door. */
  holdDoor(kind: Door | undefined): void {
    if (kind === this.#door?.kind) return;
    this.#door?.station.close();
    const idsOf = kind === 'main' ? doorIds : sideDoorIds;
    this.#door =
      kind && this.online ? { kind, station: this.#network(idsOf(this.#me.secret), this.#stationEvents()) } : undefined;
  }

  heard(): Heard[] {
    return [...this.peers.values()].flatMap(({ key, status, channels, heard }) =>
      status && this.#isRecent(heard) ? { key, status, connected: channels.length > 0 } : [],
    );
  }

  /** Whether a device has been heard for as long as it takes to miss one. */
  isSteady(key: string): boolean {
    const peer = this.peers.get(key);
    return !!peer && this.#isRecent(peer.heard) && !this.#isRecent(peer.since);
  }

  /** For when a device shows a longer log than its last status told of. */
  noteLength(key: string, length: number): void {
    const peer = this.peers.get(key);
    if (!peer?.status || peer.status.length >= length) return;
    peer.status = { ...peer.status, length };
    this.#events.changed();
  }

  send(key: string, message: Message): void {
    if (this.#mayTell(key, message)) this.#inUse(this.peers.get(key))?.send(message);
  }

  /** The channel to a device, if it is direct and has been heard lately. */
  direct(key: string): Channel | undefined {
    const channel = this.#inUse(this.peers.get(key));
    return channel?.isDirect && this.#isRecent(channel.heard) ? channel : undefined;
  }

  sendDirect(key: string, message: Message): void {
    if (this.#mayTell(key, message)) this.direct(key)?.send(message);
  }

  /** Whether a device that is welcome is not in touch by any way. */
  misses(key: string): boolean {
    return !this.#bans.has(key) && !this.peers.get(key)?.channels.some(({ heard }) => this.#isRecent(heard));
  }

  broadcast(message: Message, to: (peer: Peer) => boolean = () => true): void {
    let bytes: Uint8Array | undefined;
    for (const peer of this.peers.values())
      if (to(peer) && this.#mayTell(peer.key, message)) this.#inUse(peer)?.send(message, (bytes ??= encode(message)));
  }

  /** Keeps calling each of these devices that has no direct channel, and the doors too while there is no host. */
  reach(keys: string[], urgent: boolean, privateIds?: PrivateIds): void {
    const { secret, key: own } = this.#me;
    const idsOf = (key: string, ids = deviceIds(secret, key)): string[] =>
      privateIds?.[key] ? [...ids.slice(0, USUAL_IDS), privateIds[key]] : ids;
    this.#waitPrivately(this.#isDisplaced && this.online ? keys : []);
    const isMissing = (key: string): boolean => !this.#bans.has(key) && !this.direct(key);
    // A device that has just come or reloaded calls the others itself, so they hold back at first.
    const targets = keys.filter(isMissing).map((key): Target => ({
      name: key,
      ids: () => idsOf(key),
      delay: urgent ? 0 : (own < key ? 1 : 3) * HEARTBEAT,
    }));
    if (urgent) targets.unshift({ name: 'door', ids: () => doorIds(secret), delay: 0 });
    if (urgent && !keys.length) targets.push({ name: 'side door', ids: () => sideDoorIds(secret), delay: HOST_FIRST });
    this.#dialer.aim(this.brokerUp !== undefined && !this.#closed ? targets : [], urgent);
  }

  /** Closes what has gone quiet. */
  sweep(): void {
    const now = this.#clock.now();
    for (const channel of this.#channels)
      if (now - channel.heard > (channel.peer ? DEAD_CONNECTION : UNPROVED_CONNECTION)) channel.close();
    for (const [key, peer] of this.peers) {
      if (!peer.channels.length && now - peer.heard > DEAD_CONNECTION) this.peers.delete(key);
      const kept = this.#me.key < key && now - peer.admitted > OVERLAP && this.#inUse(peer);
      if (kept && this.#isRecent(kept.heard))
        for (const channel of peer.channels) if (channel !== kept) channel.close();
    }
    for (const [key, { until }] of this.#bans) if (now > until && this.#bans.delete(key)) this.#events.changed();
    this.relays?.sweep();
    this.#events.swept?.();
  }

  /** After a sleep or a change of network. */
  refresh(): void {
    this.#station?.refresh();
    this.#refreshOthers();
  }

  /** Says why and hangs up. It refuses the device for good if that was removed, and for a while if it broke a limit. */
  drop(key: string, why: Goodbye): void {
    if (!['renewed', 'locked', 'crowded'].includes(why))
      this.#bans.set(key, { why, until: why === 'removed' ? Infinity : this.#clock.now() + BAN });
    for (const channel of this.peers.get(key)?.channels ?? []) channel.close(why);
    this.#clock.clearTimeout(this.peers.get(key)?.timer);
    this.peers.delete(key);
    this.#events.changed();
  }

  close(): void {
    this.#closed = true;
    this.#station?.close();
    this.#station = undefined;
    this.holdDoor(undefined);
    this.#waitPrivately([]);
    for (const channel of this.#channels) channel.close();
    for (const { timer } of this.peers.values()) this.#clock.clearTimeout(timer);
    this.peers.clear();
    this.#dialer.aim([]);
  }

  #refreshOthers(): void {
    this.#door?.station.refresh();
    for (const station of this.#privateStations.values()) station.refresh();
  }

  #waitPrivately(keys: string[]): void {
    const stations = this.#privateStations;
    for (const [key, station] of stations) if (!keys.includes(key) && stations.delete(key)) station.close();
    for (const key of keys)
      if (!stations.has(key)) stations.set(key, this.#network([this.#me.privateIdFor!(key)], this.#stationEvents()));
  }

  /** A direct channel comes first. The lower key takes the newest, and the other end answers where it last heard it. */
  #inUse(peer?: Peer): Channel | undefined {
    if (!peer || peer.channels.length < 2) return peer?.channels[0];
    const direct = peer.channels.filter(({ isDirect, heard }) => isDirect && this.#isRecent(heard));
    const usable = direct.length ? direct : peer.channels;
    return usable.reduce((best, next) => (this.#me.key < peer.key || next.heard >= best.heard ? next : best));
  }

  #mayTell(key: string, message: Message): boolean {
    return this.#events.mayPass?.(key, message, true) ?? true;
  }

  #isRecent(heard: number): boolean {
    return this.#clock.now() - heard < SILENCE;
  }

  /** Reports when a device falls silent. One timer serves many messages, since it looks again when it runs out. */
  #awaitSilence(peer: Peer): void {
    const look = (): void => {
      peer.timer = undefined;
      if (this.#isRecent(peer.heard)) this.#awaitSilence(peer);
      else this.#events.changed();
    };
    peer.timer ??= this.#clock.setTimeout(look, peer.heard + SILENCE - this.#clock.now() + 1);
  }

  #hear(channel: Channel, message: Message): void {
    const peer = this.peers.get(channel.peer!.key);
    if (!peer?.channels.includes(channel) || this.#events.mayPass?.(peer.key, message, false) === false) return;
    const wasSilent = !peer.timer || !this.#isRecent(peer.heard);
    const isNews = message.t === 'status' && !isSame(peer.status, message) && peer.mayChange(channel.heard);
    if (channel.heard - peer.heard > 2 * HEARTBEAT) peer.since = channel.heard;
    peer.heard = channel.heard;
    this.#events.signOfLife();
    if (isNews) peer.status = message;
    this.#awaitSilence(peer);
    if (wasSilent || isNews) this.#events.changed();
    if (isFrame(message)) {
      if (channel.isDirect) this.relays?.take(peer.key, message);
    } else if (message.t !== 'status') this.#events.message(peer.key, message);
  }

  #stationEvents(): StationEvents {
    return {
      connection: (connection) => this.accept(connection),
      broker: () => {},
      unsupported: () => {
        this.lacksWebRtc = true;
        this.#events.changed();
      },
      unreachable: () => {
        this.unreachable = true;
        this.#events.changed();
      },
    };
  }

  accept(connection: Connection): void {
    if (this.#closed) return connection.close();
    const strangers = [...this.#channels].filter((channel) => !channel.peer);
    // The oldest goes, so that idle strangers cannot keep a friend out.
    if (strangers.length >= LIMITS.strangers) strangers[0].close();
    const events = this.#events;
    this.#channels.add(
      new Channel(connection, this.#me, this.#clock, {
        screen: (key, hasPass) => this.#bans.get(key)?.why ?? events.screen(key, hasPass),
        ready: events.ready,
        dismissed: events.dismissed,
        differs: (version) => {
          this.otherVersion = version > FORMAT_VERSION ? 'newer' : 'older';
          events.changed();
        },
        offended: (key, why) => {
          this.drop(key, why);
          events.offended(key, why);
        },
        admitted: (channel) => this.#admit(channel),
        message: (channel, message) => this.#hear(channel, message),
        closed: (channel) => {
          this.#channels.delete(channel);
          const peer = channel.peer && this.peers.get(channel.peer.key);
          if (!peer?.channels.includes(channel)) return;
          peer.channels = peer.channels.filter((other) => other !== channel);
          // A clean close is most often a reload, which gets the full time to come back.
          if (this.#clock.now() - peer.heard < 2 * HEARTBEAT) peer.heard = this.#clock.now();
          events.changed();
        },
      }),
    );
  }

  #admit(channel: Channel): void {
    const { key, run } = channel.peer!;
    const old = this.peers.get(key);
    const now = this.#clock.now();
    const keep = old?.run === run ? old.channels.slice(-2) : [];
    const stale = old?.channels.filter((other) => !keep.includes(other)) ?? [];
    const since = old && now - old.heard <= 2 * HEARTBEAT ? old.since : now;
    const peer: Peer = Object.assign(old ?? { mayChange: allowance(...NEW_STATUSES) }, {
      key,
      run,
      heard: now,
      since,
      admitted: now,
      channels: [...keep, channel],
    });
    this.peers.set(key, peer);
    for (const other of stale) other.close();
    this.unreachable = false;
    this.#awaitSilence(peer);
    this.#events.changed();
    this.#events.admitted(key);
  }
}
