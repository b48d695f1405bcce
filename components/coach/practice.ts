// A past decision once more, in a dialog over whatever is on show, and the rest of that game against bots.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { createActor, type Actor, type AnyActor } from 'xstate';
import { coachChart } from '../../machines/coach.ts';
import { GAMES } from '../../machines/games/registry.ts';
import { practiceChart, viewToMove } from '../../machines/practice.ts';
import type { Move } from '../../src/game/game.ts';
import type { Puzzle } from '../../src/game/puzzle.ts';
import type { PlayerView } from '../../src/game/view.ts';
import { preferences } from '../../src/store/preferences.ts';
import { lazyBots } from '../../workers/lazy-bots.ts';
import { botPause, loadScreen, loadedScreen } from '../games/screens.ts';
import type { Board, GameCoach } from '../kit/board.ts';
import { DicelinkElement, define, tap } from '../kit/element.ts';
import { iconButton } from '../kit/icons.ts';
import { controls } from '../kit/theme.ts';
import { botName } from '../table/bot-names.ts';
import { lossText, waitText } from './words.ts';

/** Fires `solved` when the first move costs nothing, and `closed`. */
class Practice extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    game: { attribute: false },
    coach: { attribute: false },
    puzzle: { attribute: false },
    names: { attribute: false },
    selected: { state: true },
    failed: { state: true },
  };
  static override styles = [
    controls,
    css`
      dialog.felt {
        --focus: #fff;
        width: min(100%, 1120px);
        max-width: none;
        height: min(100%, 940px);
        max-height: none;
        padding: 0 8px 6px;
        border: 0;
        font-size: 16px;
        text-align: start;
        overflow-x: hidden;
      }
      dialog::backdrop {
        background: #000a;
      }
      .inner {
        container-type: inline-size;
        display: flex;
        flex-direction: column;
        gap: 4px;
        min-height: 100%;
      }
      .row {
        flex-wrap: nowrap;
      }
      .verdict {
        min-height: 44px;
        padding: 3px 10px;
        align-content: center;
        font-size: clamp(13px, 2cqw, 17px);
        line-height: 1.2;
      }
      .row .button {
        padding-inline: 8px;
        font-size: 14px;
      }
    `,
  ];
  declare game: string;
  declare coach: GameCoach;
  declare puzzle: Puzzle;
  /** Absent for a stored puzzle. */
  declare names?: string[];
  declare selected?: number[];
  declare failed?: boolean;
  readonly #bots = lazyBots();
  readonly #hints = createActor(coachChart, { input: { consult: (view) => this.#bots.call((api) => api.hint(view)) } });
  #play?: Actor<typeof practiceChart>;
  #attempt = 0;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const actor of [this.#play, this.#hints]) actor?.stop();
    this.#bots.close();
  }

  protected override firstUpdated(): void {
    this.renderRoot.querySelector('dialog')!.showModal();
    this.#begin().catch(() => (this.failed = true));
  }

  async #begin(): Promise<void> {
    const { game, puzzle } = this;
    const [rules] = await Promise.all([GAMES[game].loadRules(), loadScreen(game)]);
    if (!this.isConnected) return;
    this.#play = createActor(practiceChart, {
      input: {
        ...{ game, rules, puzzle, random: Math.random },
        think: (view) => this.#bots.call((api) => api.move(view)),
        pause: (snapshot) => botPause(game, snapshot),
      },
    });
    for (const actor of [this.#play, this.#hints] as AnyActor[]) {
      actor.subscribe(() => this.requestUpdate());
      actor.start();
    }
  }

  #choiceOf(move: Move): Puzzle['choices'][number] {
    const { coach, puzzle } = this;
    return puzzle.choices.find((choice) => coach.nameOf(choice.move, puzzle) === coach.nameOf(move, puzzle))!;
  }

  #move({ detail: { move } }: CustomEvent<{ move: Move }>): void {
    const first = this.#play!.getSnapshot().context.answer ? undefined : this.#choiceOf(move);
    this.selected = undefined;
    this.#play!.send({ type: 'MOVE', move });
    if (first && !first.cost && !first.risk) this.fire('solved');
  }

  #again(): void {
    this.selected = undefined;
    this.#attempt++;
    this.#play!.send({ type: 'AGAIN' });
  }

  #hint(): void {
    const { context } = this.#play!.getSnapshot();
    this.#hints.send({ type: 'ASK', question: { view: viewToMove(context), step: context.step } });
  }

  /** No key reaches the table behind the dialog. */
  #press(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if ((this.renderRoot.querySelector('.inner')!.lastElementChild as Partial<Board>).press?.(event))
      event.preventDefault();
  }

  #view(): PlayerView {
    const play = this.#play!.getSnapshot();
    const { snapshot, step, rolls, rules } = play.context;
    const { question, answer } = this.#hints.getSnapshot().context;
    const { seat, hands } = this.puzzle;
    const scores = rules.scores(snapshot);
    const made = scores.reduce<string[]>(
      (names, _, each) => [...names, each === seat ? msg('You') : botName(names)],
      [],
    );
    return {
      ...{ snapshot, step, scores, names: this.names ?? made, places: rules.places(snapshot) },
      ...{ away: [], rolling: false, rollCount: rolls, watching: false, practising: true, hintsAllowed: true },
      mine: [seat],
      acting: play.matches('waiting') ? seat : undefined,
      hands: hands.map((hand, each) => (each === seat ? hand : undefined)),
      selected: this.selected,
      confirming: preferences().confirm,
      hint: question?.step === step ? answer : undefined,
    };
  }

  #verdict(): string {
    const play = this.#play?.getSnapshot();
    if (this.failed || play?.matches('failed')) return waitText('failed');
    const { coach, puzzle } = this;
    const [then, best] = [puzzle.made, puzzle.choices[0].move].map((move) => coach.nameOf(move, puzzle));
    if (!play?.context.answer) return msg(str`The choice then: ${then}. What now?`);
    const choice = this.#choiceOf(play.context.answer);
    if (choice === puzzle.choices[0]) return msg('That is the coach’s choice too.');
    if (!choice.cost && !choice.risk) return msg(str`That is as good as the coach’s choice: ${best}.`);
    return `${lossText(choice)}. ${msg(str`Better: ${best}`)}`;
  }

  protected override render(): TemplateResult {
    const view = this.#play && this.#view();
    const screen = loadedScreen(this.game);
    const close = (): void => this.renderRoot.querySelector('dialog')!.close();
    const status = view && (view.snapshot.status === 'done' ? msg('Game over') : screen!.status(view));
    return html`<dialog
      class="felt"
      data-testid="practice"
      aria-label=${msg('Practice')}
      @close=${() => this.fire('closed')}
      @keydown=${this.#press}
    >
      <div
        class="inner"
        @move=${this.#move}
        @hint=${this.#hint}
        @choose=${({ detail }: CustomEvent<number[]>) => (this.selected = detail)}
      >
        <div class="row">
          ${iconButton('close', msg('Close'), close)}
          <p
            class="grow"
            role="status"
            data-testid="practice-status"
            data-my-turn=${view?.acting === undefined ? nothing : 'true'}
          >
            ${status}
          </p>
          <button class="button" data-testid="again" aria-disabled=${!view} @click=${tap(() => this.#again())}>
            ${msg('Start over')}
          </button>
        </div>
        <p class="verdict paper" role="status" data-testid="verdict">${this.#verdict()}</p>
        ${view ? keyed(this.#attempt, screen!.board(view)) : nothing}
      </div>
    </dialog>`;
  }
}

define('dicelink-practice', Practice);
