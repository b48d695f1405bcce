import type { BotsApi } from './bots.ts';
import type { Supervised } from './supervise.ts';

/** The bots' worker, fetched when it is first wanted. It can be used again after `close`. */
export class LazyBots {
  #started?: Promise<Supervised<BotsApi>>;

  async use<T>(task: (bots: BotsApi) => Promise<T>): Promise<T> {
    this.#started ??= import('./bots-handle.ts').then(({ startBots }) => startBots());
    const { api } = await this.#started.catch((error: unknown) => {
      this.#started = undefined;
      throw error;
    });
    return task(api);
  }

  close(): void {
    this.#started?.then(
      ({ close }) => close(),
      () => {},
    );
    this.#started = undefined;
  }
}
