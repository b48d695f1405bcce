// A hint: the best choices with their expected points, the chance of each bid, and why.
import { msg, str } from '@lit/localize';
import { css, html, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import type { Advice } from '../../../src/games/nokosu/advice.ts';
import { signed, waitText } from '../../coach/words.ts';
import { DicelinkElement, define } from '../../kit/element.ts';
import { formatNumber, formatPercent } from '../../kit/language.ts';
import { controls } from '../../kit/theme.ts';
import { decisionText, reasonText } from './advice-words.ts';
import type { NokosuView } from './view.ts';

class Hint extends DicelinkElement {
  static override properties: PropertyDeclarations = { hint: { attribute: false }, names: { attribute: false } };
  static override styles = [
    controls,
    css`
      .paper {
        gap: 3px;
        max-width: 620px;
        margin: 2px auto 0;
        padding: 6px 10px;
        font-size: clamp(13px, 1.7cqw, 16px);
        line-height: 1.2;
      }
      th,
      td {
        padding: 1px 0 1px 8px;
      }
      th:first-child {
        padding: 0;
      }
    `,
  ];
  declare hint: NonNullable<NokosuView['hint']>;
  declare names: string[];

  protected override updated(changed: PropertyValues): void {
    if (changed.has('hint')) this.scrollIntoView({ block: 'nearest' });
  }

  #advice({ choices, margin, bids, reason }: Advice): TemplateResult {
    const chances = bids.map(({ bid, chance }) => `${bid}:\u00a0${formatPercent(chance)}`).join(' · ');
    return html`<div class="paper stack" data-testid="advice">
      <p><b>${decisionText(choices[0].decision)}.</b> ${reasonText(reason, this.names)}</p>
      <p data-testid="bids">
        ${bids.length ? msg(str`Chance of making each bid: ${chances}`) : msg('No bid is open any more.')}
      </p>
      <table>
        <thead>
          <tr>
            <th>${msg('Expected this round')}</th>
            <th>${msg('Points')}</th>
            <th>${msg('Lead')}${margin < 0.05 ? '' : `\u00a0±\u00a0${formatNumber(margin, 1)}`}</th>
          </tr>
        </thead>
        <tbody>
          ${choices.map(
            ({ decision, points, lead }) =>
              html`<tr data-testid="alternative">
                <th>${decisionText(decision)}</th>
                <td>${formatNumber(points, 1)}</td>
                <td>${signed(lead)}</td>
              </tr>`,
          )}
        </tbody>
      </table>
    </div>`;
  }

  protected override render(): TemplateResult {
    const { hint } = this;
    return html`<div role="status">
      ${typeof hint === 'string' ? html`<p class="paper">${waitText(hint)}</p>` : this.#advice(hint)}
    </div>`;
  }
}

define('dicelink-nokosu-hint', Hint);
