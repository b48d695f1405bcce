// The devices that this one is in touch with: calling them, hearing them, and noticing their silence.
import { LIMITS } from '../log/limits.ts';
import { Channel, type ChannelEvents, type Identity } from './channel.ts';
import { deviceIds, doorIds } from './invite.ts';
import type { Goodbye, Message, Status } from './messages.ts';
import type { Clock, Link, Network, Station, StationEvents } from './network.ts';
import { encode } from './wire.ts';

export const HEARTBEAT = 1000;
/** A device that has been silent for this long is taken to be gone. */
export const SILENCE = 4200;
const DEAD_LINK = 10_000;
const HEAD_START = 400;
const BAN = 60_000;
const DOOR = 'door';

export interface Peer {
  key: string;
  run: string;
  heard: number;
  status?: Status;
  channels: Channel[];
  /** Its messages that wait to be handled. */
  queued: number;
}

export interface MeshEvents extends Pick<ChannelEvents, 'screen' | 'offended' | 'dismissed'> {
  message(peer: Peer, message: Message): void;
  admitted(peer: Peer): void;
  changed(): void;
}

export class Mesh {
  readonly peers = new Map<string, Peer>();
  /** Unknown until the first attempt ends. */
  brokerUp?: boolean;
  /** The last call that was answered led to no channel. */
  unreachable = false;
  readonly #network: Network;
  readonly #me: Identity;
  readonly #clock: Clock;
  readonly #events: MeshEvents;
  readonly #channels = new Set<Channel>();
  readonly #calls = new Map<string, { tries: number; next: number }>();
  readonly #bans = new Map<string, { why: Goodbye; until: number }>();
  #station?: Station;
  #door?: Station;
  #closed = false;

  constructor(network: Network, me: Identity, clock: Clock, events: MeshEvents) {
    [this.#network, this.#me, this.#clock, this.#events] = [network, me, clock, events];
  }

  get online(): boolean {
    return !!this.#station;
  }

  open(): void {
    if (this.#closed) return;
    this.#station ??= this.#network(deviceIds(this.#me.secret, this.#me.key), {
      ...this.#stationEvents(),
      broker: (up) => {
        this.brokerUp = up;
        if (up) this.#calls.clear();
        this.#events.changed();
      },
    });
  }

  /** The host keeps one of the table's own ids, at which an invite finds it. */
  holdDoor(hold: boolean): void {
    if (hold && this.online) this.#door ??= this.#network(doorIds(this.#me.secret), this.#stationEvents());
    else {
      this.#door?.close();
      this.#door = undefined;
    }
  }

  /** Devices heard lately. One that is reloading counts, though it has no channel. */
  live(): Peer[] {
    const now = this.#clock.now();
    return [...this.peers.values()].filter((peer) => peer.status && now - peer.heard < SILENCE);
  }

  send(key: string, message: Message): void {
    this.peers.get(key)?.channels.at(-1)?.send(encode(message));
  }

  broadcast(message: Message, to: (peer: Peer) => boolean = () => true): void {
    let bytes: Uint8Array | undefined;
    for (const peer of this.peers.values()) if (to(peer)) peer.channels.at(-1)?.send((bytes ??= encode(message)));
  }

