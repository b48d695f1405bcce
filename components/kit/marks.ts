// Marks, in words for a player: what happened, on whose word, and who could have gained.
import { msg, str } from '@lit/localize';
import type { Mark } from '../../src/log/marks.ts';
import { displayNames } from '../../src/log/name.ts';
import { seatOf, type TableState } from '../../src/log/state.ts';
import { formatList, isolate } from './language.ts';
import { reasonText } from './reasons.ts';

/** A device goes by its first seat, or the one that it had in this game, or the name under which it came. */
export function deviceName(state: TableState, device: number): string {
  const seat = seatOf(state, device);
  const had = state.games.at(-1)?.seats.find((each) => each.device === device);
  const name =
    seat < 0 ? (had ?? state.devices[device])?.name : displayNames(state.seats.map((each) => each.name))[seat];
  return name ? isolate(name) : msg('Someone');
}

export const deviceNames = (state: TableState, devices: number[]): string =>
  formatList([...new Set(devices)].map((device) => deviceName(state, device)));

function happening({ kind, device, against, reason }: Mark, state: TableState): string {
  const name = deviceName(state, device);
  const accused = deviceNames(state, against) || msg('Someone');
  switch (kind) {
    case 'withheld':
      return msg(str`The deck key of ${name} did not come, so the round is void.`);
    case 'redealt':
      return msg(str`The cards are shuffled again, since a bot took over from ${name} and could not get that hand.`);
    case 'forced':
      return msg(str`The table went on without ${name}, and without a majority.`);
    case 'reseated':
      return device === against[0]
        ? msg(str`${name} left the game and was given a seat again.`)
        : msg(str`The seat of ${name} was given to another device.`);
    case 'foul':
      return msg(str`A game was stopped, since ${name} broke the rules: ${reasonText(reason!)}.`);
    case 'dropped':
      return msg(str`A roll was finished without the device of ${name}.`);
    case 'alone':
      return msg(str`${name} rolled with no second device to witness it.`);
    case 'again':
      return msg(str`${name} had to ask for a roll again.`);
    case 'retried':
      return msg(str`The device of ${name} says that a roll was called off or made again.`);
    case 'taken-back':
      return msg(str`The device of ${name} says that moves were taken back.`);
    case 'shut-out':
      return msg(str`The device of ${name} says that it was logged as away while it was there.`);
    default:
      return msg(
        str`The device of ${name} says that ${accused} broke the rules: ${reasonText(reason ?? 'forbidden')}.`,
      );
  }
}

export function markText(mark: Mark, state: TableState): string {
  if (mark.kind === 'hint') {
    const name = isolate(displayNames(state.seats.map((seat) => seat.name))[mark.seat] ?? '');
    return msg(str`${name} took a hint.`);
  }
  const text = happening(mark, state);
  const names = deviceNames(state, mark.against);
  return mark.kind === 'accused' || !names ? text : `${text} ${msg(str`Could have gained: ${names}.`)}`;
}

/** Each different sentence once, with how often it applies. */
export function markLines(marks: Mark[], state: TableState): string[] {
  const texts = marks.map((mark) => markText(mark, state));
  return [...new Set(texts)].map((text) => {
    const count = texts.filter((other) => other === text).length;
    return count > 1 ? `${text} (${count}×)` : text;
  });
}
