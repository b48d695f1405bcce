import { LitElement, css, html, svg, type PropertyDeclarations, type TemplateResult } from 'lit';
import { define } from '../kit/element.ts';
import { looksOf } from './looks.ts';

class Avatar extends LitElement {
  static override properties: PropertyDeclarations = {
    names: { attribute: false, hasChanged: (now, before) => `${now}` !== `${before}` },
    seat: { attribute: false },
  };
  static override styles = css`
    svg {
      display: block;
      border-radius: 50%;
      forced-color-adjust: none;
    }
  `;
  declare names: string[];
  declare seat: number;

  protected override render(): TemplateResult {
    const { colour, shapes } = looksOf(this.names)[this.seat];
    return html`<svg viewBox="0 0 40 40" aria-hidden="true" .style=${`background:${colour}`}>
      ${shapes.map(([fill, path]) => svg`<path fill=${fill} d=${path} />`)}
    </svg>`;
  }
}

define('dicelink-avatar', Avatar);
