// Calling devices that are not in touch, less often the longer they stay away.
import type { Clock } from './clock.ts';

export interface Target {
  name: string;
  /** The broker ids at which it may be found, the likeliest first. */
  ids(): string[];
  /** How long to hold back before the first call. */
  delay: number;
}

const HEAD_START = 400;

export class Dialer {
  readonly #clock: Clock;
  readonly #dial: (id: string) => void;
  readonly #timers = new Map<string, unknown>();
  #urgent = false;

  constructor(clock: Clock, dial: (id: string) => void) {
    [this.#clock, this.#dial] = [clock, dial];
  }

  /** Keeps calling these targets, and no others. */
  aim(targets: Target[], urgent = false): void {
    this.#urgent = urgent;
    for (const [name, timer] of this.#timers) {
      if (targets.some((target) => target.name === name)) continue;
      this.#clock.clearTimeout(timer);
      this.#timers.delete(name);
    }
    for (const target of targets) {
      if (this.#timers.has(target.name)) continue;
      if (target.delay) this.#callLater(target, 0, target.delay);
      else this.#call(target, 0);
    }
  }

  #callLater(target: Target, tries: number, delay: number): void {
    this.#timers.set(
      target.name,
      this.#clock.setTimeout(() => this.#call(target, tries), delay),
    );
  }

  #call(target: Target, tries: number): void {
    const longest = (this.#urgent || tries < 5) && tries < 40 ? 6000 : 30_000;
    this.#callLater(target, tries + 1, tries ? Math.min(750 * 2 ** tries, longest) : HEAD_START);
    // The first id is nearly always the right one, so it gets a head start on the rest.
    const ids = target.ids();
    for (const id of tries === 0 ? ids.slice(0, 1) : tries === 1 ? ids.slice(1) : ids) this.#dial(id);
  }
}
