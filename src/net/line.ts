// Calls that wait in line for answers far larger than themselves, which go out at a set pace.
import type { Clock } from './clock.ts';

/** Bytes in a millisecond. Behind a full message for each watcher, a call then waits about 2 s. */
const PACE = 500;
/** How many milliseconds a line may run ahead of that. */
const HEAD_START = 1000;

/** Sends an answer, and gives its size. */
type Answer = () => Promise<number>;

export class Line {
  readonly #clock: Clock;
  /** By caller, the next in turn first. */
  readonly #answers = new Map<string, Answer>();
  #busyUntil = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** A caller's latest call takes the place of one that still waits. Fails if an answer does. */
  async join(caller: string, answer: Answer): Promise<void> {
    const isIdle = !this.#answers.size;
    this.#answers.set(caller, answer);
    if (!isIdle) return;
    for (const [next] of this.#answers) {
      const early = this.#busyUntil - HEAD_START - this.#clock.now();
      if (early > 0) await new Promise<void>((resolve) => this.#clock.setTimeout(resolve, early));
      const bytes = await this.#answers.get(next)!();
      this.#answers.delete(next);
      this.#busyUntil = Math.max(this.#busyUntil, this.#clock.now()) + bytes / PACE;
    }
  }
}
