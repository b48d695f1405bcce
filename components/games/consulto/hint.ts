// A hint: the best choice, and what the next best cost.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { Counsel } from '../../../src/games/consulto/winning.ts';
import { lossText, waitText } from '../../coach/words.ts';
import { DicelinkElement, define } from '../../kit/element.ts';
import { formatPercent } from '../../kit/language.ts';
import type { ConsultoView } from './view.ts';
import { choiceText } from './words.ts';

class Hint extends DicelinkElement {
  static override properties: PropertyDeclarations = { hint: { attribute: false } };
  static override styles = css`
    span {
      display: inline-block;
      margin-inline: 5px;
    }
    small {
      color: var(--soft);
      font-size: 13px;
    }
  `;
  declare hint: NonNullable<ConsultoView['hint']>;

  protected override render(): TemplateResult | string {
    const { hint } = this;
    if (typeof hint === 'string') return waitText(hint);
    const [best, ...others] = hint;
    // Where the game is as good as decided, the points say more.
    const isToWin = hint.some(({ chance = 0 }) => formatPercent(chance, 1) !== formatPercent(best.chance ?? 0, 1));
    const worth = (choice: Counsel): string =>
      isToWin
        ? msg(str`${formatPercent(choice.chance!, 1)} to win`)
        : lossText({ cost: best.expected - choice.expected });
    return html`<span><b>${choiceText(best)}</b>${isToWin ? `: ${worth(best)}` : nothing}</span>
      ${others.map((other) => html`<span data-testid="alternative"><small>${choiceText(other)}: ${worth(other)}</small></span> `)}`;
  }
}

define('dicelink-consulto-hint', Hint);