  /** Calls each of these devices that is not in touch, and the door too while there is no host. */
  reach(keys: string[], urgent: boolean): void {
    const now = this.#clock.now();
    const missing = keys.filter((key) => !this.peers.get(key)?.channels.some(({ heard }) => now - heard < SILENCE));
    const targets = urgent ? [DOOR, ...missing] : missing;
    for (const target of this.#calls.keys()) if (!targets.includes(target)) this.#calls.delete(target);
    if (!this.brokerUp) return;
    for (const target of targets) {
      // A device that has just come or reloaded calls the others itself, so they hold back at first.
      const call = this.#calls.get(target) ?? {
        tries: 0,
        next: urgent ? now : now + (this.#me.key < target ? 1 : 3) * HEARTBEAT,
      };
      this.#calls.set(target, call);
      if (now < call.next || this.#bans.has(target)) continue;
      const ids = target === DOOR ? doorIds(this.#me.secret) : deviceIds(this.#me.secret, target);
      // The first id is nearly always the right one, so it gets a head start on the rest.
      for (const id of call.tries === 0 ? ids.slice(0, 1) : call.tries === 1 ? ids.slice(1) : ids)
        this.#station!.dial(id);
      const longest = (urgent || call.tries < 5) && call.tries < 40 ? 6000 : 30_000;
      call.next = now + (call.tries ? Math.min(750 * 2 ** call.tries, longest) : HEAD_START);
      call.tries++;
    }
  }

  /** Closes what has gone quiet. */
  sweep(): void {
    const now = this.#clock.now();
    for (const channel of this.#channels) if (now - channel.heard > DEAD_LINK) channel.close();
    for (const [key, peer] of this.peers)
      if (!peer.channels.length && now - peer.heard > DEAD_LINK) this.peers.delete(key);
    for (const [key, { until }] of this.#bans) if (now > until) this.#bans.delete(key);
  }

  /** After a sleep or a change of network. */
  refresh(): void {
    this.#station?.refresh();
    this.#door?.refresh();
  }

  /** Says why, hangs up, and refuses the device for a while, or for good if it was removed. */
  drop(key: string, why: Goodbye): void {
    this.#bans.set(key, { why, until: why === 'removed' ? Infinity : this.#clock.now() + BAN });
    for (const channel of this.peers.get(key)?.channels ?? []) channel.close(why);
    this.peers.delete(key);
  }

  close(): void {
    this.#closed = true;
    this.#station?.close();
    this.#station = undefined;
    this.holdDoor(false);
    for (const channel of this.#channels) channel.close();
    this.peers.clear();
  }

  #stationEvents(): StationEvents {
    return {
      link: (link) => this.#accept(link),
      broker: () => {},
      unreachable: () => {
        this.unreachable = true;
        this.#events.changed();
      },
    };
  }

  #accept(link: Link): void {
    if (this.#closed) return link.close();
    const strangers = [...this.#channels].filter((channel) => !channel.peer);
    // The oldest goes, so that idle strangers cannot keep a friend out.
    if (strangers.length >= LIMITS.strangers) strangers[0].close();
    const events = this.#events;
    this.#channels.add(
      new Channel(link, this.#me, this.#clock, {
        screen: (key) => this.#bans.get(key)?.why ?? events.screen(key),
        dismissed: events.dismissed,
        offended: (key, why) => {
          this.drop(key, why);
          events.offended(key, why);
        },
        admitted: (channel) => this.#admit(channel),
        message: (channel, message) => {
          const peer = this.peers.get(channel.peer!.key);
          if (!peer?.channels.includes(channel)) return;
          peer.heard = channel.heard;
          events.message(peer, message);
        },
        closed: (channel) => {
          this.#channels.delete(channel);
          const peer = channel.peer && this.peers.get(channel.peer.key);
          if (!peer?.channels.includes(channel)) return;
          peer.channels = peer.channels.filter((other) => other !== channel);
          // A clean close is most often a reload, which gets the full time to come back.
          if (this.#clock.now() - peer.heard < 2 * HEARTBEAT) peer.heard = this.#clock.now();
        },
      }),
    );
  }

  #admit(channel: Channel): void {
    const { key, run } = channel.peer!;
    const old = this.peers.get(key);
    const now = this.#clock.now();
    // Two devices may call each other at once. Only the lower key picks among such twins, so that one survives.
    const keep =
      old?.run === run && this.#me.key > key ? old.channels.filter(({ heard }) => now - heard < SILENCE).slice(-2) : [];
    const stale = old?.channels.filter((other) => !keep.includes(other)) ?? [];
    const peer = Object.assign(old ?? { queued: 0 }, { key, run, heard: now, channels: [...keep, channel] });
    this.peers.set(key, peer);
    for (const other of stale) other.close();
    this.unreachable = false;
    this.#events.admitted(peer);
  }
}
