import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { entryAt, readCount, type Cell } from '../../../src/game/pad.ts';
import { BOXES, FIXED_POINTS, UPPER_BOXES, canHold, type Box } from '../../../src/games/consulto/box.ts';
import {
  entrySchema,
  fitsFiveAlike,
  mayClaimExtra,
  result,
  sheetBefore,
  sheetOf,
  type BoxEntry,
  type ConsultoPad,
} from '../../../src/games/consulto/pad.ts';
import {
  BONUS,
  BONUS_AT,
  EXTRA,
  bonus,
  fill,
  legalBoxes,
  upperTotal,
  type RuleSet,
} from '../../../src/games/consulto/sheet.ts';
import { range, removeAt } from '../../../src/util/lists.ts';
import { dieFace } from '../../kit/die.ts';
import { tap } from '../../kit/element.ts';
import { toggle } from '../../kit/fields.ts';
import { numberField, ways, type CellView, type Editor, type PadPart, type Reading } from '../../pad/part.ts';
import { boxName } from './words.ts';

const DICE = 5;

function impossible(box: Box, points: number): string {
  const face = BOXES.indexOf(box) + 1;
  const name = boxName(box);
  const fixed = FIXED_POINTS[box];
  if (face <= UPPER_BOXES.length) {
    const possible = range(DICE + 1).map((count) => count * face);
    return msg(str`${points} is not possible in ${name}. Five dice give one of these: ${possible.join(', ')}.`);
  }
  return fixed
    ? msg(str`${points} is not possible in ${name}. It scores ${fixed} or 0.`)
    : msg(str`${points} is not possible in ${name}. Five dice add up to between 5 and 30.`);
}

function editor(opened: ConsultoPad, cell: Required<Cell>): Editor<BoxEntry> {
  const box = BOXES[cell.row];
  const old = entryAt(opened.entries, cell);
  // People keep to one way, so a new entry opens as the last one was made.
  let typing = 'points' in (old ?? opened.entries.at(-1) ?? {});
  let dice = old && 'dice' in old ? old.dice : [];
  let typed = `${sheetOf(opened, cell.seat)[box] ?? ''}`;
  let extra = !!old && ('extra' in old ? old.extra : earnsExtra(opened));

  const add = (face: number): void => void (dice = [...dice, face].slice(0, DICE));
  const offersExtra = (pad: ConsultoPad): boolean =>
    mayClaimExtra(sheetOf(pad, cell.seat), box, pad.variant as RuleSet);

  function earnsExtra(pad: ConsultoPad): boolean {
    const before = sheetBefore(pad, cell);
    return fill(before, dice, box, pad.variant as RuleSet).extra !== before.extra;
  }

  function readDice(pad: ConsultoPad): Reading<BoxEntry> {
    if (dice.length < DICE) return { problem: msg(str`Tap all five dice. You have ${dice.length} so far.`) };
    const legal = legalBoxes(sheetBefore(pad, cell), dice, pad.variant as RuleSet);
    if (legal.includes(box)) return { entry: { ...cell, dice } };
    return { problem: msg(str`This is a forced joker. It must go to: ${legal.map(boxName).join(', ')}.`) };
  }

  function readPoints(pad: ConsultoPad): Reading<BoxEntry> {
    const points = readCount(typed);
    if (points === undefined) return { problem: msg('Type the points as a whole number, 0 or more.') };
    if (!canHold(box, points)) return { problem: impossible(box, points) };
    const claims = extra && offersExtra(pad);
    if (claims && !fitsFiveAlike(sheetOf(pad, cell.seat), box, points, pad.variant as RuleSet))
      return { problem: msg(str`A Consulto cannot score ${points} in ${boxName(box)}.`) };
    return { entry: { ...cell, points, extra: claims } };
  }

  function preview(pad: ConsultoPad): string {
    if (dice.length < DICE) return dice.length ? msg(str`Dice: ${dice.join(' ')}`) : msg('Tap the five dice.');
    const points = fill(sheetBefore(pad, cell), dice, box, pad.variant as RuleSet)[box];
    return `${msg('Points')}: ${points}${earnsExtra(pad) ? ` · ${msg(str`Extra Consulto, +${EXTRA}`)}` : ''}`;
  }

  const slot = (index: number): TemplateResult =>
    index < dice.length
      ? html`<button
          type="button"
          data-testid="pad-die"
          aria-label=${msg(str`Remove ${dice[index]}`)}
          @click=${tap(() => (dice = removeAt(dice, index)))}
        >
          ${dieFace(dice[index])}
        </button>`
      : html`<span class="slot"></span>`;

  // A face is not guarded against a double tap: that is how a pair is entered.
  const face = (value: number): TemplateResult =>
    html`<button
      type="button"
      data-testid="pad-face-${value}"
      aria-label=${msg(str`Add a ${value}`)}
      aria-disabled=${dice.length === DICE}
      @click=${() => add(value)}
    >
      ${dieFace(value)}
    </button>`;

  const diceView = (pad: ConsultoPad): TemplateResult =>
    html`<div class="rolled">
        ${range(DICE).map(slot)}<small>${dice.length ? msg('Tap one to remove it.') : nothing}</small>
      </div>
      <p class="preview" role="status" data-testid="pad-preview">${preview(pad)}</p>
      <div class="faces">${range(6).map((index) => face(index + 1))}</div>`;

  const pointsView = (pad: ConsultoPad): TemplateResult =>
    html`<label
        >${msg('Points')}${numberField({ id: 'pad-points', value: typed, set: (value) => (typed = value), focus: true })}</label
      >
      ${offersExtra(pad) ? extraToggle() : nothing}`;

  const extraToggle = (): TemplateResult => toggle(msg(str`Extra Consulto, +${EXTRA}`), extra, (on) => (extra = on));

  return {
    title: (names) => `${names[cell.seat]} · ${boxName(box)}`,
    view: (pad) =>
      html`${ways([msg('Tap the dice'), msg('Type the points')], typing, (on) => (typing = on))}${typing ? pointsView(pad) : diceView(pad)}`,
    read: (pad) => (typing ? readPoints(pad) : readDice(pad)),
    press(key) {
      if (typing || !/^([1-6]|Backspace)$/.test(key)) return false;
      if (key === 'Backspace') dice = dice.slice(0, -1);
      else add(Number(key));
      return true;
    },
  };
}

