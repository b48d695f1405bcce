// A connection that a third device carries. Its ends sign every message with its place in the row, so the carrier can
// read and delay it, as a table's messages hold no secret, but can neither change, repeat nor leave out any.
import { digest, toBytes, toText } from '../fair/digest.ts';
import { LIMITS } from '../log/limits.ts';
import { Queue } from '../util/queue.ts';
import type { Identity } from './channel.ts';
import type { Clock } from './clock.ts';
import { FRAME_CHARACTERS, type Frame } from './messages.ts';
import type { Connection } from './network.ts';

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

export interface Carrier {
  /** When this frame may leave; nothing if that is too far off. */
  book(frame: Frame): number | undefined;
  send(frame: Frame): void;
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
  readonly #carrier: Carrier;
  readonly #sending = new Queue();
  readonly #checking = new Queue();
  #sent = 0;
  #received = 0;
  #unchecked = 0;
  #unfinished = '';

  constructor(ends: TunnelEnds, clock: Clock, carrier: Carrier) {
    const { me, other, outgoing, id, nonce } = ends;
    [this.#ends, this.#clock, this.#carrier] = [ends, clock, carrier];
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
      const turn = this.#carrier.book({ id, data });
      if (turn === undefined) return this.close();
      const leave = async (): Promise<void> => {
        const [sig] = await Promise.all([signing, this.#until(turn)]);
        if (!this.closed) this.#carrier.send({ id, data, sig: index === parts.length - 1 ? sig : undefined });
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
    this.#carrier.send({ id: this.id });
    this.onClose?.();
  }

  #digest(byCaller: boolean, count: number, text: string): string {
    return digest('frame', this.binding, byCaller ? 'caller' : 'answerer', count, text);
  }

  #until(time: number): Promise<void> | undefined {
    const delay = time - this.#clock.now();
    return delay > 0 ? new Promise((resolve) => this.#clock.setTimeout(resolve, delay)) : undefined;
  }
}
