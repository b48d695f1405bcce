// The network, on PeerJS. PeerJS retries nothing and times nothing out, so this file does both.
import type { DataConnection, Peer, PeerOptions } from 'peerjs';
import { randomText } from '../fair/digest.ts';
import { LIMITS } from '../log/limits.ts';
import { bindingOf } from './binding.ts';
import { systemClock as clock } from './clock.ts';
import { MAX_BUFFERED, type Connection, type Network, type Station, type StationEvents } from './network.ts';
import { DEFAULT_ICE_SERVERS, type Route } from './route.ts';

/** A broker that takes this long is reported as down, but still waited for: the public one has taken minutes. */
const BROKER_IS_SLOW = 8000;
const BROKER_TIMEOUT = 60_000;
const LONGEST_PAUSE = 10_000;
/** A socket that has said nothing for this long is checked when it is next needed. */
const BROKER_SILENCE = 4000;
const ECHO_TIMEOUT = 2000;
const CALL_TIMEOUT = 10_000;

/** Importing PeerJS opens a connection as a probe, so it waits until a table goes online. */
export const loadPeerJs = async (): Promise<typeof Peer> => (await import('peerjs')).Peer;

export function peerOptions({ broker, iceServers = DEFAULT_ICE_SERVERS }: Route): PeerOptions {
  const options: PeerOptions = { token: randomText(12), config: { iceServers } };
  if (!broker) return options;
  const url = new URL(broker);
  const secure = url.protocol === 'https:';
  return {
    ...options,
    secure,
    host: url.hostname,
    port: Number(url.port) || (secure ? 443 : 80),
    path: url.pathname,
    key: url.searchParams.get('key') ?? 'peerjs',
  };
}

class PeerStation implements Station {
  readonly #ids: string[];
  readonly #route: Route;
  readonly #events: StationEvents;
  /** Connections not yet open, with their timers. */
  readonly #pending = new Map<DataConnection, unknown>();
  #peer?: Peer;
  /** Runs out when the broker is late with an answer, or is to be tried again. */
  #timer?: unknown;
  #failures = 0;
  #heardBroker = 0;
  /** How long it took to accept this socket. */
  #slowness = 0;
  #closed = false;

