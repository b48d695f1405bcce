// A worker behind Comlink that is started again if it dies.
import { wrap, type Remote } from 'comlink';

export interface Supervised<Api> {
  /** The task is run again on a new worker if this one dies before it ends. */
  call<T>(task: (api: Remote<Api>) => Promise<T>): Promise<T>;
  close(): void;
}

export interface Restartable<Api> extends Supervised<Api> {
  /** Spawns a new worker, which takes over the calls under way. */
  restart(): void;
}

const ATTEMPTS = 5;

/**
 * A worker that the browser kills fires no event, so a call that outlasts `patience` is made again on a new worker,
 * with twice the time. `prepare` runs on each new worker before any call.
 */
export function supervise<Api>(
  spawn: () => Worker,
  patience: number,
  prepare: (api: Remote<Api>) => Promise<unknown> | undefined,
): Restartable<Api> {
  let current: { worker: Worker; remote: Remote<Api>; ready: unknown; waiting: Set<() => void> } | undefined;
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
    const remote = wrap<Api>(worker);
    return { worker, remote, ready: prepare(remote), waiting: new Set() };
  }

  async function call<T>(task: (api: Remote<Api>) => Promise<T>): Promise<T> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (closed) throw new Error('The worker has been closed');
      const { remote, ready, waiting } = (current ??= start());
      const timer = setTimeout(discard, patience * 2 ** attempt);
      let giveUp!: () => void;
      try {
        const outcome = await new Promise<{ value: T } | void>((resolve, reject) => {
          waiting.add((giveUp = resolve));
          Promise.resolve(ready)
            .then(() => task(remote))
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

  function restart(): void {
    discard();
    try {
      if (!closed) current = start();
    } catch {
      // The next call tries again, and reports it.
    }
  }

  restart();
  return {
    call,
    restart,
    close() {
      closed = true;
      discard();
    },
  };
}

/** A worker whose code is fetched when it is first called. It can be called again after `close`. */
export function lazily<Api>(load: () => Promise<Supervised<Api>>): Supervised<Api> {
  let loading: Promise<Supervised<Api>> | undefined;
  return {
    async call(task) {
      const worker = await (loading ??= load()).catch((error: unknown) => {
        loading = undefined;
        throw error;
      });
      return worker.call(task);
    },
    close() {
      loading?.then(
        (worker) => worker.close(),
        () => {},
      );
      loading = undefined;
    },
  };
}
