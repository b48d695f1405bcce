// The points from which a device gives away something that opens cards. A history that takes one back is marked, even
// where nothing of that reached the log: whoever shuffles or seats again may by then have read the deck.
import { digest } from '../../fair/digest.ts';
import type { Ciphertexts } from '../../fair/shuffle.ts';
import { canonical } from '../entry.ts';
import type { LoggedDeck, TableState } from '../state.ts';

const names = new WeakMap<Ciphertexts, string>();

export function nameOf(cipher: Ciphertexts): string {
  if (!names.has(cipher)) names.set(cipher, digest('cipher', ...cipher.alpha, ...cipher.beta));
  return names.get(cipher)!;
}

function exposuresOf(state: TableState, deck: LoggedDeck | undefined, old: LoggedDeck | undefined): string[] {
  if (deck?.fixedAt === undefined) return [];
  const keyOf = (device: number | null): string => state.devices[device ?? -1]?.key;
  const seats = state.seats.map(({ device, name }) => [keyOf(device), name]);
  const heirs = Object.entries(deck.handovers).filter(([dealer]) => !old?.handovers[+dealer]);
  return [
    ...(old?.fixedAt === undefined ? [`fixed for ${canonical([seats, state.settings])}`] : []),
    ...(deck.holders.length > (old?.holders.length ?? 0) ? [`dealt to ${deck.holders.map(keyOf)}`] : []),
    ...heirs.map(([dealer, { heir }]) => `${keyOf(+dealer)} handed to ${keyOf(heir)}`),
  ].map((exposure) => digest('exposure', nameOf(deck.cipher!), exposure));
}

/** Those that one entry has added. */
export function newExposures(before: TableState, state: TableState): string[] {
  const earlier = [before.deck, before.nextDeck];
  return [state.deck, state.nextDeck].flatMap((deck) =>
    exposuresOf(
      state,
      deck,
      earlier.find((old) => old?.number === deck?.number),
    ),
  );
}
