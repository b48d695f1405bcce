// Entries that shuffle, deal and open a deck.
import { dealers, dealtCount, holderAt, type Audit, type DeckSpec, type Transcript } from '../fair/deck.ts';
import { due, dueFrom, type DealStep } from './due.ts';
import type { EntryOf } from './entry.ts';
import { advance } from './play.ts';
import { controller, need, seatOf, weight, type Deal, type TableState } from './state.ts';
import { demand, type Foul } from './violation.ts';

export const specOf = ({ table, number, cards, cardsEach, holders }: Deal): DeckSpec => ({
  table,
  number,
  cards,
  cardsEach,
  holders,
});

export const latestPoints = (deal: Deal): string[] | undefined => (deal.unseals.at(-1) ?? deal.shuffles.at(-1))?.points;

export const isDealt = (deal: Deal): boolean => deal.unseals.length === dealers(deal).length;

/** Opens a deal if the game asks for one. The host holds the bots' hands, so one that has lost its seat is waited out. */
export function openDeal(state: TableState): TableState {
  const wanted = need(state);
  if (state.deal || wanted?.kind !== 'deal' || !weight(state, state.host)) return state;
  const { table, dealCount: number } = state;
  const holders = state.seats.map((_, seat) => controller(state, seat));
  const deal = {
    table,
    number,
    cards: wanted.cards,
    cardsEach: wanted.cardsEach,
    holders,
    locks: {},
    keys: {},
    shuffles: [],
    unseals: [],
    moves: [],
  };
  return { ...state, deal, dealCount: number + 1 };
}

export function demandStep(state: TableState, step: DealStep, device: number, at: number): Deal {
  demand(dueFrom(state, device)?.kind === step, 'forbidden');
  demand(at >= state.stepAt, 'stale');
  return state.deal!;
}

export function lock(state: TableState, { by, at, salt, lock }: EntryOf<'lock'>): TableState {
  const deal = demandStep(state, 'lock', by, at);
  return { ...state, deal: { ...deal, locks: { ...deal.locks, [by]: { salt, lock } } } };
}

// A shuffle or unseal moves `stepAt` on, so that the next device signs over the very points that it worked from.
export function shuffle(state: TableState, { by, at, points }: EntryOf<'shuffle'>): TableState {
  const deal = demandStep(state, 'shuffle', by, at);
  demand(
    points.length === deal.cards && points.every((point, index) => !index || points[index - 1] < point),
    'shuffle',
  );
  return {
    ...state,
    stepAt: state.length + 1,
    deal: { ...deal, shuffles: [...deal.shuffles, { points, entry: state.length }] },
  };
}

export function unseal(state: TableState, { by, at, points }: EntryOf<'unseal'>): TableState {
  const old = demandStep(state, 'unseal', by, at);
  const before = latestPoints(old)!;
  demand(
    points.length === dealtCount(old) &&
      points.every((point, position) => holderAt(old, position) !== by || point === before[position]),
    'unseal',
  );
  const deal = { ...old, unseals: [...old.unseals, { points, entry: state.length }] };
  return { ...(isDealt(deal) ? advance(state, { type: 'DEALT' }) : state), stepAt: state.length + 1, deal };
}

/** A device that was dealt something other than cards ends the round early, so that the keys show who did it. */
export function challenge(state: TableState, { by, at }: EntryOf<'challenge'>): TableState {
  const { deal } = state;
  demand(deal && isDealt(deal) && deal.holders.includes(by) && due(state)?.kind !== 'key', 'forbidden');
  demand(at > deal.unseals[deal.unseals.length - 1].entry, 'stale');
  return {
    ...state,
    stepAt: state.length + 1,
    roll: undefined,
    deal: { ...deal, challenge: { device: by, entry: state.length } },
  };
}

export function key(state: TableState, { by, at, deckKey }: EntryOf<'key'>): TableState {
  const deal = demandStep(state, 'key', by, at);
  return { ...state, deal: { ...deal, keys: { ...deal.keys, [by]: { deckKey, entry: state.length } } } };
}

/** The deal to be audited, once every key is out. */
export function transcript(state: TableState): Transcript | undefined {
  if (due(state)?.devices.length !== 0) return undefined;
  const deal = state.deal!;
  const devices = dealers(deal);
  return {
    ...specOf(deal),
    locks: devices.map((device) => deal.locks[device].lock),
    keys: devices.map((device) => deal.keys[device].deckKey),
    shuffles: deal.shuffles.map(({ points }) => points),
    unseals: deal.unseals.map(({ points }) => points),
  };
}

function findFoul(state: TableState, deal: Deal, audit: Audit): Foul | undefined {
  if ('step' in audit) {
    const device = dealers(deal)[audit.turn];
    const steps = { key: deal.keys[device], shuffle: deal.shuffles[audit.turn], unseal: deal.unseals[audit.turn] };
    return { reason: audit.step, entry: steps[audit.step].entry, device, seat: seatOf(state, device) };
  }
  if (deal.challenge) return { reason: 'challenge', ...deal.challenge, seat: seatOf(state, deal.challenge.device) };
  const play = state.rules!.checkHands?.(state.play!, audit.hands);
  return (
    play && {
      reason: play.reason,
      entry: deal.moves.at(-1 - play.movesAgo)!,
      device: deal.holders[play.seat],
      seat: play.seat,
    }
  );
}

/** Makes the round's score final, or ends the game with a foul. */
export function closeDeal(state: TableState, audit: Audit): TableState {
  const foul = findFoul(state, state.deal!, audit);
  return foul ? { ...state, foul } : { ...advance(state, { type: 'AUDITED' }), deal: undefined };
}
