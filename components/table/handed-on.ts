// Which devices can know a hand that was handed to a bot, in sentences.
import { msg, str } from '@lit/localize';
import type { LoggedDeck, TableState } from '../../src/log/state.ts';
import { deviceName, deviceNames } from '../kit/marks.ts';

/** The dealers whose secrets a device can put together: its own, those handed to one of these, and a last one. */
function secretsOpenTo(deck: LoggedDeck, known: number[]): number[] {
  const { dealers, handovers } = deck;
  const rest = dealers.filter((dealer) => !known.includes(dealer));
  const more = rest.filter(
    (dealer) => known.includes(handovers[dealer]?.heir) || (rest.length === 1 && known.length > 1),
  );
  return more.length ? secretsOpenTo(deck, [...known, ...more]) : known;
}

/** For the rest of the round, also once the player is back. */
export function handedOnLines(state: TableState): string[] {
  const { deck, tasks } = state;
  if (!deck || tasks!.some(({ task }) => task.type === 'part')) return [];
  return deck.dealers.flatMap((device) => {
    const others = secretsOpenTo(deck, [device]).slice(1);
    const [name, knowers] = [deviceNames(state, others), deviceName(state, device)];
    return others.length ? msg(str`This round, the device of ${knowers} can know the cards of ${name}.`) : [];
  });
}
