// Where two devices cannot connect, a seated third carries their traffic. This finds one, and is one for the others.
import { randomText } from '../fair/digest.ts';
import { allowance } from './allowance.ts';
import type { Identity } from './channel.ts';
import type { Clock } from './clock.ts';
import { HEARTBEAT, type Mesh } from './mesh.ts';
import type { Frame, MessageOf } from './messages.ts';
import type { Connection } from './network.ts';
import { HEAD_START, Tunnel, costOf } from './tunnel.ts';

/** A direct call comes first. */
const DIRECT_FIRST = 1.5 * HEARTBEAT;
const ANSWER = 4000;
/** Once every carrier has been tried twice, the other device is most likely gone. */
const SLOW_RETRY = 5000;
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
  /** By `#account`: until when what it has sent takes this carrier's time, and how many calls it may still make. */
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

  /** At a pace that cannot make the receiver take this device for a flood. */
  #carry(from: string, to: string, frame: Frame): void {
    const { mesh, clock } = this.#parts;
    const now = clock.now();
    const isThere = to !== from && mesh.direct(to);
    const account = this.#account(from, isThere ? to : `back to ${from}`);
    const until = Math.max(this.#busyUntil.get(account) ?? 0, now) + costOf(frame);
    if (until > now + BACKLOG) return;
    this.#busyUntil.set(account, until);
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
    const tunnel = new Tunnel({ ...ends, me }, clock, (frame) => this.#send(via, other, frame));
    this.#tunnels.get(name)?.close();
    this.#tunnels.set(name, tunnel);
    connected(tunnel, other);
  }
}
