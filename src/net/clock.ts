// Time at a table, on a device that sleeps and in a tab whose timers are held back.

export interface Clock {
  /** Milliseconds that only run forward. The date plays no part at a table. */
  now(): number;
  setTimeout(task: () => void, delay: number): unknown;
  clearTimeout(timer: unknown): void;
}

interface Timer {
  id: ReturnType<typeof setTimeout>;
  task?(): void;
}

/** In a hidden tab, Chrome holds timers that set each other to one a minute. A message between them breaks the chain. */
function runApart(timer: Timer): void {
  if (!globalThis.document?.hidden) return timer.task?.();
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => (port1.close(), timer.task?.());
  port2.postMessage(0);
}

export const systemClock: Clock = {
  now: () => performance.now(),
  setTimeout(task, delay) {
    const timer: Timer = { task, id: setTimeout(() => runApart(timer), delay) };
    return timer;
  },
  clearTimeout(timer?: Timer) {
    clearTimeout(timer?.id);
    delete timer?.task;
  },
};

/** A gap this long between signs of life means that this page was asleep, not that the others are gone. */
const NAP = 2500;
const LATE = 250;

/** Reports a sleep before any timer that ran out during it fires, so that the wait can start again instead. */
export class WakefulClock implements Clock {
  readonly #clock: Clock;
  readonly #woke: (gap: number) => void;
  readonly #timers = new Map<unknown, { task: () => void; at: number }>();
  #lastSign: number;

  constructor(clock: Clock, woke: (gap: number) => void) {
    [this.#clock, this.#woke, this.#lastSign] = [clock, woke, clock.now()];
  }

  now(): number {
    return this.#clock.now();
  }

  setTimeout(task: () => void, delay: number): unknown {
    const timer = this.#clock.setTimeout(() => (this.#noticeSleep(), this.#fire(timer)), delay);
    this.#timers.set(timer, { task, at: this.now() + delay });
    return timer;
  }

  clearTimeout(timer: unknown): void {
    if (this.#timers.delete(timer)) this.#clock.clearTimeout(timer);
  }

  /** A hidden tab's timers are slow, but its messages still arrive. Each calls this, to run what is overdue. */
  keepUp(): void {
    this.#noticeSleep();
    for (const [timer, { at }] of this.#timers) if (at + LATE < this.#lastSign) this.#fire(timer);
  }

  #fire(timer: unknown): void {
    const task = this.#timers.get(timer)?.task;
    this.clearTimeout(timer);
    task?.();
  }

  #noticeSleep(): void {
    const gap = this.now() - this.#lastSign;
    this.#lastSign += gap;
    if (gap > NAP) this.#woke(gap);
  }
}
