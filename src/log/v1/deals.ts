// Format 1's entries that shuffle, deal and open a deck. A round that was dealt with them also ends with them.
import { dealers, dealtCount, holderAt, type Audit, type DeckSpec, type Transcript } from '../../fair/v1/deck.ts';
import { due, dueFrom, type DealStep, type Due } from '../due.ts';
import { FORMAT_VERSION } from '../entry.ts';
import { advance } from '../play.ts';
import { controller, need, seatOf, weight, type Deal, type TableState } from '../state.ts';
import { demand, type Foul } from '../violation.ts';
import type { OldEntryOf } from './entry.ts';

export const specOf = ({ table, number, cards, cardsEach, holders }: Deal): DeckSpec => ({
  table,
  number,
  cards,
  cardsEach,
  holders,
});

const latestPoints = (deal: Deal): string[] | undefined => (deal.unseals.at(-1) ?? deal.shuffles.at(-1))?.points;

const isDealt = (deal: Deal): boolean => deal.unseals.length === dealers(deal).length;

/** Opens a deal if the game asks for one. The host holds the bots' hands, so one that has lost its seat is waited out. */
function openDeal(state: TableState): TableState {
  const wanted = need(state);
  if (state.deal || wanted?.kind !== 'deal' || !weight(state, state.host)) return state;
  const { table, dealCount: number } = state;
  const holders = state.seats.map((_, seat) => controller(state, seat));
  const deal = {
    table,
    number,
    cards: state.game.deck!.cards(holders.length),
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

export function lock(state: TableState, { by, at, salt, lock }: OldEntryOf<'lock'>): TableState {
  const deal = demandStep(state, 'lock', by, at);
  return { ...state, deal: { ...deal, locks: { ...deal.locks, [by]: { salt, lock } } } };
}

// A shuffle or unseal moves `stepAt` on, so that the next device signs over the very points that it worked from.
export function shuffle(state: TableState, { by, at, points }: OldEntryOf<'shuffle'>): TableState {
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

export function unseal(state: TableState, { by, at, points }: OldEntryOf<'unseal'>): TableState {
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
export function challenge(state: TableState, { by, at }: OldEntryOf<'challenge'>): TableState {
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

export function key(state: TableState, { by, at, deckKey }: OldEntryOf<'key'>): TableState {
  const deal = demandStep(state, 'key', by, at);
  return { ...state, deal: { ...deal, keys: { ...deal.keys, [by]: { deckKey, entry: state.length } } } };
}

/** The deal to be audited, once every key is out. */
export function transcript(state: TableState): Transcript | undefined {
  const deal = state.deal!;
  const devices = dealers(deal);
  if (devices.some((device) => !deal.keys[device])) return undefined;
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
function closeDeal(state: TableState, audit: Audit): TableState {
  const foul = findFoul(state, state.deal!, audit);
  if (foul) return { ...state, foul };
  const lastHands = 'hands' in audit ? { number: state.deal!.number, hands: audit.hands } : undefined;
  return { ...advance(state, { type: 'AUDITED' }), deal: undefined, lastHands };
}

function dueOf(state: TableState, deal: Deal): Due | undefined {
  const devices = dealers(deal);
  const wanted = need(state)?.kind;
  if (deal.challenge || wanted === 'audit')
    return { kind: 'key', devices: devices.filter((device) => !deal.keys[device]) };
  if (wanted !== 'deal') return undefined;
  const unlocked = devices.filter((device) => !deal.locks[device]);
  if (unlocked.length) return { kind: 'lock', devices: unlocked };
  return deal.shuffles.length < devices.length
    ? { kind: 'shuffle', devices: [devices[deal.shuffles.length]] }
    : { kind: 'unseal', devices: [devices[deal.unseals.length]] };
}

/** Adds an audit's result and the next deal. Format 2 opens none, and drops one that has given nobody a hand yet. */
export function settle(applied: TableState, audit?: Audit): TableState {
  let state = audit ? closeDeal(applied, audit) : applied;
  if (state.format < FORMAT_VERSION) state = openDeal(state);
  else if (state.deal && !isDealt(state.deal)) state = { ...state, deal: undefined };
  const { deal } = state;
  const dealt = deal && isDealt(deal) ? latestPoints(deal)!.join() : undefined;
  return { ...state, cardsDue: deal && dueOf(state, deal), dealt };
}
