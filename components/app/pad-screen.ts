// The pad for real dice, in place of the home page.
import { msg } from '@lit/localize';
import { css, html, type PropertyDeclarations, type TemplateResult } from 'lit';
import { gameTitle } from '../games/screens.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { iconButton } from '../kit/icons.ts';
import { controls } from '../kit/theme.ts';
import '../pad/pad.ts';
import { sender } from '../table/command.ts';

class PadScreen extends DicelinkElement {
  static override properties: PropertyDeclarations = { game: { attribute: false } };
  static override styles = [
    controls,
    css`
      :host {
        width: 100%;
        max-width: 1120px;
        margin: 0 auto;
      }
      .row {
        flex-wrap: nowrap;
        margin: 0 -4px 4px;
      }
    `,
  ];
  declare game: string;

  protected override firstUpdated(): void {
    this.renderRoot.querySelector('h2')!.focus();
  }

  protected override render(): TemplateResult {
    return html`<div class="row">
        ${iconButton('home', msg('Home'), () => sender(this)({ type: 'CLOSE' }))}
        <h2 class="grow" tabindex="-1">${gameTitle(this.game)} · ${msg('Pad for real dice')}</h2>
      </div>
      <dicelink-pad .game=${this.game}></dicelink-pad>`;
  }
}

define('dicelink-pad-screen', PadScreen);
