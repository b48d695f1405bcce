// Who is let in: a locked or crowded table admits nobody new, and a renewed invite only those who prove its pass.
import { LIMITS } from '../../src/log/limits.ts';
import { deviceOf } from '../../src/log/state.ts';
import { SILENCE } from '../../src/net/mesh.ts';
import type { Goodbye, Message } from '../../src/net/messages.ts';
import type { Ports } from './ports.ts';
import { seatOfKey } from './situation.ts';

type HasPass = (pass: string) => boolean;

export class Door {
  readonly #ports: Ports;
  readonly #greet: (key: string) => void;
  /** Watchers that this page has let in. A lock does not shut them out after a reload. */
  readonly #welcome = new Set<string>();
  /** A host can keep this log stale. So a caller that it would refuse may first show a longer one, and is told nothing. */
  readonly #outside = new Map<string, { hasPass: HasPass; until: number }>();

  constructor(ports: Ports, greet: (key: string) => void) {
    [this.#ports, this.#greet] = [ports, greet];
  }

  screen(key: string, hasPass: HasPass): undefined {
    const { mesh, clock } = this.#ports;
    if (this.#refusal(key, hasPass))
      this.#outside.set(key, { until: clock.now() + SILENCE, ...this.#outside.get(key), hasPass });
    else if (!this.#isMember(key)) this.#welcome.add(key);
    if (this.#outside.size <= LIMITS.strangers) return;
    // The oldest goes, so that idle callers cannot keep a friend out.
    const [oldest] = this.#outside.keys();
    this.#outside.delete(oldest);
    mesh.drop(oldest, 'crowded');
  }

  mayPass(key: string, { t }: Message, isOutgoing: boolean): boolean {
    return !this.#outside.has(key) || (isOutgoing ? t === 'pull' : t === 'status' || t === 'page');
  }

  /** Call when the log or a status has changed, and once a second. */
  review(): void {
    const { mesh, replica, clock } = this.#ports;
    for (const [key, { hasPass, until }] of this.#outside) {
      const [status, { term, length }] = [mesh.peers.get(key)?.status, replica.state ?? { term: 0, length: 0 }];
      const mayHaveMore = !status || status.term > term || status.length > length;
      const why = this.#refusal(key, hasPass);
      if (why && mayHaveMore && clock.now() < until) continue;
      this.#outside.delete(key);
      if (why) mesh.drop(key, why);
      else this.#greet(key);
    }
  }

  /** Call before the entry with a new pass leaves this device, or the watchers would read it there. */
  renew(): void {
    const { mesh, replica } = this.#ports;
    // An honest host sends no pass to a device that is no member, so the others may well hold another log.
    if (!this.#isMember(replica.key)) return;
    this.#welcome.clear();
    for (const key of [...mesh.peers.keys()]) if (!this.#isMember(key)) mesh.drop(key, 'renewed');
  }

  #refusal(key: string, hasPass: HasPass): Goodbye | undefined {
    const { mesh, replica } = this.#ports;
    const { pass, locked } = replica.state ?? {};
    const isSeated = (other: string): boolean => seatOfKey(replica.state, other) >= 0;
    const watchers = [...mesh.peers.values()].filter(
      (peer) => peer.channels.length && peer.key !== key && !isSeated(peer.key) && !this.#outside.has(peer.key),
    );
    if (!isSeated(key) && watchers.length >= LIMITS.watchers) return 'crowded';
    if (this.#isMember(key) || this.#welcome.has(key)) return undefined;
    return pass && !hasPass(pass) ? 'renewed' : locked ? 'locked' : undefined;
  }

  /** A mere claim to a seat makes no member. */
  #isMember(key: string): boolean {
    const { state } = this.#ports.replica;
    if (!state) return false;
    const device = deviceOf(state, key);
    const hasSat = [state, ...state.games].some(({ seats }) => seats.some((seat) => seat.device === device));
    return device === state.host || (hasSat && !state.devices[device].removed);
  }
}
