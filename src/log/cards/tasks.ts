// Which device owes which step of a deck, and which of those the game is waiting for.
import { isShuffled, knowsSecret, missingParts, owedShares, positionsOf, type Task } from '../../fair/deck.ts';
import type { DeckDue } from '../due.ts';
import { isPlaying } from '../rulings.ts';
import { need, weight, type LoggedDeck, type TableState } from '../state.ts';

export interface OwedTask {
  task: Task;
  deck: LoggedDeck;
  device: number;
}

export const isGone = (state: TableState, device: number): boolean => !weight(state, device);

/** The device at the table that can act for a dealer: itself, or else its heir. */
export function speakerFor(state: TableState, deck: LoggedDeck, dealer: number): number | undefined {
  const device = isGone(state, dealer) ? deck.handovers[dealer]?.heir : dealer;
  return device !== undefined && !isGone(state, device) && knowsSecret(deck, device, dealer) ? device : undefined;
}

/** Who holds the hands that bots play: the host, unless it is no dealer, and so has no share to keep. */
export const keeperOf = (state: TableState, { dealers }: LoggedDeck): number | undefined =>
  [state.host, ...dealers].find((device) => dealers.includes(device) && !isGone(state, device));

const hasHiddenCards = (deck: LoggedDeck, seat: number): boolean =>
  positionsOf(deck, seat).some((position) => !(position in deck.shown));

/** The dealers that the round cannot go on without, and that nobody can act for. */
export const stranded = (state: TableState, deck: LoggedDeck): number[] =>
  deck.dealers.filter(
    (dealer) =>
      speakerFor(state, deck, dealer) === undefined &&
      (owedShares(deck, dealer).length ||
        deck.holders.some((holder, seat) => holder === dealer && hasHiddenCards(deck, seat))),
  );

export const mustSplit = (state: TableState, deck: LoggedDeck): boolean =>
  !!state.game.deck?.handsOn && deck.dealers.length > 1;

/** What a deck lacks before it can be dealt. A secret is split only once the last shuffle is logged. */
export function preparation(state: TableState, deck: LoggedDeck): Task[] {
  const { dealers, keys, shuffles, splits, fixedAt } = deck;
  const keyless = dealers.filter((dealer) => !keys[dealer]);
  if (keyless.length) return keyless.map((dealer) => ({ type: 'deck-key', dealer }));
  if (!isShuffled(deck)) return [{ type: 'shuffle', dealer: dealers[shuffles] }];
  const unsplit = fixedAt !== undefined && mustSplit(state, deck) ? dealers.filter((dealer) => !splits[dealer]) : [];
  return unsplit.map((dealer) => ({ type: 'split', dealer }));
}

function dealing(state: TableState, deck: LoggedDeck): Task[] {
  const parts = stranded(state, deck)
    .filter((of) => deck.handovers[of])
    .flatMap((of) => missingParts(deck, of).map((dealer): Task => ({ type: 'part', dealer, of })));
  const owing = deck.dealers.filter((dealer) => owedShares(deck, dealer).length);
  return [...parts, ...owing.map((dealer): Task => ({ type: 'share', dealer }))];
}

/** Those of the deck in play come first. */
export function tasksOf(state: TableState): OwedTask[] {
  if (state.play && !isPlaying(state)) return [];
  const owed = (deck: LoggedDeck | undefined, tasks: typeof dealing): OwedTask[] =>
    (deck ? tasks(state, deck) : []).flatMap((task) => {
      const device = speakerFor(state, deck!, task.dealer);
      return device === undefined ? [] : { task, deck: deck!, device };
    });
  return [...owed(state.deck, dealing), ...owed(state.nextDeck, preparation)];
}

/** Shuffles take most of the time. */
function progressOf({ dealers, keys, shuffles, splits, shares }: LoggedDeck): number {
  const [keyed, split, shared] = [keys, splits, shares].map((steps) => Object.keys(steps).length);
  return (keyed + 5 * shuffles + split + shared) / (8 * dealers.length);
}

export function deckDue(state: TableState, tasks: OwedTask[]): DeckDue | undefined {
  const wanted = need(state);
  const deck = state.deck ?? state.nextDeck;
  const holder = wanted?.kind === 'move' ? state.deck?.holders[wanted.seat] : undefined;
  const isWaiting =
    wanted?.kind === 'deal' ||
    wanted?.kind === 'draw' ||
    (holder !== undefined && stranded(state, deck!).includes(holder));
  if (!isWaiting) return undefined;
  const awaited = tasks.filter((owed) => owed.deck === deck);
  return {
    kind: 'deck',
    devices: [...new Set(awaited.map(({ device }) => device))],
    stage: `${deck?.number} ${deck?.shuffles} ${awaited[0]?.task.type}`,
    progress: deck && wanted!.kind === 'deal' ? progressOf(deck) : undefined,
  };
}
