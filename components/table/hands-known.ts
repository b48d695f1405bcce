// Which devices can know a hand that is not their own, in sentences.
import { msg, str } from '@lit/localize';
import { controller, isBot, playingDevices, weight, type TableState } from '../../src/log/state.ts';
import { deviceName, deviceNames } from '../kit/marks.ts';

/** An heir can open all that was open to the device before it. */
function heirsOf(state: TableState, dealer: number, found: number[] = []): number[] {
  const heir = state.deck!.handovers[dealer]?.heir;
  return heir === undefined || found.includes(heir) ? found : heirsOf(state, heir, [...found, heir]);
}

/** For the rest of the round, also once the player is back. */
export function handedOnLines(state: TableState): string[] {
  const isUnderWay = (dealer: number): boolean => !!state.tasks?.some(({ task }) => 'of' in task && task.of === dealer);
  return (state.deck?.dealers ?? []).flatMap((dealer) => {
    const heirs = heirsOf(state, dealer).filter((heir) => heir !== dealer);
    if (!heirs.length || isUnderWay(dealer)) return [];
    const [name, knowers] = [deviceName(state, dealer), deviceNames(state, heirs)];
    return msg(str`This round, the cards of ${name} are known to the device of ${knowers}.`);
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
