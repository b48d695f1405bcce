// The deck in play: dealing what the game asks for, handing on the cards of those who leave, and closing the round.
import { knowsSecret, missingParts, owedShares, positionsOf, type Draw } from '../../fair/deck.ts';
import { range } from '../../util/lists.ts';
import { withHosts } from '../marks.ts';
import { advance, redeal } from '../play.ts';
import { isPlaying } from '../rulings.ts';
import { need, seatOf, type LoggedDeck, type TableState } from '../state.ts';
import { countDeal } from '../tally.ts';
import { lacksDeck } from './next-deck.ts';
import { positionsToTurn } from './steps.ts';
import { isGone, keeperOf, preparation, speakerFor, stranded } from './tasks.ts';

/** Makes the round's score final, unless its open plays show a foul. */
function closeRound(state: TableState, deck: LoggedDeck): TableState {
  const hands = state.seats.map((_, seat) => positionsOf(deck, seat).map((position) => deck.shown[position]));
  const play = state.rules!.checkHands?.(state.play!, hands);
  if (play) {
    // Whoever made the move answers for it, also in another's seat.
    const { entry, device } = deck.moves.at(-1 - play.movesAgo)!;
    const seat = state.seats[play.seat].device === device ? play.seat : seatOf(state, device);
    return { ...state, foul: { reason: play.reason, entry, device, seat: seat < 0 ? null : seat } };
  }
  return { ...advance(state, { type: 'AUDITED' }), deck: undefined, lastHands: { number: deck.number, hands } };
}

function withDraws(state: TableState, deck: LoggedDeck, draws: Draw[]): TableState {
  const all = [...deck.draws, ...draws];
  const isSound = ({ position, seat = 0 }: Draw): boolean =>
    range(deck.cards).includes(position) && seat in state.seats;
  if (!draws.every(isSound) || new Set(all.map(({ position }) => position)).size < all.length)
    throw new RangeError(`${state.game.id} asks for a card that is not in the deck, or for a seat that is not there`);
  return { ...state, deck: { ...deck, draws: all, askedAt: state.step, since: state.length + 1 } };
}

/** A person's hand stays with that person's device, even if a bot stands in. */
function takeDeck(state: TableState, cardsEach: number): TableState {
  const { nextDeck: deck, seats } = state;
  const keeper = deck && keeperOf(state, deck);
  if (deck?.fixedAt === undefined || preparation(state, deck).length || keeper === undefined) return state;
  const holders = seats.map(({ device }) => (device !== null && deck.dealers.includes(device) ? device : keeper));
  const draws = range(seats.length * cardsEach).map((position) => ({
    position,
    seat: Math.floor(position / cardsEach),
  }));
  return withDraws(
    { ...countDeal(state, deck.dealers), nextDeck: undefined, decksAhead: 0 },
    { ...deck, holders },
    draws,
  );
}

function handOver(state: TableState, deck: LoggedDeck, dealer: number): TableState {
  const heir = keeperOf(state, deck)!;
  const hidden = deck.dealers.filter((other) => knowsSecret(deck, heir, other));
  return { ...state, deck: { ...deck, handovers: { ...deck.handovers, [dealer]: { heir, hidden, parts: {} } } } };
}

/** A secret has one heir for good, since a second would need the part that keeps it from everyone else. */
function isLost(state: TableState, deck: LoggedDeck, dealer: number): boolean {
  const handover = deck.handovers[dealer];
  const isBeyondReach = (other: number): boolean => speakerFor(state, deck, other) === undefined;
  return (
    !deck.splits[dealer] ||
    keeperOf(state, deck) === undefined ||
    (!!handover && (isGone(state, handover.heir) || missingParts(deck, dealer).some(isBeyondReach)))
  );
}

function giveUp(state: TableState, deck: LoggedDeck, dealer: number): TableState {
  const against = withHosts(
    state,
    deck.dealers.filter((each) => isGone(state, each)),
  );
  return { ...redeal(state, { kind: 'redealt', device: dealer, against }), deck: undefined };
}

function finishDraws(state: TableState, deck: LoggedDeck, type: 'DEALT' | 'DRAWN', cards: number[]): TableState {
  const turned = positionsToTurn(deck).map((position, index) => [position, cards[index]]);
  const shown = { ...deck.shown, ...Object.fromEntries(turned) };
  return { ...advance(state, type === 'DEALT' ? { type } : { type, cards }), deck: { ...deck, shown } };
}

/** One step on, or the same state. `turned` are the cards that this entry has laid face up. */
export function tendRound(state: TableState, turned: number[] = []): TableState {
  const { deck } = state;
  const wanted = need(state)!;
  if (!isPlaying(state)) return state;
  if (!deck) return wanted.kind === 'deal' && lacksDeck(state) ? takeDeck(state, wanted.cardsEach) : state;
  if (wanted.kind === 'audit') return closeRound(state, deck);
  if (deck.askedAt !== state.step) {
    if (wanted.kind === 'deal') return { ...state, deck: undefined };
    if (wanted.kind === 'draw') return withDraws(state, deck, wanted.draws);
  }
  for (const dealer of stranded(state, deck)) {
    if (isLost(state, deck, dealer)) return giveUp(state, deck, dealer);
    if (!deck.handovers[dealer]) return handOver(state, deck, dealer);
  }
  const isDealing = wanted.kind === 'deal' || wanted.kind === 'draw';
  return isDealing && deck.dealers.every((dealer) => !owedShares(deck, dealer).length)
    ? finishDraws(state, deck, wanted.kind === 'deal' ? 'DEALT' : 'DRAWN', turned)
    : state;
}
