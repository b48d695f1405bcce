// What passes between devices outside the log: chat, watchers' names, and what the acting player has selected.
import { due } from '../../src/log/due.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { tidyText } from '../../src/log/name.ts';
import { deviceOf, type TableState } from '../../src/log/state.ts';
import { allowance } from '../../src/net/allowance.ts';
import type { Peer } from '../../src/net/mesh.ts';
import type { MessageOf } from '../../src/net/messages.ts';
import type { Ports } from './ports.ts';
import { seatOfKey } from './situation.ts';
import type { ChatLine } from './view.ts';

const LINES_KEPT = 100;
const LINES_PER_SECOND = 0.5;
const BURST = 5;

export class Talk {
  chat: ChatLine[] = [];
  readonly #ports: Ports;
  readonly #changed: () => void;
  readonly #maySay = allowance(LINES_PER_SECOND, BURST);
  readonly #mayHear = new WeakMap<Peer, (now: number) => boolean>();
  readonly #names = new WeakMap<Peer, string>();
  #name?: string;
  /** By device. A gesture can overtake the entry that it answers, so whose counts is decided when it is shown. */
  readonly #gestures = new Map<number, MessageOf<'gesture'>>();

  constructor(ports: Ports, changed: () => void) {
    [this.#ports, this.#changed] = [ports, changed];
    for (const type of ['chat', 'gesture', 'watch'] as const)
      ports.inbox.on(type, (sender, message) => this.#hear(sender, message));
  }

  get #shown(): TableState | undefined {
    return this.#ports.rolling.ahead ?? this.#ports.replica.state;
  }

  get selected(): number[] | undefined {
    const state = this.#shown;
    const wanted = due(state);
    const gesture = wanted?.kind === 'move' ? this.#gestures.get(wanted.devices[0]) : undefined;
    return gesture?.step === state?.step ? gesture?.marked : undefined;
  }

  nameOf(peer: Peer): string | undefined {
    return this.#names.get(peer);
  }

  greet(key: string): void {
    if (this.#name) this.#ports.mesh.send(key, { t: 'watch', name: this.#name });
  }

  watchAs(name: string): void {
    this.#name = name;
    this.#ports.mesh.broadcast({ t: 'watch', name });
  }

  /** False if the line is empty or comes too fast. */
  say(typed: string): boolean {
    const { mesh, replica, clock } = this.#ports;
    const text = tidyText(typed).slice(0, LIMITS.chatCharacters);
    if (!text || !this.#maySay(clock.now())) return false;
    mesh.broadcast({ t: 'chat', text });
    this.#add(replica.key, text, this.#name);
    this.#changed();
    return true;
  }

  select(positions: number[]): void {
    const { me } = this.#ports.situation();
    const gesture: MessageOf<'gesture'> = { t: 'gesture', step: this.#shown?.step ?? 0, marked: positions };
    this.#gestures.set(me, gesture);
    this.#ports.mesh.broadcast(gesture);
    this.#changed();
  }

  #hear(sender: string, message: MessageOf<'chat' | 'gesture' | 'watch'>): void {
    const { mesh, replica, clock } = this.#ports;
    const [peer, state] = [mesh.peers.get(sender), replica.state];
    if (!peer) return;
    if (message.t === 'watch') this.#names.set(peer, message.name);
    else if (message.t === 'chat') {
      // A little looser than the sender's limit, since the network bunches lines up.
      if (!this.#mayHear.has(peer)) this.#mayHear.set(peer, allowance(LINES_PER_SECOND, BURST + 2));
      if (this.#mayHear.get(peer)!(clock.now())) this.#add(sender, tidyText(message.text), this.nameOf(peer));
    } else if (state) this.#gestures.set(deviceOf(state, sender), message);
    this.#changed();
  }

  #add(key: string, text: string, name?: string): void {
    const { state } = this.#ports.replica;
    const seat = seatOfKey(state, key);
    if (state && text) this.chat = [...this.chat.slice(1 - LINES_KEPT), seat < 0 ? { name, text } : { seat, text }];
  }
}
