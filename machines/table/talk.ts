// What passes between devices outside the log: chat, wishes, and what the acting player has selected.
import * as v from 'valibot';
import { fromCallback, type EventObject } from 'xstate';
import { due } from '../../src/log/due.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { tidyText } from '../../src/log/name.ts';
import { deviceOf, type TableState } from '../../src/log/state.ts';
import { allowance } from '../../src/net/allowance.ts';
import type { Peer } from '../../src/net/mesh.ts';
import { WishSchema, type MessageOf, type Wish } from '../../src/net/messages.ts';
import { namesOf } from '../seats.ts';
import type { Ports } from './ports.ts';
import { seatOfKey } from './situation.ts';
import type { ChatLine } from './view.ts';

type Gesture = MessageOf<'gesture'>;

const LINES_KEPT = 100;
const LINES_PER_SECOND = 0.5;
const BURST = 5;
const WISHES_PER_SECOND = 2;

const StoredTalk = v.object({
  chat: v.array(v.object({ name: v.string(), text: v.string(), watching: v.boolean() })),
  wish: WishSchema,
  gesture: v.optional(v.object({ t: v.literal('gesture'), step: v.number(), marked: v.array(v.number()) })),
});

export class Talk {
  chat: ChatLine[] = [];
  readonly #ports: Ports;
  readonly #maySay = allowance(LINES_PER_SECOND, BURST);
  readonly #mayHear = new WeakMap<Peer, Record<'chat' | 'wish', (now: number) => boolean>>();
  readonly #wishes = new WeakMap<Peer, Wish>();
  #wish: Wish;
  #gesture?: Gesture;
  /** By device. A gesture can overtake the entry that it answers, so whose counts is decided when it is shown. */
  readonly #gestures = new Map<number, Gesture>();

  constructor(ports: Ports) {
    this.#ports = ports;
    const { talk, wish } = ports.start;
    const stored = v.is(StoredTalk, talk) ? talk : undefined;
    this.chat = stored?.chat.map((line) => ({ ...line, old: true })) ?? [];
    [this.#wish, this.#gesture] = [{ ...stored?.wish }, stored?.gesture];
    this.#wish.name ??= wish?.name;
    if (wish?.role) this.wish({ role: wish.role });
    for (const type of ['chat', 'gesture', 'wish'] as const)
      ports.inbox.on(type, (sender, message) => this.#hear(sender, message));
    // Their greetings came too early, and they answer this with another.
    ports.mesh.broadcast({ t: 'wish', ...this.#wish });
    this.#reportWishes();
  }

  get #shown(): TableState | undefined {
    return this.#ports.rolling.ahead ?? this.#ports.replica.state;
  }

  get selected(): number[] | undefined {
    const state = this.#shown;
    const wanted = due(state);
    if (wanted?.kind !== 'move') return undefined;
    const [mover] = wanted.devices;
    const gesture = mover === this.#ports.situation().me ? this.#gesture : this.#gestures.get(mover);
    return gesture?.step === state!.step ? gesture.marked : undefined;
  }

  greet(key: string): void {
    const { mesh } = this.#ports;
    if (Object.values(this.#wish).some(Boolean)) mesh.send(key, { t: 'wish', ...this.#wish });
    if (this.#gesture && this.#gesture.step === this.#shown?.step) mesh.send(key, this.#gesture);
  }

  wish(change: Wish): void {
    this.#wish = { ...this.#wish, ...change };
    this.#ports.mesh.broadcast({ t: 'wish', ...this.#wish });
    this.#reportWishes();
    this.#keep();
  }

  /** False if the line is empty or comes too fast. */
  say(typed: string): boolean {
    const { mesh, replica, clock } = this.#ports;
    const text = tidyText(typed).slice(0, LIMITS.chatCharacters);
    if (!text || !this.#maySay(clock.now())) return false;
    mesh.broadcast({ t: 'chat', text });
    this.#add(replica.key, text, this.#wish);
    return true;
  }

  select(positions: number[]): void {
    this.#gesture = { t: 'gesture', step: this.#shown?.step ?? 0, marked: positions };
    this.#ports.mesh.broadcast(this.#gesture);
    this.#keep();
  }

  #keep(): void {
    void this.#ports.replica.note({ talk: { chat: this.chat, wish: this.#wish, gesture: this.#gesture } });
    this.#ports.show();
  }

  #reportWishes(): void {
    const { mesh, replica, learn } = this.#ports;
    const others = [...mesh.peers.values()].map((peer) => [peer.key, this.#wishes.get(peer)]);
    learn({ wishes: { ...Object.fromEntries(others), [replica.key]: this.#wish } });
  }

  #hear(sender: string, message: MessageOf<'chat' | 'gesture' | 'wish'>): void {
    const { mesh, replica, clock, show } = this.#ports;
    const [peer, state] = [mesh.peers.get(sender), replica.state];
    if (!peer) return;
    if (message.t === 'gesture') {
      if (seatOfKey(state, sender) < 0) return;
      this.#gestures.set(deviceOf(state!, sender), message);
      return show();
    }
    // A little looser than the sender's limit, since the network bunches lines up.
    if (!this.#mayHear.has(peer))
      this.#mayHear.set(peer, {
        chat: allowance(LINES_PER_SECOND, BURST + 2),
        wish: allowance(WISHES_PER_SECOND, 8 * WISHES_PER_SECOND),
      });
    if (!this.#mayHear.get(peer)![message.t](clock.now())) return;
    if (message.t === 'chat') return this.#add(sender, tidyText(message.text), this.#wishes.get(peer));
    if (!this.#wishes.has(peer)) this.greet(sender);
    this.#wishes.set(peer, message);
    this.#reportWishes();
  }

  /** A line keeps the name that its author had then. */
  #add(key: string, text: string, wish?: Wish): void {
    const { state } = this.#ports.replica;
    const seat = seatOfKey(state, key);
    if (!state || !text) return;
    const name = (seat < 0 ? wish?.name : namesOf(state)[seat]) ?? '';
    this.chat = [...this.chat.slice(1 - LINES_KEPT), { name, text, watching: seat < 0 }];
    this.#keep();
  }
}

/** A device that has got its seat waits for one no longer. */
export const talk = fromCallback<EventObject, Ports>(({ input: ports }) => {
  const own = (ports.talk = new Talk(ports));
  return ports.watch(({ state, key, wishes }) => {
    if (wishes[key]?.role === 'waiting' && seatOfKey(state, key) >= 0) own.wish({ role: undefined });
  });
});
