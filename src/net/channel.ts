// One connection, from the proof that both ends hold the invite until it closes. Enforces the limits on messages.
import { digest } from '../fair/digest.ts';
import type { Vault } from '../fair/vault.ts';
import { FORMAT_VERSION } from '../log/entry.ts';
import { LIMITS } from '../log/limits.ts';
import { allowance } from './allowance.ts';
import { isFrame, type Goodbye, type Message, type MessageOf } from './messages.ts';
import type { Clock } from './clock.ts';
import type { Connection } from './network.ts';
import { decode, encode } from './wire.ts';

export interface Identity {
  secret: string;
  key: string;
  /** Differs for each page load, so that a reload is told from a second connection. */
  run: string;
  /** Its id at the broker for that device alone. */
  privateIdFor?(key: string): string;
  /** The pass of a renewed invite. */
  pass?(): string | undefined;
  vault: Pick<Vault, 'prove' | 'sign' | 'firstForged'>;
}

export interface ChannelEvents {
  /** No device is screened or heard before this. */
  ready?(): Promise<unknown> | undefined;
  /** Returns a reason to turn the device away, if there is one. */
  screen(key: string, hasPass: (pass: string) => boolean): Goodbye | undefined;
  admitted(channel: Channel): void;
  message(channel: Channel, message: Message): void;
  /** A device with the invite broke a limit. */
  offended(key: string, why: Goodbye): void;
  /** The other end turned this one away. */
  dismissed(key: string, why: Goodbye, wasCalled: boolean): void;
  /** A device with the invite speaks another format. */
  differs(version: number): void;
  closed(channel: Channel): void;
}

/** Time for a goodbye to leave before the connection is torn down. */
const LINGER = 250;
const EARLY_MESSAGES = 32;

export class Channel {
  /** Set once the other end is admitted. */
  peer?: { key: string; run: string };
  heard: number;
  /** The other end's, once it has told it. */
  privateId?: string;
  readonly #connection: Connection;
  readonly #me: Identity;
  readonly #clock: Clock;
  readonly #events: ChannelEvents;
  readonly #allows = allowance(LIMITS.messagesPerSecond, LIMITS.messagesPerSecond * 2);
  readonly #allowsFrame = allowance(LIMITS.framesPerSecond, LIMITS.framesPerSecond * 2);
  readonly #maySend = allowance(LIMITS.messagesPerSecond / 2, LIMITS.messagesPerSecond);
  /** Messages that came while the other end's hello was being checked. */
  #early?: Message[];
  /** This end's private id, until a status has taken it along. */
  #untold?: string;
  #closed = false;

  constructor(connection: Connection, me: Identity, clock: Clock, events: ChannelEvents) {
    [this.#connection, this.#me, this.#clock, this.#events] = [connection, me, clock, events];
    this.heard = clock.now();
    connection.onMessage = (data) => this.#receive(data);
    connection.onClose = () => this.close();
    // The caller proves itself first, so a stranger who calls gets not one byte.
    if (connection.outgoing) this.#greet().catch(() => this.close());
  }

  get isDirect(): boolean {
    return !this.#connection.via;
  }

  /**
   * Others can make a device say much. It rather loses a message than breaks the limit, which would get it dropped.
   * Statuses, which put any loss right, and frames keep a pace of their own.
   */
  send(message: Message, bytes = encode(message)): void {
    if (message.t === 'status' && this.#untold) {
      bytes = encode({ ...message, privateId: this.#untold });
      this.#untold = undefined;
    }
    const isPaced = ['status', 'bye'].includes(message.t) || isFrame(message);
    if (!this.#closed && (isPaced || this.#maySend(this.#clock.now()))) this.#connection.send(bytes);
  }

  close(why?: Goodbye): void {
    if (this.#closed) return;
    if (why) this.send({ t: 'bye', why });
    this.#closed = true;
    if (why) this.#clock.setTimeout(() => this.#connection.close(), LINGER);
    else this.#connection.close();
    this.#events.closed(this);
  }

  #helloDigest(outgoing: boolean, key: string, run: string): string {
    return digest('hello', this.#connection.binding, outgoing ? 'caller' : 'answerer', key, run);
  }

  #provePair(hello: string): Promise<string> {
    return this.#me.vault.prove(this.#me.secret, digest('pair', this.#connection.pair, hello));
  }

  async #greet(): Promise<void> {
    const { secret, key, run, vault } = this.#me;
    const message = this.#helloDigest(this.#connection.outgoing, key, run);
    const [proof, sig, pair] = await Promise.all([
      vault.prove(secret, message),
      vault.sign(message),
      this.#provePair(message),
    ]);
    const pass = this.#me.pass?.();
    this.send({
      t: 'hello',
      version: FORMAT_VERSION,
      key,
      run,
      proof,
      sig,
      pair,
      pass: pass && digest('pass', pass, message),
    });
  }

  async #admit({ version, key, run, proof, sig, pair, pass }: MessageOf<'hello'>): Promise<void> {
    const { secret, vault } = this.#me;
    const message = this.#helloDigest(!this.#connection.outgoing, key, run);
    const [expected, ordered, forged] = await Promise.all([
      vault.prove(secret, message),
      this.#provePair(message),
      vault.firstForged([[key, message, sig]]),
      this.#events.ready?.(),
    ]);
    if (proof !== expected || forged >= 0 || key === this.#me.key) return this.close();
    if (version === FORMAT_VERSION && pair !== ordered) return this.close();
    if (!this.#connection.outgoing) await this.#greet();
    if (version !== FORMAT_VERSION) this.#events.differs(version);
    const hasPass = (wanted: string): boolean => pass === digest('pass', wanted, message);
    const refusal = version === FORMAT_VERSION ? this.#events.screen(key, hasPass) : 'version';
    if (refusal || this.#closed) return this.close(refusal);
    this.peer = { key, run };
    // A carrier would read it.
    if (this.isDirect) this.#untold = this.#me.privateIdFor?.(key);
    this.#events.admitted(this);
    for (const early of this.#early!.splice(0)) this.#deliver(early);
  }

  #receive(data: unknown): void {
    if (this.#closed) return;
    const now = this.#clock.now();
    const read = decode(data);
    const allows = typeof read !== 'string' && isFrame(read) ? this.#allowsFrame : this.#allows;
    const message = allows(now) ? read : 'flood';
    // A carrier can hold messages back and pass them on all at once.
    if (message === 'flood' && !this.isDirect) return this.close();
    if (typeof message === 'string') {
      if (this.peer) this.#events.offended(this.peer.key, message);
      return this.close(this.peer && message);
    }
    if (this.peer) {
      this.heard = now;
      this.#deliver(message);
    } else if (this.#early) {
      if (this.#early.length < EARLY_MESSAGES) this.#early.push(message);
    } else if (message.t === 'hello') {
      this.#early = [];
      this.#admit(message).catch(() => this.close());
    } else this.close();
  }

  #deliver(message: Message): void {
    if (message.t === 'status') {
      this.privateId ??= message.privateId;
      delete message.privateId;
    }
    if (message.t !== 'bye') return this.#events.message(this, message);
    this.#events.dismissed(this.peer!.key, message.why, this.#connection.outgoing);
    this.close();
  }
}
