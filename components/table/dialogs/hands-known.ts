// Which devices can know a hand that is not their own, in sentences.
import { msg, str } from '@lit/localize';
import { controller, isBot, playingDevices, weight, type TableState } from '../../../src/log/state.ts';
import { deviceName } from '../../kit/marks.ts';
import { handedOnLines } from '../handed-on.ts';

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
