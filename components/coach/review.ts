// After a game or a round: a seat's decisions as its game's coach sees them.
import { msg } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { createActor } from 'xstate';
import { coachChart } from '../../machines/coach.ts';
import type { BotView } from '../../src/game/bot.ts';
import type { Findings, Puzzle } from '../../src/game/puzzle.ts';
import type { PlayerView } from '../../src/game/view.ts';
import { range } from '../../src/util/lists.ts';
import { define } from '../kit/element.ts';
import { choice } from '../kit/fields.ts';
import { CoachElement } from './coach-element.ts';

class ReviewElement extends CoachElement {
  static override properties: PropertyDeclarations = { view: { attribute: false }, rounds: { attribute: false } };
  declare view: PlayerView;
  /** How many have been scored, where the game has rounds. */
  declare rounds: number;
  readonly #chart = createActor(coachChart, { input: { consult: (view) => this.consult(view) } }).start();

  #ask(about: Pick<BotView, 'seat' | 'round'>): void {
    const view = { ...about, game: this.game, context: this.view.snapshot.context, level: 3 };
    this.#chart.send({ type: 'ASK', question: { view } });
  }

  protected override willUpdate(): void {
    if (this.hasUpdated) return;
    this.#chart.subscribe(() => this.requestUpdate());
    this.#ask({ seat: this.view.mine[0] ?? 0, round: this.rounds - 1 });
  }

  protected override firstUpdated(): void {
    this.renderRoot.querySelector('select')!.focus();
  }

  protected override render(): TemplateResult {
    const { question, answer } = this.#chart.getSnapshot().context;
    const { seat, round } = question!.view;
    const { names } = this.view;
    const seats = names.map((name, each): [number, string] => [each, name]);
    const rounds = range(this.rounds).map((each): [number, string] => [each, `${each + 1}`]);
    const retry = (puzzle: Puzzle): TemplateResult =>
      html`<button class="button" data-testid="retry" @click=${() => (this.puzzle = puzzle)}>
        ${msg('Try again from here')}
      </button>`;
    return html`<div class="stack" tabindex="-1">
      ${choice(msg('Review for'), seats, seat, (chosen) => this.#ask({ seat: chosen, round }))}
      ${rounds.length > 1 ? choice(msg('Round'), rounds, round, (chosen) => this.#ask({ seat, round: chosen })) : nothing}
      ${typeof answer === 'object' ? this.coach!.review(answer as Findings, names, retry) : this.waiting(answer!, () => this.#ask({ seat, round }))}
      ${this.practice(names)}
    </div>`;
  }
}

define('dicelink-review', ReviewElement);
