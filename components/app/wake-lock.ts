/** The browser drops the lock whenever the page is hidden, and WebKit grants one only shortly after a tap. */
const OCCASIONS = ['visibilitychange', 'click'];

/** Keeps the screen on. */
export class WakeLock {
  #wanted = false;
  #asking = false;
  #lock?: WakeLockSentinel;

  readonly #ask = async (): Promise<void> => {
    if (this.#asking || document.hidden || this.#lock?.released === false) return;
    this.#asking = true;
    this.#lock = await navigator.wakeLock?.request().catch(() => undefined);
    this.#asking = false;
    if (!this.#wanted) await this.#lock?.release();
  };

  hold(wanted: boolean): void {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    for (const type of OCCASIONS) document[wanted ? 'addEventListener' : 'removeEventListener'](type, this.#ask, true);
    void (wanted ? this.#ask() : this.#lock?.release());
  }
}
