// Which devices can know a hand that is not their own, in sentences.
import { msg, str } from '@lit/localize';
import { controller, isBot, playingDevices, seatedDevices, weight, type TableState } from '../../../src/log/state.ts';
import { deviceName, deviceNames } from '../../kit/marks.ts';
import { handedOnLines } from '../handed-on.ts';

/** A secret is split among a deck's dealers, who may be fewer than the devices at the table. */
function splitLines(state: TableState): string[] {
  const dealers = state.deck?.dealers ?? playingDevices(state);
  if (dealers.length > 1 && seatedDevices(state).some((device) => !dealers.includes(device))) {
    const names = deviceNames(state, [...dealers]);
    return [
      msg(
        str`Only the devices of ${names} shuffled these cards. If all but one of them were altered, they could read that one’s hand.`,
      ),
    ];
  }
  return dealers.length === 2 || playingDevices(state).length === 2
    ? [msg('With only two devices, each can play on for the other, so an altered one could read all cards.')]
    : [];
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
  return [...handedOnLines(state), ...lines, ...(state.game.deck.handsOn && !state.deal ? splitLines(state) : [])];
}
