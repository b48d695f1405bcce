// A worker behind Comlink that is started again if it dies.
import { wrap } from 'comlink';

type Methods = Record<string, (...values: unknown[]) => Promise<unknown>>;

export interface Supervised<Api> {
  api: Api;
  /** Calls under way are made again on the new worker. */
  restart(): void;
  close(): void;
}

const ATTEMPTS = 5;

/**
 * A worker that the browser kills fires no event, so a call that outlasts `patience` is made again on a new worker,
 * with twice the time. `prepare` runs on each new worker before any call.
 */
export function supervise<Api>(
  spawn: () => Worker,
  patience: number,
  prepare: (api: Api) => Promise<unknown> | undefined,
): Supervised<Api> {
  let current: { worker: Worker; remote: Methods; ready: unknown; waiting: Set<() => void> } | undefined;
  let closed = false;

  function discard(): void {
    const old = current;
    current = undefined;
    old?.worker.terminate();
    for (const giveUp of old?.waiting ?? []) giveUp();
  }

  function start(): NonNullable<typeof current> {
    const worker = spawn();
    worker.addEventListener('error', () => current?.worker === worker && discard());
    const remote = wrap(worker) as unknown as Methods;
    return { worker, remote, ready: prepare(remote as Api), waiting: new Set() };
  }

  async function call(method: string, values: unknown[]): Promise<unknown> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (closed) throw new Error('The worker has been closed');
      const { remote, ready, waiting } = (current ??= start());
      const timer = setTimeout(discard, patience * 2 ** attempt);
      let giveUp!: () => void;
      try {
        const outcome = await new Promise<{ value: unknown } | void>((resolve, reject) => {
          waiting.add((giveUp = resolve));
          Promise.resolve(ready)
            .then(() => remote[method](...values))
            .then((value) => resolve({ value }), reject);
        });
        if (outcome) return outcome.value;
      } finally {
        clearTimeout(timer);
        waiting.delete(giveUp);
      }
    }
    throw new Error(
      "A worker does not start. If this page has a Content-Security-Policy, it needs 'worker-src blob:'.",
    );
  }

  try {
    current = start();
  } catch {
    // The first call tries again, and reports it.
  }
  return {
    api: new Proxy(
      {},
      {
        get:
          (_, method: string) =>
          (...values: unknown[]) =>
            call(method, values),
      },
    ) as Api,
    restart() {
      discard();
      if (!closed) current ??= start();
    },
    close() {
      closed = true;
      discard();
    },
  };
}
