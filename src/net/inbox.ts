// Messages, handled one at a time in the order of arrival, by whoever listens for their kind just then.
import { Queue } from '../util/queue.ts';
import type { Message, MessageOf } from './messages.ts';

export type Handler<Type extends Message['t']> = (sender: string, message: MessageOf<Type>) => unknown;

/** A device's waiting messages beyond this many are shed, so that none can starve the others. It repeats what matters. */
const BACKLOG = 32;

export class Inbox {
  readonly #queue = new Queue();
  readonly #handlers = new Set<{ type: Message['t']; handle(sender: string, message: Message): unknown }>();
  readonly #waiting = new Map<string, number>();
  readonly #failed: (error: unknown) => void;

  constructor(failed: (error: unknown) => void) {
    this.#failed = failed;
  }

  /** Returns the way to stop. */
  on<Type extends Message['t']>(type: Type, handler: Handler<Type>): () => void {
    const listener = { type, handle: handler };
    this.#handlers.add(listener);
    return () => this.#handlers.delete(listener);
  }

  take(sender: string, message: Message): void {
    if ((this.#waiting.get(sender) ?? 0) >= BACKLOG) return;
    this.#count(sender, 1);
    const handle = async (): Promise<void> => {
      this.#count(sender, -1);
      for (const listener of [...this.#handlers])
        if (listener.type === message.t) await listener.handle(sender, message);
    };
    this.#queue.run(handle).catch(this.#failed);
  }

  close(): void {
    this.#handlers.clear();
  }

  #count(sender: string, change: number): void {
    const count = (this.#waiting.get(sender) ?? 0) + change;
    if (count) this.#waiting.set(sender, count);
    else this.#waiting.delete(sender);
  }
}
