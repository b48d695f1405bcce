// Messages, handled one at a time by whoever listens for their kind just then. Their senders take turns.
import type { Message, MessageOf } from './messages.ts';

export type Handler<Type extends Message['t']> = (sender: string, message: MessageOf<Type>) => unknown;

/** A device's waiting messages beyond this many are shed. It repeats what matters. */
const BACKLOG = 32;

export class Inbox {
  readonly #handlers = new Set<{ type: Message['t']; handle(sender: string, message: Message): unknown }>();
  /** By sender, the next in turn first. The message in hand stays here until it is done. */
  readonly #waiting = new Map<string, Message[]>();
  readonly #failed: (error: unknown) => void;
  readonly #breathe?: () => unknown;

  /** Without `breathe`, a flood would pile up in the browser's own queue, which is neither fair nor bounded. */
  constructor(failed: (error: unknown) => void, breathe?: () => unknown) {
    [this.#failed, this.#breathe] = [failed, breathe];
  }

  /** Returns the way to stop. */
  on<Type extends Message['t']>(type: Type, handler: Handler<Type>): () => void {
    const listener = { type, handle: handler };
    this.#handlers.add(listener);
    return () => this.#handlers.delete(listener);
  }

  take(sender: string, message: Message): void {
    const [messages, isIdle] = [this.#waiting.get(sender) ?? [], !this.#waiting.size];
    if (messages.length <= BACKLOG) this.#waiting.set(sender, [...messages, message]);
    if (isIdle) queueMicrotask(() => this.#work().catch(this.#failed));
  }

  close(): void {
    this.#handlers.clear();
  }

  async #work(): Promise<void> {
    for (const [sender, [message]] of this.#waiting) {
      for (const listener of [...this.#handlers])
        if (listener.type === message.t) await listener.handle(sender, message);
      await this.#breathe?.();
      const rest = this.#waiting.get(sender)!.slice(1);
      this.#waiting.delete(sender);
      if (rest.length) this.#waiting.set(sender, rest);
    }
  }
}
