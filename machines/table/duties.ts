// What a device owes the table without its player lifting a finger: commitments, and its part in a deal.
import { latestPoints, specOf } from '../../src/log/deals.ts';
import { due, dueFrom, type DealStep } from '../../src/log/due.ts';
import type { Body } from '../../src/log/entry.ts';
import { seatOf, weight, type Deal } from '../../src/log/state.ts';
import type { ChartInput, Ports } from './ports.ts';
import type { Situation } from './situation.ts';

/** Makes the entry, which can take the worker a while. */
export type Duty = () => Promise<Body>;

async function dealStep({ vault }: Ports, step: DealStep, deal: Deal, me: number): Promise<Body> {
  if (step === 'lock') return { type: 'lock', ...(await vault.lockDeck(specOf(deal), me)) };
  const { salt } = deal.locks[me];
  if (step === 'key') return { type: 'key', deckKey: await vault.deckKey(salt) };
  return step === 'shuffle'
    ? { type: 'shuffle', points: await vault.shuffle(specOf(deal), salt, latestPoints(deal)) }
    : { type: 'unseal', points: await vault.unseal(specOf(deal), salt, latestPoints(deal)!, me) };
}

function holdsFalseCards({ hands }: Situation): boolean {
  const cards = hands.flatMap((hand) => hand ?? []);
  return cards.includes(-1) || new Set(cards).size < cards.length;
}

export function dutyOf({ ports, situation }: ChartInput): Duty | undefined {
  const { state, me } = situation;
  if (!state || seatOf(state, me) < 0) return undefined;
  if (!ports.chains.isUsable(state.devices[me]))
    return async () => ({ type: 'commit', ...(await ports.chains.commit()) });
  if (!weight(state, me)) return async () => ({ type: 'back' });
  if (!state.foul && due(state)?.kind !== 'key' && holdsFalseCards(situation))
    return async () => ({ type: 'challenge' });
  const wanted = dueFrom(state, me);
  if (!wanted || wanted.kind === 'links') return undefined;
  if (wanted.kind !== 'move') {
    const step = wanted.kind;
    return () => dealStep(ports, step, state.deal!, me);
  }
  const { seat, automatic } = wanted;
  return automatic && (async () => ({ type: 'move', seat, move: automatic }));
}