function rows(pad: ConsultoPad, names: string[], cell: CellView): TemplateResult {
  const sheets = names.map((_, seat) => sheetOf(pad, seat));
  const boxRow = (box: Box, row: number): TemplateResult =>
    html`<tr>
      <th scope="row">${boxName(box)}</th>
      ${sheets.map((sheet, seat) => cell({ row, seat }, `pad-box-${box}`, `${names[seat]}, ${boxName(box)}: ${sheet[box] ?? msg('open')}`, sheet[box]))}
    </tr>`;
  const boxRows = BOXES.map(boxRow);
  return html`${boxRows.slice(0, UPPER_BOXES.length)}
    <tr class="sum">
      <th scope="row">${msg('Bonus')}</th>
      ${sheets.map((sheet) => html`<td data-testid="pad-bonus">${bonus(sheet) ? html`<b>+${BONUS}</b>` : `${upperTotal(sheet)}/${BONUS_AT}`}</td>`)}
    </tr>
    <tr class="again" aria-hidden="true">
      <td></td>
      ${names.map((name) => html`<td><bdi class="clip">${name}</bdi></td>`)}
    </tr>
    ${boxRows.slice(UPPER_BOXES.length)}
    ${
      pad.variant === 'consulto'
        ? nothing
        : html`<tr class="sum">
            <th scope="row">${msg('Extra Consultos')}</th>
            ${sheets.map(({ extra }) => html`<td data-testid="pad-extra">${extra ? html`<b>+${extra}</b>` : '–'}</td>`)}
          </tr>`
    }`;
}

const styles = css`
  .sheet {
    --label: 88px;
  }
  .sum td {
    height: 32px;
    font-size: 14px;
  }
  .sum b {
    color: var(--good);
  }
  /* Where the sheet scrolls sideways, its head cannot stay in view. */
  .scroll:not(.crowded) .again {
    display: none;
  }
  .again bdi {
    display: block;
    font-size: 14px;
    font-weight: 700;
  }
  .rolled {
    --die: 44px;
    display: flex;
    flex-wrap: wrap;
    gap: 6px 8px;
    justify-content: center;
    padding: 10px 0 4px;
    border-radius: 12px;
    background: var(--felt);
    --focus: #fff;
  }
  .rolled small {
    width: 100%;
    min-height: 1.35em;
    color: #fff;
    text-align: center;
  }
  .slot {
    width: 44px;
    height: 44px;
    border: 2px dashed #fff8;
    border-radius: 21%;
  }
  .preview {
    font-weight: 700;
    text-align: center;
  }
  .faces {
    --die: 56px;
    display: grid;
    grid-template-columns: repeat(3, auto);
    gap: 12px 16px;
    justify-content: center;
    padding-bottom: 6px;
  }
  .faces [aria-disabled='true'] {
    opacity: 0.4;
  }
  @container (min-width: 620px) {
    .sheet {
      --label: 130px;
    }
  }
`;

export const pad: PadPart<BoxEntry> = {
  styles,
  entrySchema,
  result,
  cell: (at) => at,
  seating: () => msg('Enter the players in the order in which they sit.'),
  status: (turn, names) => msg(str`${names[turn]} is next.`),
  rows,
  editor,
};
