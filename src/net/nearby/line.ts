// A peer connection that was set up without a broker. It cannot be made again without one, so it outlives the
// connections that run over it: each of those is a data channel of its own.
import { allowance } from '../allowance.ts';
import { bindingOf } from '../binding.ts';
import { MAX_BUFFERED, type Connection } from '../network.ts';
import type { IceServer } from '../route.ts';
import { candidateLine, descriptionOf, endpointOf, showsOwnAddress, type Endpoint } from './endpoint.ts';

/** A STUN server that is out of reach must not hold a code up. */
const GATHERING = 1500;
/** Firefox gives up 5 s after its last candidate, and Chromium stops trying an address that has not answered. */
const REMINDER = 3000;
const MOST_CHANNELS = 4;
const LONGEST_NOTE = 4000;

/** What the two ends tell each other beside their connections. */
export interface Note {
  /** The ids of the sender's stations. */
  ids?: string[];
  invite?: string;
}

export class Line {
  readonly isCaller: boolean;
  /** Resolves once both ends hear each other. */
  readonly opened: Promise<void>;
  /** All that the other end has said so far. */
  heard: Note = {};
  onNote?(): void;
  onConnection?(id: string, connection: Connection): void;
  closed = false;
  readonly #peer: RTCPeerConnection;
  readonly #notes: RTCDataChannel;
  readonly #channels = new Set<RTCDataChannel>();
  readonly #mayOpen = allowance(1, 2 * MOST_CHANNELS);
  #reminder?: ReturnType<typeof setInterval>;

  /** With `offer`, this end answers it. */
  static async open(iceServers: IceServer[], offer?: Endpoint): Promise<Line> {
    const line = new Line(iceServers, !offer);
    await line.#gather(offer).catch((error: unknown) => {
      line.close();
      throw error;
    });
    return line;
  }

  private constructor(iceServers: IceServer[], isCaller: boolean) {
    this.isCaller = isCaller;
    this.#peer = new RTCPeerConnection({ iceServers });
    this.#peer.ondatachannel = ({ channel }) => this.#watch(channel, false);
    this.#notes = this.#peer.createDataChannel('notes', { negotiated: true, id: 0 });
    this.#notes.onmessage = ({ data }) => this.#hear(data);
    this.#notes.onclose = () => this.close();
    this.opened = new Promise((resolve) => (this.#notes.onopen = () => resolve(clearInterval(this.#reminder))));
  }

  get endpoint(): Endpoint {
    return endpointOf(this.#peer.localDescription!.sdp);
  }

  get showsOwnAddress(): boolean {
    return showsOwnAddress(this.#peer.localDescription!.sdp);
  }

  get isOpen(): boolean {
    return this.#notes.readyState === 'open';
  }

  get isIdle(): boolean {
    return !this.#channels.size;
  }

  accept(answer: Endpoint): Promise<void> {
    return this.#peer.setRemoteDescription(descriptionOf('answer', answer));
  }

  tell(note: Note): void {
    if (this.isOpen) this.#notes.send(JSON.stringify(note));
  }

  /** Calls the station with this id at the other end. A second connection would be no better than the first. */
  dial(id: string): void {
    if (this.isOpen && this.isIdle) this.#watch(this.#peer.createDataChannel(id), true);
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    clearInterval(this.#reminder);
    // Closing a peer connection fires nothing at its own channels.
    for (const channel of this.#channels) channel.dispatchEvent(new Event('close'));
    this.#peer.close();
    this.onNote?.();
  }

  async #gather(offer?: Endpoint): Promise<void> {
    const peer = this.#peer;
    const gathered = new Promise<void>((resolve) => {
      peer.onicegatheringstatechange = () => peer.iceGatheringState === 'complete' && resolve();
      setTimeout(resolve, GATHERING);
    });
    if (offer) await peer.setRemoteDescription(descriptionOf('offer', offer));
    await peer.setLocalDescription();
    let round = 0;
    const remind = (): void =>
      offer!.candidates.forEach((each, index) => {
        peer.addIceCandidate({ sdpMid: '0', candidate: candidateLine(each, index, ++round) }).catch(() => {});
      });
    if (offer) this.#reminder = setInterval(remind, REMINDER);
    await gathered;
  }

  #hear(data: unknown): void {
    try {
      if (typeof data !== 'string' || data.length > LONGEST_NOTE) return this.close();
      const { ids, invite } = JSON.parse(data) as Record<string, unknown>;
      if (Array.isArray(ids)) this.heard = { ...this.heard, ids: ids.map(String) };
      if (typeof invite === 'string') this.heard = { ...this.heard, invite };
    } catch {
      return this.close();
    }
    this.onNote?.();
  }

  #watch(channel: RTCDataChannel, outgoing: boolean): void {
    const [own, other] = [this.#peer.localDescription?.sdp, this.#peer.remoteDescription?.sdp];
    const binding = outgoing ? bindingOf(own, other) : bindingOf(other, own);
    if (!binding || this.#channels.size >= MOST_CHANNELS || !this.#mayOpen(performance.now())) return channel.close();
    channel.binaryType = 'arraybuffer';
    // The other end confirms a close only once it is awake, so this end does not wait for that.
    const end = (): void => void (this.#channels.delete(channel) && (channel.close(), connection.onClose?.()));
    const connection: Connection = {
      ...binding,
      outgoing,
      send(bytes) {
        if (channel.bufferedAmount > MAX_BUFFERED) end();
        else if (channel.readyState === 'open') channel.send(bytes as Uint8Array<ArrayBuffer>);
      },
      close: end,
    };
    this.#channels.add(channel);
    channel.onmessage = ({ data }) => connection.onMessage?.(data);
    channel.onclose = end;
    const begin = (): void => (this.onConnection ? this.onConnection(channel.label, connection) : end());
    if (channel.readyState === 'open') begin();
    else channel.onopen = begin;
  }
}
