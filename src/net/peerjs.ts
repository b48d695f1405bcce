// The network, on PeerJS. PeerJS retries nothing and times nothing out, so this file does both.
import type { DataConnection, Peer, PeerOptions } from 'peerjs';
import { randomText } from '../fair/digest.ts';
import { LIMITS } from '../log/limits.ts';
import { bindingOf } from './binding.ts';
import type { Connection, Network, Station, StationEvents } from './network.ts';
import type { Route } from './route.ts';

const BROKER_TIMEOUT = 8000;
const CALL_TIMEOUT = 10_000;
/** A peer that reads this far behind is not reading. */
const MAX_BUFFERED = 4 * 1024 * 1024;

/** Importing PeerJS opens a connection as a probe, so it waits until a table goes online. */
export const loadPeerJs = async (): Promise<typeof Peer> => (await import('peerjs')).Peer;

export function peerOptions({ broker, iceServers }: Route): PeerOptions {
  const options: PeerOptions = { token: randomText(12), ...(iceServers && { config: { iceServers } }) };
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
  readonly #pending = new Map<DataConnection, ReturnType<typeof setTimeout>>();
  #peer?: Peer;
  #timer?: ReturnType<typeof setTimeout>;
  #failures = 0;
  #heardBroker = 0;
  #closed = false;

  constructor(ids: string[], route: Route, events: StationEvents) {
    [this.#ids, this.#route, this.#events] = [ids, route, events];
    void this.#register(0);
  }

  dial(id: string): void {
    if (
      !this.#peer?.open ||
      [...this.#pending.keys()].some((call) => call.peer === id && call.peerConnection?.remoteDescription)
    )
      return;
    try {
      this.#watch(this.#peer.connect(id, { reliable: true, serialization: 'raw' }), true);
    } catch {
      // Browsers cap the connections of a page until old ones are collected.
      this.#events.unreachable();
    }
  }

  refresh(): void {
    if (this.#closed) return;
    this.#retire();
    this.#timer = setTimeout(() => void this.#register(0), 100);
  }

  close(): void {
    this.#closed = true;
    this.#retire();
    for (const call of this.#pending.keys()) this.#abandon(call);
  }

  /** Leaves the broker. Destroying the Peer would close its channels too. */
  #retire(): void {
    clearTimeout(this.#timer);
    const peer = this.#peer;
    this.#peer = undefined;
    peer?.disconnect();
  }

  #fail(): void {
    this.#retire();
    this.#events.broker(false);
    this.#timer = setTimeout(() => void this.#register(0), Math.min(250 * 2 ** this.#failures++, 4000));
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
    this.#timer = setTimeout(() => this.#fail(), BROKER_TIMEOUT);
    peer.on(
      'open',
      whileCurrent(() => {
        clearTimeout(this.#timer);
        this.#failures = 0;
        this.#heardBroker = performance.now();
        this.#events.broker(true);
      }),
    );
    peer.on(
      'error',
      whileCurrent(({ type, message }) => {
        if (type === 'unavailable-id' && index + 1 < this.#ids.length) {
          this.#retire();
          void this.#register(index + 1);
        } else if (type === 'peer-unavailable') {
          this.#heardBroker = performance.now();
          // The error is raised on the Peer and names the id only in its text.
          const unanswered = [...this.#pending.keys()].find((call) => message.endsWith(call.peer));
          if (unanswered) this.#abandon(unanswered);
        } else if (type !== 'webrtc') this.#fail();
      }),
    );
    peer.on(
      'disconnected',
      whileCurrent(() => this.#fail()),
    );
    peer.on('call', (call) => call.close());
    peer.on('connection', (call) => {
      // The caller picks these, and the other serializations buffer without limit.
      if (call.serialization !== 'raw' || !call.reliable) return void setTimeout(() => call.close());
      const incoming = [...this.#pending.keys()].filter(({ options }) => options._payload);
      if (incoming.length >= LIMITS.strangers) this.#abandon(incoming[0]);
      this.#watch(call, false);
    });
  }

  #abandon(call: DataConnection): void {
    clearTimeout(this.#pending.get(call));
    this.#pending.delete(call);
    call.close();
  }

  #watch(call: DataConnection, outgoing: boolean): void {
    const started = performance.now();
    const giveUp = (): void => {
      if (!this.#pending.has(call)) return;
      const answered = !!call.peerConnection?.remoteDescription;
      this.#abandon(call);
      if (outgoing && answered) this.#events.unreachable();
      // Neither an answer nor a refusal of any call: the broker's socket may be dead.
      else if (outgoing && this.#heardBroker < started && this.#peer === provider) this.refresh();
    };
    const { provider } = call;
    this.#pending.set(call, setTimeout(giveUp, CALL_TIMEOUT));
    call.on('error', giveUp);
    call.once('open', () => {
      clearTimeout(this.#pending.get(call));
      this.#pending.delete(call);
      this.#heardBroker = performance.now();
      const { localDescription: local, remoteDescription: remote } = call.peerConnection;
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
      call.on('data', (data) => connection.onMessage?.(data));
      call.on('close', () => connection.onClose?.());
      this.#events.connection(connection);
    });
  }
}

export const peerNetwork =
  (route: Route): Network =>
  (ids, events) =>
    new PeerStation(ids, route, events);
