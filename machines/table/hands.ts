// Decrypting this device's cards, each time that a deal is complete.
import { fromCallback, type EventObject } from 'xstate';
import { specOf } from '../../src/log/deals.ts';
import type { Ports } from './ports.ts';
import { dealtPoints, type OpenedHands, type Situation } from './situation.ts';

async function openHands({ vault }: Ports, { state, me }: Situation, points: string[]): Promise<OpenedHands> {
  const deal = state!.deal!;
  const cards = await vault.peek(specOf(deal), deal.locks[me].salt, points, me);
  const handOf = (seat: number): number[] =>
    cards.slice(seat * deal.cardsEach, (seat + 1) * deal.cardsEach).filter((card) => card !== null);
  return { points, hands: deal.holders.map((holder, seat) => (holder === me ? handOf(seat) : undefined)) };
}

export const lookAtCards = fromCallback<EventObject, Ports>(({ input: ports }) => {
  let seen: string[] | undefined;
  const look = (situation: Situation): void => {
    const points = dealtPoints(situation.state);
    if (points === seen) return;
    seen = points;
    if (!points || !situation.state!.deal!.holders.includes(situation.me)) return;
    openHands(ports, situation, points).then((opened) => points === seen && ports.learn({ opened }), ports.crash);
  };
  look(ports.situation());
  return ports.watch(look);
});