  constructor(ids: string[], route: Route, events: StationEvents) {
    [this.#ids, this.#route, this.#events] = [ids, route, events];
    void this.#register(0);
  }

  dial(id: string): void {
    if ([...this.#pending.keys()].some((call) => call.peer === id && call.peerConnection?.remoteDescription)) return;
    this.#call(id);
    if (this.#peer?.open && clock.now() - this.#heardBroker > BROKER_SILENCE) this.refresh();
  }

  /** A station that calls itself hears its own offer if the socket is alive. */
  refresh(): void {
    if (!this.#peer?.open) return void this.#register(0);
    if (this.#timer) return;
    this.#wait(ECHO_TIMEOUT + 2 * this.#slowness, () => void this.#register(0));
    this.#call(this.#peer.id);
  }

  close(): void {
    this.#closed = true;
    this.#retire();
    for (const call of this.#pending.keys()) this.#abandon(call);
  }

  #call(id: string): void {
    try {
      if (this.#peer?.open) this.#watch(this.#peer.connect(id, { reliable: true, serialization: 'raw' }), true);
    } catch {
      // Browsers cap the connections of a page until old ones are collected.
      this.#events.unreachable();
    }
  }

  #wait(delay: number, task?: () => void): void {
    clock.clearTimeout(this.#timer);
    this.#timer = task && clock.setTimeout(task, delay);
  }

  #hearBroker(): void {
    this.#wait(0);
    this.#heardBroker = clock.now();
  }

  /** Leaves the broker. Destroying the Peer would close its channels too. */
  #retire(): void {
    this.#wait(0);
    const peer = this.#peer;
    this.#peer = undefined;
    peer?.disconnect();
  }

  /** The pause is partly random, so that the devices which one outage has hit do not all come back at once. */
  #fail(): void {
    this.#retire();
    const pause = Math.min(400 * 2 ** this.#failures++, LONGEST_PAUSE) * (0.5 + Math.random() / 2);
    this.#wait(pause, () => void this.#register(0));
    this.#events.broker(false);
  }

  async #register(index: number): Promise<void> {
    const PeerClass = await loadPeerJs().catch(() => undefined);
    if (this.#closed) return;
    this.#retire();
    let peer: Peer;
    try {
      peer = this.#peer = new PeerClass!(this.#ids[index], peerOptions(this.#route));
    } catch {
      // PeerJS did not load, or the page may not open this socket.
      return this.#fail();
    }
    const whileCurrent =
      <T extends unknown[]>(handle: (...values: T) => void) =>
      (...values: T): void =>
        void (this.#peer === peer && handle(...values));
    const started = clock.now();
    this.#wait(BROKER_IS_SLOW, () => {
      this.#wait(BROKER_TIMEOUT * Math.min(1 + this.#failures, 5), () => this.#fail());
      this.#events.broker(false);
    });
    peer.on(
      'open',
      whileCurrent(() => {
        this.#hearBroker();
        [this.#failures, this.#slowness] = [0, clock.now() - started];
        this.#events.broker(true, index);
      }),
    );
    peer.on(
      'error',
      whileCurrent(({ type, message }) => {
        if (type === 'unavailable-id' && index + 1 < this.#ids.length) {
          this.#retire();
          void this.#register(index + 1);
        } else if (type === 'peer-unavailable') {
          this.#hearBroker();
          // The error is raised on the Peer and names the id only in its text.
          const unanswered = [...this.#pending.keys()].find((call) => message.endsWith(call.peer));
          if (unanswered) this.#abandon(unanswered);
        } else if (type === 'browser-incompatible') {
          this.close();
          this.#events.unsupported();
        } else if (type !== 'webrtc') this.#fail();
      }),
    );
    peer.on(
      'disconnected',
      whileCurrent(() => this.#fail()),
    );
    peer.on('call', (call) => call.close());
    peer.on('connection', (call) => {
      this.#hearBroker();
      // The caller picks these, and the other serializations buffer without limit.
      if (call.peer === peer.id || call.serialization !== 'raw' || !call.reliable)
        return void setTimeout(() => call.close());
      const incoming = [...this.#pending.keys()].filter(({ options }) => options._payload);
      if (incoming.length >= LIMITS.strangers) this.#abandon(incoming[0]);
      this.#watch(call, false);
    });
  }

  #forget(call: DataConnection): void {
    clock.clearTimeout(this.#pending.get(call));
    this.#pending.delete(call);
  }

  #abandon(call: DataConnection): void {
    this.#forget(call);
    call.close();
  }

  #watch(call: DataConnection, outgoing: boolean): void {
    const giveUp = (): void => {
      if (!this.#pending.has(call)) return;
      const answered = !!call.peerConnection?.remoteDescription;
      this.#abandon(call);
      if (outgoing && answered) this.#events.unreachable();
    };
    this.#pending.set(call, clock.setTimeout(giveUp, CALL_TIMEOUT + this.#slowness));
    call.on('error', giveUp);
    const early: unknown[] = [];
    let hear = (data: unknown): unknown => early.push(data);
    call.on('data', (data) => hear(data));
    const begin = (): void => {
      const { localDescription: local, remoteDescription: remote } = call.peerConnection;
      // A busy Chromium can open the channel before it shows the answer.
      if (!remote) return call.peerConnection.addEventListener('signalingstatechange', begin, { once: true });
      this.#forget(call);
      const binding = outgoing ? bindingOf(local?.sdp, remote?.sdp) : bindingOf(remote?.sdp, local?.sdp);
      if (!binding) return call.close();
      const connection: Connection = {
        ...binding,
        outgoing,
        send(bytes) {
          if (call.dataChannel?.bufferedAmount > MAX_BUFFERED) call.close();
          else if (call.open) void call.send(bytes);
        },
        close: () => call.close(),
      };
      hear = (data) => connection.onMessage?.(data);
      call.on('close', () => connection.onClose?.());
      this.#events.connection(connection);
      early.forEach(hear);
    };
    call.once('open', begin);
  }
}

export const peerNetwork =
  (route: Route): Network =>
  (ids, events) =>
    new PeerStation(ids, route, events);
