// The referee's part for promise 2. It knows every secret, so it can read each deck and what each message gives away.
import assert from 'node:assert/strict';
import type { TableView } from '../machines/table/view.ts';
import { isShuffled, positionsOf, type Deck } from '../src/fair/deck.ts';
import { mac } from '../src/fair/keyring.ts';
import type { Entry } from '../src/log/entry.ts';
import type { Fairness } from '../src/log/fairness.ts';
import { presentGame } from '../src/log/marks.ts';
import type { TableState } from '../src/log/state.ts';
import type { Message } from '../src/net/messages.ts';
import { range } from '../src/util/lists.ts';
import type { SimDevice } from './device.ts';
import { linesOf } from './memory-store.ts';
import type { Simulation } from './table.ts';
import { requestIn } from './tap.ts';

/** The entries of a batch travel unchecked, so no field is certain. */
type Unproven = Partial<Entry>;

const decksOf = ({ deck, nextDeck }: TableState): Deck[] => [deck, nextDeck].filter((each) => !!each);
const nameOf = ({ cipher }: Deck): string => cipher!.beta[0];

export class CardReferee {
  readonly table: Simulation;
  /** How many parts honest devices have given for a bot to play on. */
  handovers = 0;
  #orders = new WeakMap<object, number[]>();
  /** Each pair of a signer's key and the key of a device that it has agreed to replace. */
  #consents = new Set<string>();
  /** The hands that devices were given to play on, also in a history that has since been dropped. */
  #inherited = new Set<string>();
  #judged = new Set<string | undefined>();
  /** By honest device: the decks whose opening it has given away, and that have not been played out. */
  #opened = new Map<SimDevice, Map<string, { game: number; number: number }>>();

  constructor(table: Simulation) {
    this.table = table;
  }

  #secretOf(deck: Deck, dealer: number): bigint {
    const key = deck.names[dealer];
    const seed =
      this.table.movedSeeds.get(key) ?? this.table.devices.find((each) => each.key === key)!.store.notes.seed!;
    return this.table.suite.group.hashToScalars(
      'deck_secret',
      mac(seed, `deck secret ${deck.keys[dealer].salt}`),
      1,
    )[0];
  }

  /** The card at each position. */
  orderOf(deck: Deck): number[] {
    if (!this.#orders.has(deck.cipher!)) {
      const { group } = this.table.suite;
      const secret = deck.dealers.reduce((total, dealer) => total + this.#secretOf(deck, dealer), 0n);
      const cards = range(deck.cards).map((card) => group.point(`card|${card}`));
      const { alpha, beta } = deck.cipher!;
      const open = (point: string, at: number): string =>
        group.sum([
          [1n, point],
          [-secret, alpha[at]],
        ]);
      this.#orders.set(
        deck.cipher!,
        beta.map((point, at) => cards.indexOf(open(point, at))),
      );
    }
    return this.#orders.get(deck.cipher!)!;
  }

  sent(device: SimDevice, message: Message): void {
    const { state, me } = device.session?.view ?? {};
    const entries: (Unproven | undefined)[] = message.t === 'entries' ? message.entries : [requestIn(message)];
    for (const own of entries) {
      if (!own || !('by' in own) || own.by !== me || this.#judged.has(own.sig)) continue;
      this.#judged.add(own.sig);
      const agreeTo = (other: number): unknown => this.#consents.add(`${device.key} ${state!.devices[other]?.key}`);
      if (own.type === 'rule' && ['replace', 'remove'].includes(own.ruling!)) agreeTo(own.device!);
      if (own.type === 'host') own.without!.forEach(agreeTo);
      const deck = decksOf(state!).find(({ number }) => 'deck' in own && number === own.deck);
      if (deck && !device.cheater) this.#judge(device, state!, deck, own);
    }
  }

  #judge(device: SimDevice, state: TableState, deck: Deck, own: Unproven): void {
    const { type } = own;
    if (type === 'split' || type === 'share') {
      assert.ok(isShuffled(deck) && state.play, 'Promise 2: a deck is opened while it can still be changed');
      if (!this.#opened.has(device)) this.#opened.set(device, new Map());
      this.#opened.get(device)!.set(nameOf(deck), { game: presentGame(state), number: deck.number });
    }
    if (type === 'share') {
      const [dealer, shares] = [own.dealer!, own.shares!];
      const { group } = this.table.suite;
      const held = deck.draws.filter(({ seat }) => seat !== undefined && deck.holders[seat] === dealer);
      const last = held.map(({ position }) =>
        group.sum([[this.#secretOf(deck, dealer), deck.cipher!.alpha[position]]]),
      );
      assert.ok(!shares.some((share) => last.includes(share)), 'Promise 2: a card is given away before it is played');
    }
    if (type === 'part') {
      const [dealer, of] = [own.dealer!, own.of!];
      this.handovers++;
      const hasLeft = linesOf(device.store).some(({ entry }) => entry.type === 'remove' && entry.by === of);
      const hasAgreed = this.#consents.has(`${device.key} ${deck.names[of]}`);
      assert.ok(hasAgreed || hasLeft, 'Promise 2: a hand is passed on without consent');
      assert.notEqual(deck.handovers[of].heir, dealer, 'Promise 2: a hand is opened to everyone');
    }
  }

  sees(device: SimDevice, view: TableView, level: Fairness['level']): void {
    const { me, hands } = view;
    const state = view.state!;
    const decks = decksOf(state).filter(({ cipher }) => cipher);
    for (const deck of decks) {
      const keepers = [...deck.holders, ...Object.values(deck.handovers).map(({ heir }) => heir)];
      assert.ok(
        keepers.every((each) => deck.dealers.includes(each)),
        'Promise 2: a hand has no share that hides it',
      );
      const order = this.orderOf(deck);
      assert.ok(new Set(order).size === deck.cards && !order.includes(-1), 'Promise 2: a false shuffle stands');
      for (const [position, card] of Object.entries(deck.shown))
        assert.equal(card, order[Number(position)], 'Promise 2: a false card stands');
    }
    const { deck } = state;
    assert.ok(!deck || level !== 'fair' || deck.dealers.includes(me), 'Promise 2: a deal by others is called fair');
    for (const [seat, hand] of hands.entries()) {
      if (!deck || !hand) continue;
      const positions = positionsOf(deck, seat).slice(0, hand.length);
      const dealt = positions.map((position) => this.orderOf(deck)[position]);
      assert.deepEqual(hand, dealt, 'Promise 2: a false deal stands');
      const holder = deck.holders[seat];
      const inheritance = `${device.key} ${nameOf(deck)} ${holder}`;
      if (deck.handovers[holder]?.heir === me) this.#inherited.add(inheritance);
      assert.ok(
        holder === me || this.#inherited.has(inheritance) || positions.every((position) => position in deck.shown),
        'Promise 2: a device reads a hand that the table has not given it',
      );
    }
    for (const [name, { game, number }] of this.#opened.get(device) ?? []) {
      if (game !== presentGame(state) || decks.some((each) => nameOf(each) === name)) continue;
      const wasPlayed = state.lastHands && state.lastHands.number >= number;
      assert.ok(wasPlayed || level === 'marked', 'Promise 2: a deck that could be read was changed without a mark');
      this.#opened.get(device)!.delete(name);
    }
  }
}
