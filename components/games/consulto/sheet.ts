// One player's sheet, with what the dice would score in each open box.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { LOWER_BOXES, UPPER_BOXES, type Box, type Dice } from '../../../src/games/consulto/box.ts';
import {
  BONUS,
  BONUS_AT,
  bonus,
  legalBoxes,
  points,
  upperCeiling,
  upperTotal,
  type RuleSet,
  type Sheet,
} from '../../../src/games/consulto/sheet.ts';
import { dieFace } from '../../kit/die.ts';
import { tap } from '../../kit/element.ts';
import { boxName } from './words.ts';

export interface SheetOptions {
  sheet: Sheet;
  rules: RuleSet;
  dice?: Dice;
  /** Makes the legal boxes buttons that work. */
  choose?(box: Box): void;
  selected?: Box;
  landed?: Box;
  /** This is the acting player's sheet. */
  hooks?: boolean;
}

function bonusRow(sheet: Sheet): TemplateResult {
  const upper = upperTotal(sheet);
  const note = bonus(sheet)
    ? `+${BONUS}`
    : upperCeiling(sheet) < BONUS_AT
      ? msg('out of reach')
      : msg(str`${BONUS_AT - upper} to go`);
  return html`<div class="bonus">
    <span>${msg('Bonus')} <small>${upper}/${BONUS_AT}</small></span
    ><b>${note}</b>
    <progress max=${BONUS_AT} .value=${upper} aria-hidden="true"></progress>
  </div>`;
}

export function sheetView({ sheet, rules, dice, choose, selected, landed, hooks }: SheetOptions): TemplateResult {
  const legal = dice ? legalBoxes(sheet, dice, rules) : [];
  const row = (box: Box, face?: number): TemplateResult => {
    const offer = legal.includes(box) ? points(sheet, dice!, box, rules) : undefined;
    const filled = sheet[box];
    const enabled = !!choose && offer !== undefined;
    const look = filled !== undefined ? 'filled' : offer ? 'offer' : offer === 0 ? 'zero' : '';
    const meaning = filled !== undefined ? msg('filled') : offer === undefined ? msg('open') : msg('would score');
    return html`<button
      class="box ${look} ${box === selected ? 'selected' : box === landed ? 'landed' : ''}"
      data-testid=${hooks ? `box-${box}` : nothing}
      ?data-step=${enabled}
      tabindex=${enabled ? 0 : -1}
      aria-disabled=${!enabled}
      @click=${tap(() => choose?.(box))}
    >
      ${face ? dieFace(face) : nothing}<span class="grow">${boxName(box)}</span><span class="unseen">${meaning}</span
      ><b>${filled ?? offer}</b>
    </button>`;
  };
  return html`<div class="sheet paper" part="sheet">
    <div>${UPPER_BOXES.map((box, index) => row(box, index + 1))}${bonusRow(sheet)}</div>
    <div>${LOWER_BOXES.map((box) => row(box))}</div>
    ${sheet.extra ? html`<p class="extra">${msg('Extra Consultos')} <b>+${sheet.extra}</b></p>` : nothing}
  </div>`;
}

export const sheetStyles = css`
  .sheet {
    --die: 20px;
    container-type: inline-size;
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1.15fr);
    gap: 0 3px;
    padding: 4px;
  }
  .sheet > div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    grid-auto-rows: minmax(var(--box, 44px), 1fr);
  }
  .sheet > div + div {
    padding-left: 4px;
    border-left: 2px solid var(--line);
  }
  .box {
    position: relative;
    display: flex;
    gap: 4px;
    align-items: center;
    padding: 0 2px;
    border-bottom: 1px solid var(--line);
    font-size: clamp(12px, 5.6cqw - 4px, 16px);
    line-height: 1.1;
    text-align: start;
  }
  .box:last-child {
    border: 0;
  }
  .box:focus-visible {
    outline-offset: -3px;
    border-radius: 8px;
  }
  .box rect {
    stroke-width: 6;
  }
  .box b {
    display: grid;
    flex: none;
    place-items: center;
    width: 34px;
    height: calc(var(--box, 44px) * 0.75);
    border: 1.5px solid var(--soft);
    border-radius: 9px;
    font-size: 17px;
  }
  .filled span {
    color: var(--soft);
  }
  .filled b {
    border: 0;
    font-size: 20px;
    font-style: italic;
  }
  .offer b {
    background: var(--tint);
    border-color: #c99a1c;
  }
  .offer[aria-disabled='false'] b {
    background: var(--accent);
    color: #2b2105;
  }
  .zero b {
    color: var(--soft);
    font-weight: 400;
  }
  .landed b {
    background: var(--accent);
    color: #2b2105;
    animation: pop 0.5s;
  }
  .selected {
    border-radius: 8px;
    background: var(--tint);
    box-shadow: inset 0 0 0 2px var(--ink);
  }
  .bonus {
    display: flex;
    flex-wrap: wrap;
    gap: 0 4px;
    align-content: center;
    justify-content: space-between;
    padding: 0 2px;
    font-size: clamp(10px, 3.7cqw, 13px);
    line-height: 1.1;
  }
  .bonus small {
    color: var(--soft);
    font-size: inherit;
  }
  progress {
    width: 100%;
    height: 6px;
    margin-top: 2px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    background: var(--line);
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: var(--line);
  }
  progress::-webkit-progress-value {
    background: var(--good);
  }
  progress::-moz-progress-bar {
    background: var(--good);
  }
  @media (forced-colors: active) {
    progress {
      height: 12px;
      appearance: auto;
    }
  }
  .extra {
    grid-column: 1 / -1;
    font-size: 14px;
    text-align: center;
  }
`;
