// Checks for dice and sheets that come from a caller of the package.
import { checkInteger, checkList, checkObject, checkOneOf } from '../../util/arguments.ts';
import { BOXES, canHold, type Box } from './box.ts';
import { EXTRA, type Sheet } from './sheet.ts';

export const checkDice = (dice: readonly number[]): void =>
  checkList('dice', dice, 5, 5, (name, face) => checkInteger(name, face, 1, 6));

export function checkSheet(sheet: Sheet): void {
  checkObject('sheet', sheet);
  for (const [box, points] of Object.entries(sheet)) {
    checkOneOf('each box of sheet', box, [...BOXES, 'extra']);
    if (points === undefined) continue;
    checkInteger(`sheet.${box}`, points, 0, 12 * EXTRA);
    if (box === 'extra' ? points % EXTRA : !canHold(box as Box, points))
      throw new RangeError(`sheet.${box} cannot be ${points}: no roll scores that`);
  }
}
