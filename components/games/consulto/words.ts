import { msg, str } from '@lit/localize';
import type { ConsultoHappening } from '../../../src/games/consulto/context.ts';
import type { Choice } from '../../../src/games/consulto/advice.ts';
import type { Box } from '../../../src/games/consulto/box.ts';
import type { Moment } from '../../../src/games/consulto/moment.ts';
import { BONUS } from '../../../src/games/consulto/sheet.ts';
import { formatList } from '../../kit/language.ts';

const BOX_NAMES: Record<Box, () => string> = {
  ones: () => msg('Ones'),
  twos: () => msg('Twos'),
  threes: () => msg('Threes'),
  fours: () => msg('Fours'),
  fives: () => msg('Fives'),
  sixes: () => msg('Sixes'),
  threeOfAKind: () => msg('Three of a kind'),
  fourOfAKind: () => msg('Four of a kind'),
  fullHouse: () => msg('Full house'),
  smallStraight: () => msg('Small straight'),
  largeStraight: () => msg('Large straight'),
  fiveOfAKind: () => 'Consulto',
  chance: () => msg('Chance'),
};

export const boxName = (box: Box): string => BOX_NAMES[box]();

export const momentText = (moment: Moment): string =>
  `${moment === 'bonus' ? `${msg('Bonus')} +${BONUS}` : boxName(moment)}!`;

export function choiceText(choice: Choice): string {
  if ('box' in choice) return msg(str`Score ${boxName(choice.box)}`);
  return choice.keep.length ? msg(str`Keep ${choice.keep.join(' ')}`) : msg('Roll all five');
}

export function tell(happening: ConsultoHappening, names: string[]): string {
  if (happening.kind === 'opening') {
    const rolls = formatList(happening.seats.map((seat, index) => `${names[seat]} ${happening.values[index]}`));
    return msg(str`Roll for the start: ${rolls}.`);
  }
  const name = names[happening.seat];
  if (happening.kind === 'score') return msg(str`${name} scores ${happening.points} in ${boxName(happening.box)}.`);
  const dice = happening.dice.join(' ');
  const kept = happening.keep.map((position) => happening.dice[position]).join(' ');
  return kept ? msg(str`${name} keeps ${kept} and now has ${dice}.`) : msg(str`${name} rolls ${dice}.`);
}
