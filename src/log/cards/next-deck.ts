// The deck that is shuffled ahead: when it is begun, when it is fixed, and when it is given up.
import { isShuffled } from '../../fair/deck.ts';
import { withHosts, withMark } from '../marks.ts';
import { isPlaying } from '../rulings.ts';
import { isShared, need, playingDevices, seatedDevices, type LoggedDeck, type TableState } from '../state.ts';
import { isGone, mustSplit } from './tasks.ts';

/** Between two deals, so that nobody can fill the log with shuffles by coming and going. */
const DECKS_AHEAD = 4;

export const lacksDeck = (state: TableState): boolean => need(state)?.kind === 'deal' && !state.deck;

const sizeOf = ({ game, seats }: TableState): number | undefined =>
  seats.length >= game.seats[0] ? game.deck?.cards(seats.length) : undefined;

function isWantedAhead(state: TableState): boolean {
  if (state.decksAhead >= DECKS_AHEAD || !isShared(state)) return false;
  if (!state.play) return true;
  // Not while hands are being dealt, which it would slow down.
  const wanted = need(state);
  return wanted?.kind === 'move' && (!state.deck || !wanted.automatic) && !!state.rules!.dealsAgain?.(state.play);
}

function begin(state: TableState): TableState {
  const [cards, dealers] = [sizeOf(state), [...playingDevices(state)]];
  if (!cards || !dealers.length || !(lacksDeck(state) || isWantedAhead(state))) return state;
  const nextDeck: LoggedDeck = {
    ...{ table: state.table, number: state.dealCount, cards, dealers, since: state.length + 1 },
    names: Object.fromEntries(dealers.map((dealer) => [dealer, state.devices[dealer].key])),
    ...{ keys: {}, shuffles: 0, splits: {}, holders: [], draws: [], shares: {}, shown: {}, handovers: {}, moves: [] },
  };
  return { ...state, nextDeck, dealCount: state.dealCount + 1, decksAhead: state.decksAhead + 1 };
}

function suitsTable(state: TableState, { cards, dealers }: LoggedDeck): boolean {
  const playing = playingDevices(state);
  return (
    cards === sizeOf(state) && dealers.length === playing.length && dealers.every((each) => playing.includes(each))
  );
}

/** Ahead of its round only if nobody can come back who would want a part in it. */
const mayFix = (state: TableState, deck: LoggedDeck): boolean =>
  isShuffled(deck) &&
  (lacksDeck(state) ||
    (isPlaying(state) && mustSplit(state, deck) && seatedDevices(state).length === deck.dealers.length));

/** Until a deck is fixed nobody can read it, so it is replaced freely. After that, giving it up is marked. */
export function tendNextDeck(state: TableState): TableState {
  const { nextDeck: deck, length } = state;
  if (!deck) return begin(state);
  if (deck.fixedAt === undefined) {
    if (!suitsTable(state, deck)) return begin({ ...state, nextDeck: undefined });
    return mayFix(state, deck) ? { ...state, nextDeck: { ...deck, fixedAt: length, since: length + 1 } } : state;
  }
  const gone = deck.dealers.filter((dealer) => isGone(state, dealer));
  const unsplit = deck.dealers.findIndex((dealer) => gone.includes(dealer) && !deck.splits[dealer]);
  if (!lacksDeck(state) || (gone.length < 2 && unsplit < 0)) return state;
  // Any later dealer may have held its shuffle back until the leaver was gone.
  const later = unsplit < 0 ? [] : deck.dealers.slice(unsplit + 1);
  const against = [...new Set([...withHosts(state, gone), ...later])];
  return begin({ ...withMark(state, { kind: 'redealt', device: gone[0], against }), nextDeck: undefined });
}
