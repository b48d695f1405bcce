// A position of Consulto, as elements for a post.
import { msg, str } from '@lit/localize';
import { BOXES } from '../../../src/games/consulto/box.ts';
import { ROLLS_PER_TURN, total, type Sheet } from '../../../src/games/consulto/sheet.ts';
import type { Figure } from '../../kit/board.ts';
import { isolate } from '../../kit/language.ts';
import type { ConsultoView } from './view.ts';
import { boxName } from './words.ts';

const written = (sheet: Sheet): string =>
  Object.entries(sheet)
    .map(([box, points]) => `${box}=${points}`)
    .join(', ');

function told(sheet: Sheet): string {
  const boxes = BOXES.flatMap((box) => (box in sheet ? `${boxName(box)} ${sheet[box]}` : []));
  return boxes.length ? msg(str`Sheet: ${boxes.join(', ')}. Total: ${total(sheet)}.`) : msg('The sheet is empty.');
}

/** The roll that waits for a choice comes first, and then the player's own sheet. */
export function figures({ snapshot, names, mine }: ConsultoView): Figure[] {
  const { sheets, turn, dice, rollsLeft, rules } = snapshot.context;
  const isOver = snapshot.matches('over');
  const sheetOf = (seat: number): Figure => ({
    label: msg(str`The sheet of ${isolate(names[seat])}`),
    element: 'scorecard',
    attributes: { sheet: written(sheets[seat]), rules },
    text: told(sheets[seat]),
  });
  const first = isOver || (mine.length && !mine.includes(turn)) ? mine : [turn];
  const all = [...new Set([...first, ...sheets.keys()])].map(sheetOf);
  if (isOver || rollsLeft === ROLLS_PER_TURN) return all;
  const roll: Figure = {
    label: msg(str`The roll of ${isolate(names[turn])}`),
    element: 'coach',
    attributes: { dice: dice.join(' '), 'rolls-left': rollsLeft, sheet: written(sheets[turn]), rules },
    text: `${msg(str`Dice: ${dice.join(' ')}. Rolls left: ${rollsLeft}.`)} ${told(sheets[turn])}`,
  };
  return [roll, ...all];
}
