// A connection that a third device carries. Its ends sign every message with its place in the row, so the carrier can
// read and delay it, as a table's messages hold no secret, but can neither change, repeat nor leave out any.
import { digest, toBytes, toText } from '../fair/digest.ts';
import { LIMITS } from '../log/limits.ts';
import { Queue } from '../util/queue.ts';
import type { Identity } from './channel.ts';
import type { Clock } from './clock.ts';
import { FRAME_CHARACTERS, type Frame } from './messages.ts';
import type { Connection } from './network.ts';

/** What a frame takes of a carrier's time, in milliseconds: at most 125 frames or 170 kB of text a second. */
export const costOf = ({ data = '' }: Frame): number => 8 + data.length / 170;

/** How far an end may run ahead of that pace, and how far behind it may fall. */
export const HEAD_START = 500;
const LONGEST_WAIT = 20_000;
const MOST_UNCHECKED = 256;
const MESSAGE_CHARACTERS = Math.ceil((LIMITS.messageBytes * 4) / 3);

export interface TunnelEnds {
  me: Pick<Identity, 'key' | 'vault'>;
  other: string;
  via: string;
  outgoing: boolean;
  /** The caller's nonce, and the answerer's. */
  id: string;
  nonce: string;
}

export class Tunnel implements Connection {
  readonly binding: string;
  readonly pair: string;
  readonly outgoing: boolean;
  readonly via: string;
  readonly id: string;
  onMessage?: Connection['onMessage'];
  onClose?: Connection['onClose'];
  closed = false;
  readonly #ends: TunnelEnds;
  readonly #clock: Clock;
  readonly #carry: (frame: Frame) => void;
  readonly #sending = new Queue();
  readonly #checking = new Queue();
  #sent = 0;
  #received = 0;
  #unchecked = 0;
  #freeAt = 0;
  #unfinished = '';

  constructor(ends: TunnelEnds, clock: Clock, carry: (frame: Frame) => void) {
    const { me, other, outgoing, id, nonce } = ends;
    [this.#ends, this.#clock, this.#carry] = [ends, clock, carry];
    [this.outgoing, this.via, this.id] = [outgoing, ends.via, id];
    this.pair = this.binding = digest('tunnel', ...(outgoing ? [me.key, other] : [other, me.key]), id, nonce);
  }

  send(bytes: Uint8Array): void {
    if (this.closed) return;
    const { id } = this;
    const text = toText(bytes);
    const parts = [text.slice(0, FRAME_CHARACTERS), text.slice(FRAME_CHARACTERS)].filter(Boolean);
    const signing = this.#ends.me.vault.sign(this.#digest(this.outgoing, this.#sent++, text));
    signing.catch(() => this.close());
    for (const [index, data] of parts.entries()) {
      const turn = this.#book({ id, data });
      const leave = async (): Promise<void> => {
        const [sig] = await Promise.all([signing, this.#until(turn)]);
        if (!this.closed) this.#carry({ id, data, sig: index === parts.length - 1 ? sig : undefined });
      };
      this.#sending.run(leave).catch(() => {});
    }
  }

  take({ data, sig }: Frame): void {
    if (this.closed) return;
    const text = (this.#unfinished += data ?? '');
    if (!data || text.length > MESSAGE_CHARACTERS || this.#unchecked > MOST_UNCHECKED) return this.close();
    if (!sig) return;
    this.#unfinished = '';
    this.#unchecked++;
    const { me, other } = this.#ends;
    const signed = this.#digest(!this.outgoing, this.#received++, text);
    const check = async (): Promise<void> => {
      if (this.closed || (await me.vault.firstForged([[other, signed, sig]])) >= 0) return this.close();
      this.#unchecked--;
      if (!this.closed) this.onMessage?.(toBytes(text));
    };
    this.#checking.run(check).catch(() => this.close());
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.#carry({ id: this.id });
    this.onClose?.();
  }

  #digest(byCaller: boolean, count: number, text: string): string {
    return digest('frame', this.binding, byCaller ? 'caller' : 'answerer', count, text);
  }

  /** When this frame may leave. */
  #book(frame: Frame): number {
    const now = this.#clock.now();
    this.#freeAt = Math.max(this.#freeAt, now) + costOf(frame);
    if (this.#freeAt > now + LONGEST_WAIT) this.close();
    return this.#freeAt - HEAD_START;
  }

  #until(time: number): Promise<void> | undefined {
    const delay = time - this.#clock.now();
    return delay > 0 ? new Promise((resolve) => this.#clock.setTimeout(resolve, delay)) : undefined;
  }
}
