import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { ConsultoContext } from '../../../src/games/consulto/context.ts';
import type { Box } from '../../../src/games/consulto/box.ts';
import { ROLLS_PER_TURN, points, total } from '../../../src/games/consulto/sheet.ts';
import { Board } from '../../kit/board.ts';
import { isolate } from '../../kit/language.ts';
import { dieStyles } from '../../kit/die.ts';
import { define, tap } from '../../kit/element.ts';
import { standings, standingsStyles } from '../../kit/standings.ts';
import { controls } from '../../kit/theme.ts';
import { boardStyles } from './board-styles.ts';
import { overview } from './overview.ts';
import { sheetStyles, sheetView } from './sheet.ts';
import { toggled, trayStyles, trayView } from './tray.ts';
import type { ConsultoView } from './view.ts';
import { boxName, choiceText, tell } from './words.ts';

export class ConsultoBoard extends Board<ConsultoView> {
  static override styles = [controls, dieStyles, sheetStyles, trayStyles, standingsStyles, boardStyles];
  static override properties: PropertyDeclarations = {
    chosen: { state: true },
    peek: { state: true },
  };
  /** A box that waits for a second thought: it would score 0, or the player wants that. */
  declare chosen?: Box;
  /** Another player's sheet, on show in place of the acting player's. */
  declare peek?: number;
  #step?: number;

