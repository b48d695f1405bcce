// On a shared screen: the code by which people join, and the series.
import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { isOver } from '../../src/log/state.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { controls } from '../kit/theme.ts';
import { sender } from './command.ts';
import { hasSeries } from './game.ts';
import { qrCode } from './qr.ts';
import type { Scene } from './scene.ts';

class JoinCode extends DicelinkElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false } };
  static override styles = [
    controls,
    css`
      .paper {
        max-width: 264px;
        margin: 0 auto 8px;
      }
      svg {
        border-radius: 8px;
      }
      @container (min-width: 1200px) {
        :host {
          position: absolute;
          inset: 12px 0 auto auto;
          width: 264px;
        }
      }
    `,
  ];
  declare scene: Scene;

  protected override render(): TemplateResult {
    const { url, view } = this.scene;
    const state = view.state!;
    const leave = (): void => sender(this)({ type: 'table.wish', wish: { role: undefined } });
    const code = html`${guard([url, this.language], () => qrCode(url))}
      <label>${msg('Scan the code to join')}<input data-testid="invite" readonly value=${url} /></label>`;
    return html`<div class="paper stack" data-testid="join-code">
      ${state.locked ? html`<p>${msg('The host has locked this table.')}</p>` : code}
      ${hasSeries(state) && !isOver(state) ? html`<dicelink-series .scene=${this.scene}></dicelink-series>` : nothing}
      <button class="button" data-testid="leave-screen" @click=${leave}>${msg('Play on this device')}</button>
    </div>`;
  }
}

define('dicelink-join-code', JoinCode);
