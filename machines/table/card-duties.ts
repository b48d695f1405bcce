// What a device owes a table that plays with cards.
import type { Made } from '../../src/fair/dealer.ts';
import type { Deck } from '../../src/fair/deck.ts';
import type { OwedTask } from '../../src/log/cards/tasks.ts';
import { due, dueFrom } from '../../src/log/due.ts';
import type { Body } from '../../src/log/entry.ts';
import { awaitingConsent } from '../../src/log/rulings.ts';
import type { Device } from '../../src/log/state.ts';
import type { Duty } from './duties.ts';
import type { ChartInput } from './ports.ts';

const numbered = ({ number }: Deck, step?: Made): Body | undefined => step && { ...step, deck: number };

/** A part of another's secret leaves this device only once it has signed for that, and while its cause for that lasts. */
function steps({ ports: { vault }, situation: { state, me, heard, patient } }: ChartInput, isUrgent: boolean): Duty[] {
  const mayBeBack = ({ key, missedBy }: Device): unknown =>
    missedBy?.includes(me) && (patient || heard.some((peer) => peer.key === key));
  const awaited = state!.deck ?? (due(state)?.kind === 'deck' ? state!.nextDeck : undefined);
  const isReady = ({ task, deck, device }: OwedTask): boolean =>
    device === me &&
    (deck === awaited) === isUrgent &&
    !(task.type === 'part' && awaitingConsent(state!, me).includes(task.of));
  const dutyOf = ({ task, deck }: OwedTask): Duty =>
    task.type === 'part' && mayBeBack(state!.devices[task.of])
      ? { type: 'retract', device: task.of }
      : async () => numbered(deck, await vault.makeStep(deck, me, task));
  return (state!.tasks ?? []).filter(isReady).map(dutyOf);
}

/** For a round that was dealt in format 1. */
function oldDealDuties({ ports, situation: { state, me, hands } }: ChartInput): Duty[] {
  if (dueFrom(state, me)?.kind === 'key')
    return [async () => ({ type: 'key', deckKey: await ports.vault.oldKey(state!.deal!.locks[me].salt) })];
  const cards = hands.flatMap((hand) => hand ?? []);
  const areFalse = cards.includes(-1) || new Set(cards).size < cards.length;
  return areFalse && !state!.foul && due(state)?.kind !== 'key' ? [{ type: 'challenge' }] : [];
}

export function cardDuties(input: ChartInput): Duty[] {
  const { state, me, disputed } = input.situation;
  if (state!.deal) return oldDealDuties(input);
  const deck = [state!.deck, state!.nextDeck].find((each) => each && each.number === disputed);
  if (!deck || state!.foul) return steps(input, true);
  // It is worked out afresh, since against any other split it would itself be a foul.
  return [async () => numbered(deck, await input.ports.vault.checkParts(deck, me)), ...steps(input, true)];
}

export const shufflesAhead = (input: ChartInput): Duty[] => steps(input, false);
