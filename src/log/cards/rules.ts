// All that the log does for a game with cards, in both formats. It loads when a table first needs it.
import type { Checker } from '../../fair/checker.ts';
import { dealtPositions, type Deck, type Step } from '../../fair/deck.ts';
import type { Audit } from '../../fair/v1/deck.ts';
import { FORMAT_VERSION, type Logged } from '../entry.ts';
import { need, type TableState } from '../state.ts';
import * as oldDeals from '../v1/deals.ts';
import { demand } from '../violation.ts';
import { nameOf } from './exposure.ts';
import { tendNextDeck } from './next-deck.ts';
import { tendRound } from './round.ts';
import { claimOf, positionsToTurn } from './steps.ts';
import { deckDue, tasksOf } from './tasks.ts';

export { newExposures } from './exposure.ts';
export { keeperOf } from './tasks.ts';
export { cardsShown, showCards, takeStep } from './steps.ts';
export { challenge, key, specOf } from '../v1/deals.ts';

export interface CardFindings {
  /** What the entry's proof must show. */
  claim?: [Deck, Step];
  /** The positions that it lays face up, and once all proofs so far hold, their cards. */
  toTurn?: number[];
  turned?: number[];
  /** Of a deal of format 1, once its keys are out. */
  audit?: Audit;
}

/** The part that takes the group. `known` is given for an entry that this device made or has checked before. */
export async function examine(
  [before, applied]: [TableState, TableState],
  entry: Logged,
  checker: Checker,
  known?: CardFindings,
): Promise<CardFindings> {
  if (!known && 'points' in entry) demand(await checker.arePoints(entry.points), 'point');
  const opened = entry.type === 'key' ? oldDeals.transcript(applied) : undefined;
  if (opened) return { audit: known?.audit ?? (await checker.audit(opened)) };
  return { claim: claimOf(before, entry), toTurn: entry.type === 'share' ? positionsToTurn(applied.deck) : [] };
}

function tendDecks(state: TableState, turned?: number[]): TableState {
  const round = tendRound(state, turned);
  const next = round === state ? tendNextDeck(state) : round;
  return next === state ? state : tendDecks(next, turned);
}

/** Adds all that follows from an entry for the cards, and what is then due. */
export function settle(applied: TableState, { audit, turned }: CardFindings): TableState {
  const old = oldDeals.settle(applied, audit);
  if (old.deal || old.format < FORMAT_VERSION) return old;
  const state = tendDecks(old, turned);
  const tasks = tasksOf(state);
  const cardsDue = deckDue(state, tasks);
  const deck = need(state)?.kind === 'deal' ? undefined : state.deck;
  return {
    ...state,
    tasks,
    cardsDue,
    dealt: deck && `${nameOf(deck.cipher!)} ${deck.holders} ${dealtPositions(deck).length}`,
  };
}
