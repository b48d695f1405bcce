// Which devices can know a hand that is not their own, in sentences.
import { msg, str } from '@lit/localize';
import { controller, isBot, playingDevices, weight, type LoggedDeck, type TableState } from '../../src/log/state.ts';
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

export function handsKnownLines(state: TableState): string[] {
  const devices = playingDevices(state);
  if (!state.play || !state.game.deck) return [];
  const seats = state.seats.map((_, seat) => seat);
  const runners = [...new Set(seats.filter((seat) => isBot(state, seat)).map((seat) => controller(state, seat)))];
  const lines = runners.map((device) =>
    msg(str`The bots’ hands are known to the device of ${deviceName(state, device)}, which runs them.`),
  );
  for (const device of devices) {
    const [other, ...more] = seats.filter((seat) => controller(state, seat) !== device);
    const owner = controller(state, other ?? 0);
    if (other === undefined || more.length || !weight(state, owner)) continue;
    const [runner, name] = [deviceName(state, device), deviceName(state, owner)];
    lines.push(
      msg(str`The device of ${runner} runs all other seats, so it can tell the cards of ${name} by elimination.`),
    );
  }
  if (devices.length === 2 && state.game.deck.handsOn && !state.deal)
    lines.push(msg('With only two devices, each can play on for the other, so an altered one could read all cards.'));
  return [...handedOnLines(state), ...lines];
}
