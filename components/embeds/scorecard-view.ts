import { msg } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { total } from '../../src/games/consulto/sheet.ts';
import { sheetStyles, sheetView } from '../games/consulto/sheet.ts';
import { trayStyles, trayView } from '../games/consulto/tray.ts';
import { dieStyles } from '../kit/die.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { controls, theme } from '../kit/theme.ts';
import { figureStyles } from './figure.ts';
import { readPosition } from './position.ts';

export class ScorecardView extends DicelinkElement {
  static override properties: PropertyDeclarations = { dice: {}, sheet: {}, rules: {} };
  static override styles = [theme, controls, dieStyles, sheetStyles, trayStyles, figureStyles];
  declare dice?: string | null;
  declare sheet?: string | null;
  declare rules?: string | null;

  protected override render(): TemplateResult {
    const position = readPosition(this, false);
    if ('error' in position) return position.error;
    return html`<div class="figure felt stack" part="surface">
      ${position.dice ? trayView({ dice: position.dice, kept: [] }) : nothing}${sheetView({ ...position, hooks: true })}
      <p>${msg('Total')} <b data-testid="total">${total(position.sheet)}</b></p>
    </div>`;
  }
}

define('dicelink-scorecard-view', ScorecardView);
