// This device's dice chains.
import type { Keyring } from '../../src/fair/keyring.ts';
import { hasLinks, type Chain, type Device } from '../../src/log/state.ts';

export class OwnChains {
  readonly #keyring: Keyring;
  /** Chains from before this page load are not trusted to be unspent. */
  readonly #salts = new Set<string>();
  #next?: { tip: string; link: Promise<string> };

  constructor(keyring: Keyring) {
    this.#keyring = keyring;
  }

  isUsable(device: Device): boolean {
    return hasLinks(device) && this.#salts.has(device.chain!.salt);
  }

  async commit(): Promise<{ salt: string; tip: string }> {
    const commitment = await this.#keyring.commitChain();
    this.#salts.add(commitment.salt);
    return commitment;
  }

  linkAfter({ salt, tip, used }: Chain): Promise<string> {
    if (this.#next?.tip !== tip) this.#next = { tip, link: this.#keyring.link(salt, used) };
    return this.#next.link;
  }

  /** Has the next link at hand, so that a roll does not wait for the worker. */
  prepare(device: Device | undefined): void {
    if (device && hasLinks(device)) this.linkAfter(device.chain!).catch(() => {});
  }
}
