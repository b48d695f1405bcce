const request = async (): Promise<WakeLockSentinel | undefined> => navigator.wakeLock?.request().catch(() => undefined);

/** Keeps the screen on. */
export class WakeLock {
  #lock?: Promise<WakeLockSentinel | undefined>;

  /** The browser drops the lock whenever the page is hidden. */
  readonly #renew = (): void => {
    if (!document.hidden) this.#lock = request();
  };

  hold(wanted: boolean): void {
    if (wanted === !!this.#lock) return;
    void this.#lock?.then((lock) => lock?.release());
    this.#lock = wanted ? request() : undefined;
    if (wanted) document.addEventListener('visibilitychange', this.#renew);
    else document.removeEventListener('visibilitychange', this.#renew);
  }
}