  get #game(): ConsultoContext {
    return this.view.snapshot.context;
  }

  get #kept(): number[] {
    const { sent } = this.view;
    return sent?.type === 'ROLL' ? sent.keep : (this.view.selected ?? this.#game.keep);
  }

  get #rolled(): boolean {
    return this.#game.rollsLeft < ROLLS_PER_TURN;
  }

  get #mayRoll(): boolean {
    return this.view.acting !== undefined && this.#game.rollsLeft > 0 && this.#kept.length < 5;
  }

  get #mayKeep(): boolean {
    return this.view.acting !== undefined && this.#rolled && this.#game.rollsLeft > 0;
  }

  override press(key: string): boolean {
    if (/^[1-5]$/.test(key)) this.#toggle(Number(key) - 1);
    else if (key.toLowerCase() === 'r') this.#roll();
    else if (key === 'Escape' && this.chosen) this.chosen = undefined;
    else return super.press(key);
    return true;
  }

  #toggle(position: number): void {
    if (!this.#mayKeep) return;
    this.chosen = undefined;
    this.fire('choose', toggled(this.#kept, position));
  }

  #roll(): void {
    if (this.#mayRoll) this.move({ type: 'ROLL', keep: this.#kept });
  }

  #points(box: Box): number {
    const { sheets, turn, dice, rules } = this.#game;
    return points(sheets[turn], dice, box, rules);
  }

  #choose(box: Box): void {
    const isSure = this.view.confirming ? box === this.chosen : this.#points(box) > 0;
    if (isSure) return this.move({ type: 'SCORE', box });
    this.chosen = box;
    void this.updateComplete.then(() =>
      this.renderRoot.querySelector<HTMLElement>('[data-testid="confirm"]')?.focus({ preventScroll: true }),
    );
  }

  protected override willUpdate(): void {
    const { step, mine } = this.view;
    if (step === this.#step) return;
    this.#step = step;
    this.chosen = undefined;
    if (mine.includes(this.#game.turn)) this.peek = undefined;
  }

  #players(turn?: number): TemplateResult {
    const { names, away } = this.view;
    const totals = this.#game.sheets.map(total);
    const best = Math.max(...totals);
    return html`<div class="players">
      ${names.map(
        (name, seat) =>
          html`<button
            class="${seat === turn ? 'turn' : ''} ${away.includes(seat) ? 'away' : ''}"
            aria-pressed=${seat === (this.peek ?? turn)}
            aria-disabled=${turn === undefined}
            title=${msg('Show this sheet')}
            @click=${() => (this.peek = seat === turn || seat === this.peek ? undefined : seat)}
          >
            <bdi class="clip">${name}${away.includes(seat) ? ` (${msg('away')})` : ''}</bdi>
            <b data-testid="total" class=${best && names.length > 1 && totals[seat] === best ? 'lead' : ''}
              >${totals[seat]}</b
            >
          </button>`,
      )}
    </div>`;
  }

  #actions(): TemplateResult {
    const { acting, hintsAllowed, hint, open, watching } = this.view;
    const { rollsLeft } = this.#game;
    const { chosen } = this;
    if (open || watching) return html``;
    if (chosen) {
      const score = this.#points(chosen);
      return html`<div class="row">
        <button class="button" @click=${() => (this.chosen = undefined)}>${msg('Cancel')}</button>
        <button
          class="primary grow"
          data-testid="confirm"
          @click=${tap(() => this.move({ type: 'SCORE', box: chosen }))}
        >
          ${score ? msg(str`Score ${score} in ${boxName(chosen)}`) : msg(str`Score 0 in ${boxName(chosen)}`)}
        </button>
      </div>`;
    }
    const noHint = acting === undefined || !this.#rolled || !!hint;
    return html`<div class="row">
      ${this.undoButton()}${hintsAllowed ? html`<button class="button" data-testid="hint" aria-disabled=${noHint} @click=${tap(() => this.fire('hint', acting))}>${msg('Hint')}</button>` : nothing}
      <button
        class="primary grow"
        data-testid="roll"
        data-focus
        aria-disabled=${!this.#mayRoll}
        @click=${tap(() => this.#roll())}
      >
        ${!rollsLeft ? msg('No rolls left') : this.#rolled ? msg('Roll again') : msg('Roll')}<span
          class="left"
          aria-hidden="true"
          >${'●'.repeat(rollsLeft)}${'○'.repeat(ROLLS_PER_TURN - rollsLeft)}</span
        >
      </button>
    </div>`;
  }

  /** What just happened, while there are no dice to look at; or the hint. */
  #note(): string | undefined {
    const { story } = this.#game;
    const { hint } = this.view;
    if (hint === 'failed') return msg('The coach did not load. Check your connection and try again.');
    if (hint) return hint === 'thinking' ? msg('Thinking…') : choiceText(hint);
    return !this.#rolled && story.length ? tell(story[story.length - 1], this.view.names.map(isolate)) : undefined;
  }

  #result(): TemplateResult {
    const review = (): void => void import('./review.ts').then(() => this.fire('review', this.view.mine[0] ?? 0));
    return html`<div class="result paper stack">
      ${standings(this.view)}<slot></slot>
      ${this.view.review ? html`<dicelink-review .view=${this.view} @seat=${({ detail }: CustomEvent<number>) => this.fire('review', detail)}></dicelink-review>` : html`<button class="button" data-testid="review" @click=${review}>${msg('Review: luck or skill?')}</button>`}
    </div>`;
  }

  protected override render(): TemplateResult {
    const { sheets, turn, dice, keep, rules } = this.#game;
    const { acting, names, sent, hint, rolling, rollCount } = this.view;
    if (this.view.snapshot.matches('over'))
      return html`<div class="board over" tabindex="-1">
        ${this.#players()}${this.#result()}${overview(sheets, names)}
      </div>`;
    const shown = this.peek ?? turn;
    const tumbling = sent?.type === 'ROLL' || rolling;
    const rolled = this.#rolled ? dice : undefined;
    const note = this.#note();
    return html`<div class="board" tabindex="-1">
      ${this.#players(turn)}
      ${sheetView({
        sheet: sheets[shown],
        rules,
        dice: shown === turn ? rolled : undefined,
        choose: acting === undefined ? undefined : (box) => this.#choose(box),
        selected: this.chosen ?? (sent?.type === 'SCORE' ? sent.box : undefined),
        hooks: shown === turn,
      })}
      <div class="roll">
        ${note ? html`<p class="hint ${hint ? '' : 'news'} ${tumbling ? 'gone' : ''}" data-testid="note" role=${hint ? 'status' : nothing}>${note}</p>` : nothing}
        ${trayView({ dice: rolled, kept: this.#kept, toggle: this.#mayKeep ? (position) => this.#toggle(position) : undefined, tumbling, roll: { number: rollCount, keep } })}
        ${this.#actions()}
      </div>
      ${overview(sheets, names, turn)}
    </div>`;
  }
}

define('dicelink-consulto-board', ConsultoBoard);
