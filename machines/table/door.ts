// Who is let in: a locked table admits nobody new, and a renewed invite only those who prove its pass.
import { LIMITS } from '../../src/log/limits.ts';
import { deviceOf } from '../../src/log/state.ts';
import type { Goodbye } from '../../src/net/messages.ts';
import type { Ports } from './ports.ts';
import { seatOfKey } from './situation.ts';

export class Door {
  readonly #ports: Ports;
  /** Watchers that this page has let in. A lock does not shut them out after a reload. */
  readonly #welcome = new Set<string>();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  screen(key: string, hasPass: (pass: string) => boolean): Goodbye | undefined {
    const { mesh, replica } = this.#ports;
    const { state } = replica;
    if (seatOfKey(state, key) >= 0) return undefined;
    if (!this.#isMember(key) && !this.#welcome.has(key)) {
      if (state?.pass && !hasPass(state.pass)) return 'renewed';
      if (state?.locked) return 'locked';
    }
    const watchers = [...mesh.peers.values()].filter(
      (peer) => peer.channels.length && peer.key !== key && seatOfKey(state, peer.key) < 0,
    );
    if (watchers.length >= LIMITS.watchers) return 'crowded';
    if (!this.#isMember(key)) this.#welcome.add(key);
    return undefined;
  }

  /** Call before the entry with a new pass leaves this device, or the watchers would read it there. */
  renew(): void {
    const { mesh } = this.#ports;
    this.#welcome.clear();
    for (const key of [...mesh.peers.keys()]) if (!this.#isMember(key)) mesh.drop(key, 'renewed');
  }

  #isMember(key: string): boolean {
    const { state } = this.#ports.replica;
    const device = state?.devices[deviceOf(state, key)];
    return !!device && !device.removed;
  }
}
