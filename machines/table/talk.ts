// What passes between devices outside the log: chat, watchers' names, and what the acting player has marked.
import { LIMITS } from '../../src/log/limits.ts';
import { tidyText } from '../../src/log/name.ts';
import { controller, deviceOf, need } from '../../src/log/state.ts';
import { allowance } from '../../src/net/allowance.ts';
import type { Peer } from '../../src/net/mesh.ts';
import type { MessageOf } from '../../src/net/messages.ts';
import type { Core } from './core.ts';
import type { ChatLine } from './view.ts';

const LINES_KEPT = 100;
const LINES_PER_SECOND = 0.5;
const BURST = 5;

export class Talk {
  chat: ChatLine[] = [];
  readonly #core: Core;
  readonly #maySay = allowance(LINES_PER_SECOND, BURST);
  readonly #mayHear = new WeakMap<Peer, (now: number) => boolean>();
  readonly #names = new WeakMap<Peer, string>();
  #name?: string;
  #gesture?: MessageOf<'gesture'>;

  constructor(core: Core) {
    this.#core = core;
  }

  get marked(): number[] | undefined {
    return this.#gesture?.step === this.#core.state?.playedAt ? this.#gesture?.marked : undefined;
  }

  nameOf(peer: Peer): string | undefined {
    return this.#names.get(peer);
  }

  greet(peer: Peer): void {
    if (this.#name) this.#core.mesh.send(peer.key, { t: 'watch', name: this.#name });
  }

  watchAs(name: string): void {
    this.#name = name;
    this.#core.mesh.broadcast({ t: 'watch', name });
  }

  /** False if the line is empty or comes too fast. */
  say(typed: string): boolean {
    const core = this.#core;
    const text = tidyText(typed).slice(0, LIMITS.chatCharacters);
    if (!text || !this.#maySay(core.now)) return false;
    core.mesh.broadcast({ t: 'chat', text });
    this.#add(core.key, text, this.#name);
    return true;
  }

  mark(marked: number[]): void {
    this.#gesture = { t: 'gesture', step: this.#core.state?.playedAt ?? 0, marked };
    this.#core.mesh.broadcast(this.#gesture);
  }

  hear(peer: Peer, message: MessageOf<'chat' | 'gesture' | 'watch'>): void {
    const { state, now } = this.#core;
    if (message.t === 'watch') this.#names.set(peer, message.name);
    else if (message.t === 'chat') {
      // A little looser than the sender's limit, since the network bunches lines up.
      if (!this.#mayHear.has(peer)) this.#mayHear.set(peer, allowance(LINES_PER_SECOND, BURST + 2));
      if (this.#mayHear.get(peer)!(now)) this.#add(peer.key, tidyText(message.text), this.nameOf(peer));
    } else if (state) {
      const wanted = need(state);
      if (wanted?.kind !== 'move' || controller(state, wanted.seat) !== deviceOf(state, peer.key)) return;
      this.#gesture = message;
    }
  }

  #add(key: string, text: string, name?: string): void {
    const { state } = this.#core;
    const seat = this.#core.seatOfKey(key);
    if (state && text) this.chat = [...this.chat.slice(1 - LINES_KEPT), seat < 0 ? { name, text } : { seat, text }];
  }
}
