import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { MAX_OPEN, type Advice, type Choice, type Position } from '../../src/games/consulto/advice.ts';
import { MAX_TOTAL, openBoxes, type RuleSet } from '../../src/games/consulto/sheet.ts';
import { lazyBots } from '../../workers/lazy-bots.ts';
import { sheetStyles, sheetView } from '../games/consulto/sheet.ts';
import { toggled, trayStyles, trayView } from '../games/consulto/tray.ts';
import { choiceText } from '../games/consulto/words.ts';
import { dieStyles } from '../kit/die.ts';
import { DicelinkElement, define, tap } from '../kit/element.ts';
import { formatNumber, formatPercent } from '../kit/language.ts';
import { controls, theme } from '../kit/theme.ts';
import { isBlank, readCount } from './attributes.ts';
import { figureStyles } from './figure.ts';
import { readPosition } from './position.ts';
import { problem, wrong } from './wrong.ts';

const BEST_SHOWN = 4;
/** Less than this shows as nothing. */
const NEGLIGIBLE = { points: 0.005, chance: 0.0005 };

type Ranked = Advice & { chance?: number };

const idOf = (choice: Choice): string => ('box' in choice ? choice.box : choice.keep.join());

function judgement(best: Ranked, chosen: Ranked): string {
  if (best.chance === 0) return msg('No choice can reach that any more.');
  const cost = best.expected - chosen.expected;
  if (best.chance ? best.chance - chosen.chance! < NEGLIGIBLE.chance : cost < NEGLIGIBLE.points)
    return msg('That is the best choice.');
  return best.chance
    ? msg(
        str`That gives a chance of ${formatPercent(chosen.chance!, 1)}, where ${formatPercent(best.chance, 1)} was possible.`,
      )
    : msg(str`That costs ${formatNumber(cost, 2)} points on average.`);
}

export class CoachView extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    dice: {},
    sheet: {},
    rules: {},
    rollsLeft: { attribute: 'rolls-left' },
    need: {},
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
  declare need?: string | null;
  declare kept: number[];
  declare answer?: { choice: Choice; advice?: Ranked[] | 'failed' };
  readonly #bots = lazyBots();

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#bots.close();
    if (!this.answer?.advice) this.answer = undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.kept || ['dice', 'sheet', 'rules', 'rollsLeft', 'need'].some((name) => changed.has(name)))
      [this.kept, this.answer] = [[], undefined];
  }

  async #check(rules: RuleSet, position: Position, choice: Choice, need?: number): Promise<void> {
    const asked = (this.answer = { choice });
    const advice = await this.#bots.call((coach) => coach.advise(rules, position, need)).catch(() => 'failed' as const);
    if (this.answer === asked) this.answer = { choice, advice };
  }

  #verdict({ choice, advice }: NonNullable<typeof this.answer>): TemplateResult {
    if (!Array.isArray(advice))
      return html`<p>
        ${advice ? msg('The coach did not load. Check your connection and try again.') : msg('Thinking…')}
      </p>`;
    const chosen = advice.find((option) => idOf(option) === idOf(choice))!;
    const byChance = chosen.chance !== undefined;
    return html`<b>${judgement(advice[0], chosen)}</b>
      <table>
        <thead>
          <tr>
            <th>${msg('Choice')}</th>
            ${byChance ? html`<th>${msg('Chance of that')}</th>` : nothing}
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
                  ${byChance ? html`<td>${formatPercent(option.chance!, 1)}</td>` : nothing}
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
    const need = isBlank(this.need) ? undefined : (readCount(this.need, MAX_TOTAL) ?? null);
    if (need === null) return wrong('need', '24');
    if (need !== undefined && openBoxes(sheet).length > MAX_OPEN)
      return problem(msg(str`The attribute “need” works with at most ${MAX_OPEN} open boxes.`));
    const { kept, answer } = this;
    const check = (choice: Choice): void => void this.#check(rules, { sheet, dice, rollsLeft }, choice, need);
    const keep = { keep: kept.map((position) => dice[position]).sort() };
    return html`<div class="figure felt stack" part="surface">
      <p>
        <b
          >${rollsLeft ? msg(str`What would you keep? Rolls left: ${rollsLeft}`) : msg('Which box would you choose?')}</b
        >
        ${need === undefined ? nothing : html`<br />${msg(str`Points still needed: ${need}`)}`}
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
