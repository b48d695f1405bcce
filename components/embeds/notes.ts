// The author's notes on a replay: the children of its element that name a step.
import type { ReactiveController, ReactiveElement } from 'lit';
import { unquoted } from './attributes.ts';

export interface Note {
  game?: string;
  at: string;
  /** A copy of what the author wrote. */
  content: Node[];
}

/** An index from a number that counts from 1. One past the end means the last. */
export const within = (given: unknown, count: number, fallback: number): number =>
  Math.max(1, Math.min(count, Math.floor(Number(unquoted(`${given}`))) || fallback)) - 1;

export class Notes implements ReactiveController {
  all: Note[] = [];
  readonly #host: ReactiveElement;
  readonly #observer = new MutationObserver(() => this.#read());

  constructor(host: ReactiveElement) {
    (this.#host = host).addController(this);
  }

  get #shell(): Element {
    return (this.#host.getRootNode() as ShadowRoot).host;
  }

  hostConnected(): void {
    this.#observer.observe(this.#shell, { subtree: true, childList: true, characterData: true, attributes: true });
    this.#read();
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
  }

  #read(): void {
    this.all = [...(this.#shell?.querySelectorAll<HTMLElement>('[data-at]') ?? [])].map(({ dataset, childNodes }) => ({
      game: dataset.game,
      at: dataset.at!,
      content: [...childNodes].map((node) => node.cloneNode(true)),
    }));
    this.#host.requestUpdate();
  }
}
