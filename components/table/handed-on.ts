// Which devices can know a hand that was handed to a bot, in sentences.
import { msg, str } from '@lit/localize';
import type { TableState } from '../../src/log/state.ts';
import { deviceName, deviceNames } from '../kit/marks.ts';

/** The dealers whose secrets a device can put together: its own, those handed to one of these, and a last one. */
function secretsOpenTo(dealers: number[], heirOf: (dealer: number) => number, known: number[]): number[] {
  const rest = dealers.filter((dealer) => !known.includes(dealer));
  const more = rest.filter((dealer) => known.includes(heirOf(dealer)) || (rest.length === 1 && known.length > 1));
  return more.length ? secretsOpenTo(dealers, heirOf, [...known, ...more]) : known;
}

/** For the rest of the round, also once the player is back. */
export function handedOnLines(state: TableState): string[] {
  const { deck, tasks } = state;
  if (!deck) return [];
  const isDone = (of: number): boolean => tasks!.every(({ task }) => task.type !== 'part' || task.of !== of);
  const heirOf = (of: number): number => (isDone(of) ? deck.handovers[of]?.heir : -1);
  return deck.dealers.flatMap((device) => {
    const others = secretsOpenTo(deck.dealers, heirOf, [device]).slice(1);
    const [name, knowers] = [deviceNames(state, others), deviceName(state, device)];
    return others.length ? msg(str`This round, the device of ${knowers} can know the cards of ${name}.`) : [];
  });
}
