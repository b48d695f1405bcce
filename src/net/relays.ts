// Where two devices cannot connect, a seated third carries their traffic. This finds one, and is one for the others.
import { randomText } from '../fair/digest.ts';
import { allowance } from './allowance.ts';
import type { Identity } from './channel.ts';
import type { Clock } from './clock.ts';
import { HEARTBEAT, type Mesh } from './mesh.ts';
import type { Frame, MessageOf } from './messages.ts';
import type { Connection } from './network.ts';
import { Tunnel } from './tunnel.ts';

/** A direct call comes first. */
const DIRECT_FIRST = 1.5 * HEARTBEAT;
const ANSWER = 4000;
/** Once every carrier has been tried twice, the other device is most likely gone. */
const SLOW_RETRY = 5000;
/** What a frame takes of a carrier's time, in milliseconds: at most 125 frames or 170 kB of text a second. */
const costOf = ({ data = '' }: Frame): number => 8 + data.length / 170;
/** How far an end may run ahead of that pace, and how far behind it may fall. */
const HEAD_START = 500;
const LONGEST_WAIT = 20_000;
/** An honest end keeps to a third of this, so only a long stall on its way here makes it lose a frame. */
const BACKLOG = 3 * HEAD_START;
const CALLS_PER_SECOND = 2;

interface Search {
  tries: number;
  nextAt: number;
  call?: { id: string; via: string };
}

export interface RelayParts {
  mesh: Mesh;
  me: Pick<Identity, 'key' | 'vault'>;
  clock: Clock;
  /** The keys of the other devices that have a seat. */
  seated(): string[];
  connected(connection: Connection, key: string): void;
}

export class Relays {
  readonly #parts: RelayParts;
  /** By the other end's key. */
  readonly #searches = new Map<string, Search>();
  /** By carrier, other end and direction. */
  readonly #tunnels = new Map<string, Tunnel>();
  /** By `#account`: until when its frames take a carrier's time, and how many calls it may still make. */
  readonly #busyUntil = new Map<string, number>();
  readonly #mayCall: Record<string, (now: number) => boolean> = {};

  constructor(parts: RelayParts) {
    this.#parts = parts;
  }

  /** With each heartbeat: looks for a way to each seated device that is not in touch. */
  sweep(): void {
    const { mesh, clock, seated } = this.#parts;
    const now = clock.now();
    for (const [name, tunnel] of this.#tunnels) {
      if (!mesh.direct(tunnel.via)) tunnel.close();
      if (tunnel.closed) this.#tunnels.delete(name);
    }
    for (const [account, until] of this.#busyUntil) if (until < now) this.#busyUntil.delete(account);
    const carriers = seated().filter((key) => mesh.direct(key));
    for (const key of seated()) {
      const search = this.#searches.get(key) ?? { tries: 0, nextAt: 0 };
      this.#searches.set(key, search);
      // While a carrier serves, the count stands, so that one which lets the tunnel down is not the next to be tried.
      if (mesh.direct(key)) search.tries = 0;
      if (!search.nextAt || !mesh.misses(key)) search.nextAt = now + DIRECT_FIRST;
      else if (now >= search.nextAt && carriers.length) this.#call(key, search, carriers);
    }
  }

  /** Takes a frame that came over a direct channel. */
  take(sender: string, { t, key, frame }: MessageOf<'relay' | 'relayed'>): void {
    if (t === 'relay') this.#carry(sender, key, frame);
    else if (this.#parts.seated().includes(sender)) this.#receive(sender, key, frame);
  }

  #send(via: string, key: string, frame: Frame): void {
    this.#parts.mesh.sendDirect(via, { t: 'relay', key, frame });
  }

  #call(key: string, search: Search, carriers: string[]): void {
    const call = (search.call = { id: randomText(32), via: carriers[search.tries++ % carriers.length] });
    search.nextAt = this.#parts.clock.now() + (search.tries > 2 * carriers.length ? SLOW_RETRY : ANSWER);
    this.#send(call.via, key, { id: call.id, nonce: call.id });
  }

  /** All devices without a seat share one, since there can be any number of them. */
  #account(key: string, other: string): string {
    return `${this.#parts.seated().includes(key) ? key : ''} ${other}`;
  }

  /** Until when the account is busy with this frame too; nothing if that is further off than `limit`. */
  #book(account: string, frame: Frame, limit: number): number | undefined {
    const now = this.#parts.clock.now();
    const until = Math.max(this.#busyUntil.get(account) ?? 0, now) + costOf(frame);
    if (until > now + limit) return undefined;
    this.#busyUntil.set(account, until);
    return until;
  }

  /** At a pace that cannot make the receiver take this device for a flood. */
  #carry(from: string, to: string, frame: Frame): void {
    const { mesh } = this.#parts;
    const isThere = to !== from && mesh.direct(to);
    const account = this.#account(from, isThere ? to : `back to ${from}`);
    if (!this.#book(account, frame, BACKLOG)) return;
    if (isThere) mesh.sendDirect(to, { t: 'relayed', key: from, frame });
    else if (frame.nonce || frame.data) mesh.sendDirect(from, { t: 'relayed', key: to, frame: { id: frame.id } });
  }

  #receive(via: string, other: string, frame: Frame): void {
    const { id, nonce } = frame;
    const search = this.#searches.get(other);
    if (search?.call?.id === id && search.call.via === via) {
      search.call = undefined;
      if (nonce) this.#open({ via, other, id, nonce, outgoing: true });
      else search.nextAt -= ANSWER;
    } else if (nonce === id) this.#answer(via, other, id);
    else if (!nonce)
      [true, false]
        .map((outgoing) => this.#tunnels.get(`${via} ${other} ${outgoing}`))
        .find((tunnel) => tunnel?.id === id)
        ?.take(frame);
  }

  #answer(via: string, other: string, id: string): void {
    const mayCall = (this.#mayCall[this.#account(other, via)] ??= allowance(CALLS_PER_SECOND, 2 * CALLS_PER_SECOND));
    if (!mayCall(this.#parts.clock.now())) return;
    const nonce = randomText(32);
    this.#send(via, other, { id, nonce });
    this.#open({ via, other, id, nonce, outgoing: false });
  }

  #open(ends: { via: string; other: string; id: string; nonce: string; outgoing: boolean }): void {
    const { me, clock, connected } = this.#parts;
    const { via, other, outgoing } = ends;
    const name = `${via} ${other} ${outgoing}`;
    const tunnel = new Tunnel({ ...ends, me }, clock, {
      book: (frame) => {
        const until = this.#book(this.#account(other, `through ${via}`), frame, LONGEST_WAIT);
        return until && until - HEAD_START;
      },
      send: (frame) => this.#send(via, other, frame),
    });
    this.#tunnels.get(name)?.close();
    this.#tunnels.set(name, tunnel);
    connected(tunnel, other);
  }
}
