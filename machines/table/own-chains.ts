// This device's dice chains.
import type { Keyring } from '../../src/fair/keyring.ts';
import { spentOf, withChain } from '../../src/log/own-notes.ts';
import type { Replica } from '../../src/log/replica.ts';
import { hasLinks, type Chain, type Device, type TableState } from '../../src/log/state.ts';
import type { Ports } from './ports.ts';

class OwnChains {
  readonly #keyring: Keyring;
  readonly #replica: Replica;
  /** A write may have been lost with the last page, so its chains are not trusted to be unspent. */
  readonly #salts = new Set<string>();
  #next?: { tip: string; link: Promise<string> };

  constructor(keyring: Keyring, replica: Replica) {
    [this.#keyring, this.#replica] = [keyring, replica];
  }

  /** Whether nobody else knows its next link, but for a roll that is under way. */
  isUsable(device: Device): boolean {
    if (!hasLinks(device) || !this.#salts.has(device.chain!.salt)) return false;
    const notes = this.#replica.ownNotes;
    return (spentOf(notes, device.chain!.salt) ?? Infinity) <= device.chain!.used + (notes.served ? 1 : 0);
  }

  async commit({ rosters, roll, devices }: TableState, me: number): Promise<{ salt: string; tip: string }> {
    const commitment = await this.#keyring.commitChain();
    this.#salts.add(commitment.salt);
    const named = [...rosters, roll].flatMap((each) => each?.witnesses?.filter(({ device }) => device === me) ?? []);
    const inUse = [...named, devices[me].chain].flatMap((chain) => chain?.salt ?? []);
    void this.#replica.amend((notes) => withChain(notes, commitment.salt, inUse));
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

const known = new WeakMap<Ports, OwnChains>();

export function chainsOf(ports: Ports): OwnChains {
  if (!known.has(ports)) known.set(ports, new OwnChains(ports.vault, ports.replica));
  return known.get(ports)!;
}
