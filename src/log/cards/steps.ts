// Entries that shuffle, deal, hand on and show a deck's cards. Their proofs are left to the branch.
import { isShuffled, owedShares, positionsOf, type Showing, type Step } from '../../fair/deck.ts';
import type { DeckEntry, EntryOf, Logged } from '../entry.ts';
import { isPlaying } from '../rulings.ts';
import { seatOf, type LoggedDeck, type TableState } from '../state.ts';
import { demand } from '../violation.ts';
import { speakerFor } from './tasks.ts';

const deckOf = ({ deck, nextDeck }: TableState, number: number): LoggedDeck | undefined =>
  [deck, nextDeck].find((each) => each?.number === number);

const byPosition = <T>(positions: number[], values: T[]): Record<number, T> =>
  Object.fromEntries(positions.map((position, index) => [position, values[index]]));

/** `since` moves on with all that a later step is worked out from, so that its author has signed over that. */
function changeOf(
  state: TableState,
  deck: LoggedDeck,
  entry: Exclude<DeckEntry, { type: 'dispute' }>,
): Partial<LoggedDeck> {
  const { dealer } = entry;
  const since = state.length + 1;
  switch (entry.type) {
    case 'deck-key': {
      const keys = { ...deck.keys, [dealer]: { salt: entry.salt, point: entry.point } };
      return deck.dealers.every((each) => keys[each]) ? { keys, since } : { keys };
    }
    case 'shuffle':
      return { shuffles: deck.shuffles + 1, cipher: { alpha: entry.alpha, beta: entry.beta }, since };
    case 'split': {
      const { commitments, sealed } = entry;
      demand(commitments.length === deck.dealers.length - 1 && sealed.length === commitments.length, 'split');
      return { splits: { ...deck.splits, [dealer]: { commitments, sealed, entry: state.length } } };
    }
    case 'share': {
      const positions = owedShares(deck, dealer);
      demand(entry.shares.length === positions.length, 'share');
      return {
        shares: { ...deck.shares, [dealer]: { ...deck.shares[dealer], ...byPosition(positions, entry.shares) } },
      };
    }
    case 'part': {
      const handover = deck.handovers[entry.of];
      const parts = { ...handover.parts, [dealer]: entry.part };
      return { handovers: { ...deck.handovers, [entry.of]: { ...handover, parts } } };
    }
  }
}

/** The proof has shown the part to be false, and the entry that holds it has its dealer's signature. */
function dispute(state: TableState, { deck: number, dealer, of, by, at }: EntryOf<'dispute'>): TableState {
  const deck = deckOf(state, number);
  const split = deck?.splits[of];
  demand(split && isPlaying(state) && dealer !== of && deck.dealers.includes(dealer), 'forbidden');
  demand(dealer === by || speakerFor(state, deck, dealer) === by, 'forbidden');
  demand(at > split.entry, 'stale');
  const seat = seatOf(state, of);
  return {
    ...state,
    roll: undefined,
    foul: { reason: 'split', entry: split.entry, device: of, seat: seat < 0 ? null : seat },
  };
}

export function takeStep(state: TableState, entry: DeckEntry): TableState {
  if (entry.type === 'dispute') return dispute(state, entry);
  const deck = state.tasks?.find(
    ({ task, deck: { number }, device }) =>
      number === entry.deck &&
      device === entry.by &&
      Object.entries(task).every(([field, value]) => entry[field as keyof DeckEntry] === value),
  )?.deck;
  demand(deck, 'forbidden');
  demand(entry.at >= deck.since, 'stale');
  return { ...state, [deck === state.deck ? 'deck' : 'nextDeck']: { ...deck, ...changeOf(state, deck, entry) } };
}

type Play = Pick<EntryOf<'move'>, 'seat' | 'move'>;

/** The cards that a legal move lays face up, each with its place in the seat's hand. */
export function cardsShown(state: TableState, { seat, move }: Play): (Showing & { index: number })[] {
  const { deck, rules, play } = state;
  const shown = (deck && rules!.shows?.(play!, move)) ?? [];
  return shown.map(({ index, card }) => ({ index, card, position: positionsOf(deck!, seat)[index] }));
}

/** `moved` is the table after the move itself. */
export function showCards(state: TableState, entry: EntryOf<'move'>, moved: TableState): TableState {
  const deck = state.deck!;
  const cards = cardsShown(state, entry);
  // A roll is checked outside the log, where no proof is.
  demand(cards.length ? !entry.link : !entry.proof, 'malformed');
  const shown = { ...deck.shown };
  for (const { position, card } of cards) {
    demand(position !== undefined && !(position in shown) && card >= 0 && card < deck.cards, 'unheld');
    shown[position] = card;
  }
  demand(entry.proof || !cards.length, 'unproved');
  return { ...moved, deck: { ...deck, shown, moves: [...deck.moves, { entry: state.length, device: entry.by }] } };
}

/** What the proof of an entry that the log has accepted must show. */
export function claimOf(before: TableState, entry: Logged): [LoggedDeck, Step] | undefined {
  if ('deck' in entry) return [deckOf(before, entry.deck)!, entry];
  if (!('proof' in entry)) return undefined;
  const { deck } = before;
  const { seat, proof } = entry;
  return proof && [deck!, { type: 'show', dealer: deck!.holders[seat], cards: cardsShown(before, entry), proof }];
}

/** The positions that go face up, once all their shares are in. */
export const positionsToTurn = (deck: LoggedDeck | undefined): number[] =>
  deck && isShuffled(deck) && deck.dealers.every((dealer) => !owedShares(deck, dealer).length)
    ? deck.draws.flatMap(({ position, seat }) => (seat === undefined && !(position in deck.shown) ? position : []))
    : [];
