// Every player's sheet side by side.
import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { LOWER_BOXES, UPPER_BOXES, type Box } from '../../../src/games/consulto/box.ts';
import { bonus, total, type Sheet } from '../../../src/games/consulto/sheet.ts';
import { avatar } from '../../kit/avatar.ts';
import { boxName } from './words.ts';

export function overview(sheets: readonly Sheet[], names: string[], turn?: number): TemplateResult {
  const look = (seat: number): string => (seat === turn ? 'turn' : '');
  const row = (label: string, value: (sheet: Sheet) => number | undefined): TemplateResult =>
    html`<tr>
      <th scope="row">${label}</th>
      ${sheets.map((sheet, seat) => html`<td class=${look(seat)}>${value(sheet)}</td>`)}
    </tr>`;
  const boxRow = (box: Box): TemplateResult => row(boxName(box), (sheet) => sheet[box]);
  return html`<div class="overview paper" role="group" tabindex="0" aria-label=${msg('All sheets')}>
    <table>
      <thead>
        <tr>
          <td></td>
          ${names.map((name, seat) => html`<th scope="col" class=${look(seat)} title=${name}>${avatar(names, seat)}<bdi class="unseen">${name}</bdi></th>`)}
        </tr>
      </thead>
      <tbody>
        ${UPPER_BOXES.map(boxRow)}${row(msg('Bonus'), (sheet) => bonus(sheet) || undefined)}${LOWER_BOXES.map(boxRow)}
        ${sheets.some(({ extra }) => extra) ? row(msg('Extra Consultos'), ({ extra }) => extra) : nothing}
      </tbody>
      <tfoot>
        ${row(msg('Total'), total)}
      </tfoot>
    </table>
  </div>`;
}
