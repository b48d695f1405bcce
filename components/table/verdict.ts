// Under a game's result: what this device can vouch for.
import { css, html, nothing, type PropertyDeclarations } from 'lit';
import { DicelinkElement, define } from '../kit/element.ts';
import { controls } from '../kit/theme.ts';
import type { Scene } from './scene.ts';
import { badgeLabel } from './toolbar.ts';
import { vouchingLines } from './vouching.ts';

const LINES_SHOWN = 3;

class Verdict extends DicelinkElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false } };
  static override styles = [
    controls,
    css`
      p {
        font-size: 14px;
        overflow-wrap: anywhere;
      }
    `,
  ];
  declare scene: Scene;

  protected override render(): unknown {
    const { fairness, view, names } = this.scene;
    if (!fairness || fairness.level === 'local') return nothing;
    const lines = vouchingLines(fairness, view.state!, names);
    return html`<p data-testid="result-fairness" data-level=${fairness.level}>
      <b>${fairness.level === 'marked' ? '⚠ ' : ''}${badgeLabel(fairness)}.</b>
      ${lines.slice(0, LINES_SHOWN).join(' ')} ${lines.length > LINES_SHOWN ? '…' : ''}
    </p>`;
  }
}

define('dicelink-verdict', Verdict);
