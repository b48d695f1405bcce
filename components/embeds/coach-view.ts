import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import type { Advice, Choice, Position } from '../../src/games/consulto/advice.ts';
import { openBoxes, type RuleSet } from '../../src/games/consulto/sheet.ts';
import { lazyBots } from '../../workers/lazy-bots.ts';
import { sheetStyles, sheetView } from '../games/consulto/sheet.ts';
import { toggled, trayStyles, trayView } from '../games/consulto/tray.ts';
import { choiceText } from '../games/consulto/words.ts';
import { dieStyles } from '../kit/die.ts';
import { DicelinkElement, define, tap } from '../kit/element.ts';
import { formatNumber } from '../kit/language.ts';
import { controls, theme } from '../kit/theme.ts';
import { isBlank, readCount } from './attributes.ts';
import { figureStyles } from './figure.ts';
import { readPosition } from './position.ts';
import { wrong } from './wrong.ts';

const BEST_SHOWN = 4;
/** Less than this shows as 0.00. */
const NEGLIGIBLE = 0.005;
const idOf = (choice: Choice): string => ('box' in choice ? choice.box : choice.keep.join());

export class CoachView extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    dice: {},
    sheet: {},
    rules: {},
    rollsLeft: { attribute: 'rolls-left' },
    kept: { state: true },
    answer: { state: true },
  };
  static override styles = [
    theme,
    controls,
    dieStyles,
    sheetStyles,
    trayStyles,
    figureStyles,
    css`
      .chosen {
        background: var(--tint);
      }
    `,
  ];
  declare dice?: string | null;
  declare sheet?: string | null;
  declare rules?: string | null;
  declare rollsLeft?: string | null;
  declare kept: number[];
  declare answer?: { choice: Choice; advice?: Advice[] | 'failed' };
  readonly #bots = lazyBots();

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#bots.close();
    if (!this.answer?.advice) this.answer = undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.kept || ['dice', 'sheet', 'rules', 'rollsLeft'].some((name) => changed.has(name)))
      [this.kept, this.answer] = [[], undefined];
  }

  async #check(rules: RuleSet, position: Position, choice: Choice): Promise<void> {
    const asked = (this.answer = { choice });
    const advice = await this.#bots.call((coach) => coach.advise(rules, position)).catch(() => 'failed' as const);
    if (this.answer === asked) this.answer = { choice, advice };
  }

  #verdict({ choice, advice }: NonNullable<typeof this.answer>): TemplateResult {
    if (!Array.isArray(advice))
      return html`<p>
        ${advice ? msg('The coach did not load. Check your connection and try again.') : msg('Thinking…')}
      </p>`;
    const chosen = advice.find((option) => idOf(option) === idOf(choice))!;
    const cost = advice[0].expected - chosen.expected;
    return html`<b
        >${cost < NEGLIGIBLE ? msg('That is the best choice.') : msg(str`That costs ${formatNumber(cost, 2)} points on average.`)}</b
      >
      <table>
        <thead>
          <tr>
            <th>${msg('Choice')}</th>
            <th>${msg('Points to come')}</th>
          </tr>
        </thead>
        <tbody>
          ${advice
            .filter((option, index) => index < BEST_SHOWN || option === chosen)
            .map(
              (option) =>
                html`<tr class=${option === chosen ? 'chosen' : ''}>
                  <th>${choiceText(option)}</th>
                  <td>${formatNumber(option.expected, 2)}</td>
                </tr>`,
            )}
        </tbody>
      </table>`;
  }

  protected override render(): TemplateResult {
    const read = readPosition(this, true);
    const rollsLeft = isBlank(this.rollsLeft) ? 2 : readCount(this.rollsLeft, 2);
    if ('error' in read) return read.error;
    if (rollsLeft === undefined) return wrong('rolls-left', '2');
    const { sheet, rules, dice = [] } = read;
    if (!openBoxes(sheet).length) return wrong('sheet', 'ones=3, chance=22');
    const { kept, answer } = this;
    const check = (choice: Choice): void => void this.#check(rules, { sheet, dice, rollsLeft }, choice);
    const keep = { keep: kept.map((position) => dice[position]).sort() };
    return html`<div class="figure felt stack" part="surface">
      <p>
        <b
          >${rollsLeft ? msg(str`What would you keep? Rolls left: ${rollsLeft}`) : msg('Which box would you choose?')}</b
        >
      </p>
      ${trayView({ dice, kept, toggle: rollsLeft ? (position) => (this.kept = toggled(kept, position)) : undefined })}
      ${rollsLeft ? html`<button class="primary" data-testid="check" aria-disabled=${kept.length === 5} @click=${tap(() => check(keep))}>${kept.length === 5 ? msg('Choose a box') : choiceText(keep)}</button>` : nothing}
      <div role="status" data-testid="answer" class=${answer ? 'paper stack' : 'unseen'}>
        ${answer ? this.#verdict(answer) : nothing}
      </div>
      ${sheetView({ sheet, rules, dice, hooks: true, choose: (box) => check({ box }), selected: answer && 'box' in answer.choice ? answer.choice.box : undefined })}
    </div>`;
  }
}

define('dicelink-coach-view', CoachView);
