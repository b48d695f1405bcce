// An element that asks a game's coach for reviews and opens puzzles. It has a worker of its own, so that no bot waits.
import { msg } from '@lit/localize';
import { proxy } from 'comlink';
import {
  adoptStyles,
  css,
  html,
  nothing,
  type CSSResultOrNative,
  type PropertyDeclarations,
  type TemplateResult,
} from 'lit';
import type { BotView } from '../../src/game/bot.ts';
import type { Findings, Puzzle } from '../../src/game/puzzle.ts';
import { lazyBots } from '../../workers/lazy-bots.ts';
import type { GameCoach } from '../kit/board.ts';
import { DicelinkElement } from '../kit/element.ts';
import { controls } from '../kit/theme.ts';
import { chartStyles } from './chart.ts';
import { loadCoach } from './coaches.ts';
import './practice.ts';
import { waitText } from './words.ts';

const STYLES = [
  controls,
  chartStyles,
  css`
    li.stack {
      gap: 6px;
      padding: 8px 0;
      border-bottom: 1px solid var(--line);
    }
    summary {
      padding: 11px 0;
      cursor: pointer;
    }
    progress {
      width: 100%;
      accent-color: var(--good);
    }
  `,
];

export class CoachElement extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    game: { attribute: false },
    coach: { state: true },
    share: { state: true },
    puzzle: { state: true },
  };
  static override styles = STYLES;
  declare game: string;
  declare coach?: GameCoach;
  /** How far the review under way has come, from 0 to 1. */
  declare share?: number;
  /** The one that is being tried. */
  declare puzzle?: Puzzle;
  readonly #bots = lazyBots();
  #isBusy = false;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#bots.close();
  }

  protected async load(): Promise<void> {
    if (this.coach) return;
    const coach = await loadCoach(this.game);
    adoptStyles(this.shadowRoot!, [...STYLES, coach.styles].flat() as CSSResultOrNative[]);
    this.coach = coach;
  }

  /** A review that is still under way is given up. */
  protected async consult(view: BotView): Promise<Findings> {
    if (this.#isBusy) this.#bots.close();
    [this.#isBusy, this.share] = [true, undefined];
    const progress = proxy((share: number) => void (this.share = share));
    const [found] = await Promise.all([this.#bots.call((api) => api.review(view, progress)), this.load()]);
    this.#isBusy = false;
    return found;
  }

  protected waiting(answer: 'thinking' | 'failed', again: () => void, text = waitText(answer)): TemplateResult {
    return html`<p role="status">${text}</p>
      ${answer === 'failed' ? html`<button class="button" data-testid="ask-again" @click=${again}>${msg('Try again')}</button>` : html`<progress data-testid="reviewing" aria-label=${text} value=${this.share ?? nothing}></progress>`}`;
  }

  protected practice(names: string[] | undefined, solved?: () => void): unknown {
    if (!this.puzzle) return nothing;
    return html`<dicelink-practice
      .game=${this.game}
      .coach=${this.coach}
      .puzzle=${this.puzzle}
      .names=${names}
      @solved=${solved}
      @closed=${() => (this.puzzle = undefined)}
    ></dicelink-practice>`;
  }
}
