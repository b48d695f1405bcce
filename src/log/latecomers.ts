// A device that comes in mid-game claims a seat that a bot plays, and the players rule on that.
import { replaceAt } from '../util/lists.ts';
import type { EntryOf } from './entry.ts';
import { LIMITS } from './limits.ts';
import { withMark } from './marks.ts';
import { isPlaying, withoutMotions } from './rulings.ts';
import { admit, reseat } from './seats.ts';
import { deviceOf, seatOf, withDevice, type TableState } from './state.ts';
import { demand } from './violation.ts';

/** A device that plays alone can fill the log with undos, so a newcomer needs the room that a new game would. */
export const isVacant = (state: TableState, seat: number): boolean =>
  isPlaying(state) && state.seats[seat]?.level > 0 && state.length <= LIMITS.entries - LIMITS.gameEntries;

export function claim(state: TableState, entry: EntryOf<'claim'>): TableState {
  const { key, name, seat, at } = entry;
  const known = deviceOf(state, key);
  demand(isVacant(state, seat) && seatOf(state, known) < 0 && !state.devices[known]?.removed, 'forbidden');
  demand(known < 0 || at > state.devices[known].last, 'repeated');
  demand(state.joins < LIMITS.joins, 'full');
  const next = known < 0 ? admit(state, entry) : { ...state, joins: state.joins + 1 };
  const device = deviceOf(next, key);
  return withoutMotions(
    withDevice(next, device, { claims: { seat, name }, last: state.length }),
    // A link that it owes from before it left is still owed.
    (motion) => motion.device === device && motion.ruling !== 'drop',
  );
}

/** A signature counts only for the claim that its signer has seen. */
export function maySeat(state: TableState, device: number, at = state.length): boolean {
  const { claims, last } = state.devices[device] ?? {};
  return !!claims && isVacant(state, claims.seat) && seatOf(state, device) < 0 && at > last;
}

/** The newcomer is away until it commits, so no roll waits for it. */
export function giveSeat(state: TableState, device: number, signers: number[]): TableState {
  const { seat, name } = state.devices[device].claims!;
  const tally = state.games.at(-1)!;
  const old = tally.seats[seat];
  const seats = replaceAt(tally.seats, seat, {
    ...old,
    ...{ name, device, witnessed: 0, unshuffled: Number(!!state.game.deck) },
    former: old.device === null ? old.former : [...(old.former ?? []), old.device],
  });
  const next = withDevice(reseat(state, replaceAt(state.seats, seat, { name, device, level: 0 })), device, {
    ...{ name, claims: undefined, chain: undefined, agreed: undefined },
    ...{ away: true, benched: false, leftOut: false },
  });
  const seated = { ...next, games: [...state.games.slice(0, -1), { ...tally, seats, local: false }] };
  // It could have picked this seat for a hand that it holds as host, or has read with other dealers.
  const isDealer = [state.deck, state.nextDeck].some((deck) => deck?.fixedAt && deck.dealers.includes(device));
  if (old.device === null && !isDealer) return seated;
  // The deck that was shuffled ahead would deal this hand to the lost device again.
  const marking = { kind: 'reseated' as const, device: old.device ?? device, seat, against: [device, ...signers] };
  return { ...withMark(seated, marking), nextDeck: undefined };
}
