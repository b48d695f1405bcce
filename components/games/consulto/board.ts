import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { ConsultoContext, ConsultoMove, ConsultoSnapshot } from '../../../machines/games/consulto.ts';
import type { Advice } from '../../../src/games/consulto/advice.ts';
import type { Box } from '../../../src/games/consulto/box.ts';
import { ROLLS_PER_TURN, points, total } from '../../../src/games/consulto/sheet.ts';
import { Board, isolate } from '../../kit/board.ts';
import { dieStyles } from '../../kit/die.ts';
import { define, tap } from '../../kit/element.ts';
import { standings, standingsStyles } from '../../kit/standings.ts';
import { controls } from '../../kit/theme.ts';
import { boardStyles } from './board-styles.ts';
import { overview } from './overview.ts';
import { sheetStyles, sheetView } from './sheet.ts';
import { toggled, trayStyles, trayView } from './tray.ts';
import { boxName, choiceText, tell } from './words.ts';

export class ConsultoBoard extends Board {
  static override styles = [controls, dieStyles, sheetStyles, trayStyles, standingsStyles, boardStyles];
  static override properties: PropertyDeclarations = {
    zero: { state: true },
    peek: { state: true },
    hint: { state: true },
    reviewing: { state: true },
  };
  /** A box that would score 0, waiting for a second thought. */
  declare zero?: Box;
  /** Another player's sheet, on show in place of the acting player's. */
  declare peek?: number;
  declare hint?: Advice | 'thinking';
  declare reviewing?: boolean;
  #playedAt?: number;

  get #snapshot(): ConsultoSnapshot {
    return this.scene.state.play as ConsultoSnapshot;
  }

  get #game(): ConsultoContext {
    return this.#snapshot.context;
  }

  get #kept(): number[] {
    const sent = this.scene.sent as ConsultoMove | undefined;
    return sent?.type === 'ROLL' ? sent.keep : (this.scene.marked ?? this.#game.keep);
  }

  get #rolled(): boolean {
    return this.#game.rollsLeft < ROLLS_PER_TURN;
  }

  get #mayRoll(): boolean {
    return this.scene.acting !== undefined && this.#game.rollsLeft > 0 && this.#kept.length < 5;
  }

  get #mayKeep(): boolean {
    return this.scene.acting !== undefined && this.#rolled && this.#game.rollsLeft > 0;
  }

  override press(key: string): boolean {
    if (/^[1-5]$/.test(key)) this.#toggle(Number(key) - 1);
    else if (key.toLowerCase() === 'r') this.#roll();
    else if (key === 'Escape' && this.zero) this.zero = undefined;
    else return super.press(key);
    return true;
  }

  #toggle(position: number): void {
    if (!this.#mayKeep) return;
    this.zero = undefined;
    this.fire('mark', toggled(this.#kept, position));
  }

  #roll(): void {
    if (this.#mayRoll) this.move({ type: 'ROLL', keep: this.#kept });
  }

  #choose(box: Box): void {
    const { sheets, turn, dice, rules } = this.#game;
    if (points(sheets[turn], dice, box, rules)) return this.move({ type: 'SCORE', box });
    this.zero = box;
    void this.updateComplete.then(() =>
      this.renderRoot.querySelector<HTMLElement>('[data-testid="confirm"]')?.focus({ preventScroll: true }),
    );
  }

  protected override willUpdate(): void {
    const { state, acting, bots } = this.scene;
    if (state.playedAt !== this.#playedAt) {
      this.zero = this.hint = undefined;
      if (this.scene.mine.includes(this.#game.turn)) this.peek = undefined;
    }
    this.#playedAt = state.playedAt;
    // The hint appears only once the log shows everyone that it was taken.
    if (
      this.hint ||
      acting === undefined ||
      !state.marks.some(({ kind, entry }) => kind === 'hint' && entry > state.playedAt)
    )
      return;
    const { sheets, dice, rollsLeft, rules } = this.#game;
    this.hint = 'thinking';
    bots
      ?.use((coach) => coach.advise(rules, { sheet: sheets[acting], dice, rollsLeft }))
      .then(
        ([best]) => this.#playedAt === state.playedAt && (this.hint = best),
        () => {},
      );
  }

  #players(turn?: number): TemplateResult {
    const { names, away } = this.scene;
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
    const { acting, state, open } = this.scene;
    const { rollsLeft } = this.#game;
    const { zero } = this;
    if (open) return html``;
    if (zero) {
      return html`<div class="row">
        <button class="button" @click=${() => (this.zero = undefined)}>${msg('Cancel')}</button>
        <button class="primary grow" data-testid="confirm" @click=${tap(() => this.move({ type: 'SCORE', box: zero }))}>
          ${msg(str`Score 0 in ${boxName(zero)}`)}
        </button>
      </div>`;
    }
    const noHint = acting === undefined || !this.#rolled || !!this.hint;
    return html`<div class="row">
      ${state.settings.hints ? html`<button class="button" data-testid="hint" aria-disabled=${noHint} @click=${tap(() => this.ask({ type: 'hint', seat: acting! }))}>${msg('Hint')}</button>` : nothing}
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
    if (this.hint) return this.hint === 'thinking' ? msg('Thinking…') : choiceText(this.hint);
    return !this.#rolled && story.length ? tell(story[story.length - 1], this.scene.names.map(isolate)) : undefined;
  }

  #result(): TemplateResult {
    const review = (): void => void import('./review.ts').then(() => (this.reviewing = true));
    return html`<div class="result paper stack">
      ${standings(this.scene)}<slot></slot>
      ${this.reviewing ? html`<dicelink-review .scene=${this.scene}></dicelink-review>` : html`<button class="button" data-testid="review" @click=${review}>${msg('Review: luck or skill?')}</button>`}
    </div>`;
  }

  protected override render(): TemplateResult {
    const { sheets, turn, dice, keep, rules } = this.#game;
    const { acting, names, sent, state } = this.scene;
    if (this.#snapshot.matches('over'))
      return html`<div class="board over" tabindex="-1">
        ${this.#players()}${this.#result()}${overview(sheets, names)}
      </div>`;
    const shown = this.peek ?? turn;
    const tumbling = sent?.type === 'ROLL' || !!state.roll;
    const rolled = this.#rolled ? dice : undefined;
    const note = this.#note();
    return html`<div class="board" tabindex="-1">
      ${this.#players(turn)}
      ${sheetView({
        sheet: sheets[shown],
        rules,
        dice: shown === turn ? rolled : undefined,
        choose: acting === undefined ? undefined : (box) => this.#choose(box),
        selected: this.zero ?? (sent?.box as Box | undefined),
        hooks: shown === turn,
      })}
      <div class="roll">
        ${note ? html`<p class="hint ${this.hint ? '' : 'news'} ${tumbling ? 'gone' : ''}" data-testid="note" role=${this.hint ? 'status' : nothing}>${note}</p>` : nothing}
        ${trayView({ dice: rolled, kept: this.#kept, toggle: this.#mayKeep ? (position) => this.#toggle(position) : undefined, tumbling, roll: { number: state.rollCount, keep } })}
        ${this.#actions()}
      </div>
      ${overview(sheets, names, turn)}
    </div>`;
  }
}

define('dicelink-consulto-board', ConsultoBoard);
