import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { ConsultoContext } from '../../../src/games/consulto/context.ts';
import { momentOf } from '../../../src/games/consulto/moment.ts';
import type { Box } from '../../../src/games/consulto/box.ts';
import { ROLLS_PER_TURN, points } from '../../../src/games/consulto/sheet.ts';
import { Board } from '../../kit/board.ts';
import { isolate } from '../../kit/language.ts';
import { dieStyles } from '../../kit/die.ts';
import { define, tap } from '../../kit/element.ts';
import { ending, standings, standingsStyles } from '../../kit/standings.ts';
import { controls } from '../../kit/theme.ts';
import { boardStyles } from './board-styles.ts';
import { overview } from './overview.ts';
import { seatStyles, seatsView } from '../../kit/seats.ts';
import { thrownStyles } from './thrown.ts';
import { sheetStyles, sheetView } from './sheet.ts';
import { toggled, trayStyles, trayView } from './tray.ts';
import type { ConsultoView } from './view.ts';
import { boxName, momentText, tell } from './words.ts';

const POINTS_STAY = 1400;

export class ConsultoBoard extends Board<ConsultoView> {
  static override styles = [
    controls,
    dieStyles,
    sheetStyles,
    trayStyles,
    thrownStyles,
    standingsStyles,
    seatStyles,
    boardStyles,
  ];
  static override properties: PropertyDeclarations = {
    chosen: { state: true },
    peek: { state: true },
    landed: { state: true },
  };
  /** A box that waits for a second thought: it would score 0, or the player wants that. */
  declare chosen?: Box;
  /** Another player's sheet, on show in place of the acting player's. */
  declare peek?: number;
  /** The box that has just been filled. Its sheet stays for a moment. */
  declare landed?: { seat: number; box: Box };
  #step?: number;
  #timer?: ReturnType<typeof setTimeout>;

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

  protected override shortcut(key: string): boolean {
    if (/^[1-5]$/.test(key)) this.#toggle(Number(key) - 1);
    else if (key === 'r') this.#roll();
    else if (key === 'Escape' && this.chosen) this.chosen = undefined;
    else return super.shortcut(key);
    return true;
  }

  #toggle(position: number): void {
    if (!this.#mayKeep) return;
    this.chosen = undefined;
    this.fire('choose', toggled(this.#kept, position));
  }

  #roll(): void {
    if (!this.#mayRoll) return;
    this.peek = this.landed = undefined;
    this.move({ type: 'ROLL', keep: this.#kept });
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
    const { step, mine, open } = this.view;
    if (step === this.#step) return;
    const last = this.#game.story.at(-1);
    this.landed = last?.kind === 'score' && (open || this.hasUpdated) ? last : undefined;
    this.#step = step;
    this.chosen = undefined;
    if (mine.includes(this.#game.turn)) this.peek = undefined;
    clearTimeout(this.#timer);
    if (this.landed && !open) this.#timer = setTimeout(() => (this.landed = undefined), POINTS_STAY);
  }

  #show(seat: number): void {
    this.peek = seat === this.#game.turn || seat === this.peek ? undefined : seat;
    this.landed = undefined;
  }

  #actions(): TemplateResult {
    const { open, watching } = this.view;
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
    return html`<div class="row">
      ${this.undoButton()}${this.hintButton(() => import('./hint.ts'), this.#rolled)}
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

  /** The hint, or whose sheet the player is looking at. */
  #note(): unknown {
    const { hint, names } = this.view;
    if (this.peek !== undefined) return msg(str`The sheet of ${isolate(names[this.peek])}`);
    return hint && html`<dicelink-consulto-hint .hint=${hint}></dicelink-consulto-hint>`;
  }

  /** Until the next roll, the tray says what has just been scored. */
  #throw(): TemplateResult {
    const { story, dice, keep } = this.#game;
    const { names, sent, rolling, rollCount } = this.view;
    const tumbling = sent?.type === 'ROLL' || rolling;
    const moment = tumbling ? undefined : momentOf(this.#game);
    const toggle = this.#mayKeep ? (position: number): void => this.#toggle(position) : undefined;
    const news = !this.#rolled && !tumbling && story.length > 0 && tell(story.at(-1)!, names.map(isolate));
    return html`<div class="throw ${moment && this.#rolled ? 'lucky' : ''}">
      ${news ? html`<p class="news" data-testid="news">${moment ? html`<b data-testid="moment">${momentText(moment)}</b><span class="unseen">${news}</span>` : news}</p>` : nothing}
      ${trayView({ dice: this.#rolled ? dice : undefined, kept: this.#kept, toggle, tumbling, roll: { number: rollCount, keep } })}
      ${moment ? keyed(story.length, html`<dicelink-confetti></dicelink-confetti>`) : nothing}
    </div>`;
  }

  #result(): TemplateResult {
    return html`<div class="result paper stack">
      ${standings(this.view)}${ending(this.view, 'consulto')}<dicelink-confetti></dicelink-confetti>
      ${this.review('consulto', msg('Review: luck or skill?'))}
    </div>`;
  }

  protected override render(): TemplateResult {
    const { sheets, turn, dice, rules } = this.#game;
    const { view, landed } = this;
    const { acting, names, sent } = view;
    if (view.snapshot.matches('over') && (!landed || view.open))
      return html`<div class="board over" tabindex="-1">
        ${seatsView(view)}${this.#result()}${overview(sheets, names)}
      </div>`;
    const shown = this.peek ?? landed?.seat ?? turn;
    const note = this.#note();
    return html`<div class="board" tabindex="-1">
      ${seatsView(view, turn, shown, (seat) => this.#show(seat))}
      ${sheetView({
        sheet: sheets[shown],
        rules,
        dice: shown === turn && this.#rolled ? dice : undefined,
        choose: acting === undefined ? undefined : (box) => this.#choose(box),
        selected: this.chosen ?? (sent?.type === 'SCORE' ? sent.box : undefined),
        landed: shown === landed?.seat ? landed.box : undefined,
        hooks: shown === turn,
      })}
      <div class="roll">
        ${note ? html`<p class="hint" data-testid="note" role="status">${note}</p>` : nothing}${this.#throw()}${this.#actions()}
      </div>
      ${overview(sheets, names, turn)}
    </div>`;
  }
}

define('dicelink-consulto-board', ConsultoBoard);
