// The guide: the board, and under it what there is to know now.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import {
  newLesson,
  pageOf,
  resumeLesson,
  suggestion,
  withMove,
  withPageRead,
  type Lesson,
} from '../../../machines/games/nokosu-lesson.ts';
import { nokosuGame } from '../../../machines/games/nokosu.ts';
import type { NokosuMove } from '../../../src/games/nokosu/context.ts';
import { LEARNER, pagesUntil } from '../../../src/games/nokosu/lesson.ts';
import { loadFlair } from '../../kit/avatar.ts';
import type { Board, Guide } from '../../kit/board.ts';
import { DicelinkElement, define, tap } from '../../kit/element.ts';
import { controls } from '../../kit/theme.ts';
import { guideText } from './guide-words.ts';
import { screen } from './screen.ts';
import type { NokosuView } from './view.ts';

const BOTS = ['Pip', 'Tumble'];

/** Fires `keep` with what a reload needs, and `done`. */
class GuideElement extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    kept: { attribute: false },
    pause: { attribute: false },
    lesson: { state: true },
  };
  static override styles = [
    controls,
    css`
      :host,
      .guide {
        display: flex;
        flex: 1;
        flex-direction: column;
        gap: 4px;
      }
      .says {
        position: relative;
        align-self: center;
        width: min(100%, 720px);
        min-height: 102px;
        padding: 6px 10px;
        font-size: clamp(13.5px, 2cqw, 18px);
        line-height: 1.25;
      }
      .says .primary {
        float: right;
        min-height: 44px;
        margin: 0 -4px 3px 6px;
        padding-inline: 10px;
        font-size: 16px;
      }
      @media (max-height: 599px) {
        .says {
          position: sticky;
          z-index: 2;
          top: var(--bar-top, 0);
          order: -1;
          min-height: 114px;
        }
        @container (min-width: 530px) {
          .says {
            min-height: 64px;
          }
        }
      }
    `,
  ];
  declare kept: unknown;
  /** Before each bot's move. */
  declare pause: number;
  declare lesson: Lesson;
  #timer?: ReturnType<typeof setTimeout>;

  /** The seat that is to move, unless there is a page to read or the round is over. */
  get #turn(): number | undefined {
    const { round, results } = this.lesson.snapshot.context;
    return pageOf(this.lesson) === undefined && !results.length ? round.turn : undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    loadFlair();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#timer);
  }

  protected override willUpdate(): void {
    this.lesson ??= resumeLesson(this.kept);
  }

  protected override updated(changed: PropertyValues): void {
    const { lesson } = this;
    clearTimeout(this.#timer);
    if (this.#turn !== undefined && this.#turn !== LEARNER)
      this.#timer = setTimeout(() => (this.lesson = withMove(lesson, suggestion(lesson))), this.pause);
    if (!changed.get('lesson')) return;
    this.fire('keep', { moves: lesson.moves, read: lesson.read });
    if (this.shadowRoot!.activeElement) setTimeout(() => this.focus());
  }

  #view(): NokosuView {
    const { snapshot, hands, moves, read } = this.lesson;
    const isTurn = this.#turn === LEARNER;
    const move = isTurn ? suggestion(this.lesson) : undefined;
    return {
      snapshot,
      step: moves.length + snapshot.context.results.length,
      names: [msg('You'), ...BOTS],
      scores: nokosuGame.scores(snapshot),
      places: nokosuGame.places!(snapshot),
      mine: [LEARNER],
      acting: isTurn ? LEARNER : undefined,
      hands: [hands[LEARNER]],
      away: [],
      rolling: false,
      rollCount: 0,
      watching: false,
      hintsAllowed: false,
      showing: snapshot.matches('place') ? 'interlude' : undefined,
      dwelling: typeof pageOf(this.lesson) === 'number',
      suggested: move?.type === 'PICK' ? move.die : move?.type === 'PLAY' ? move.piece : undefined,
      withoutBlack: !pagesUntil(snapshot.context.round)
        .slice(0, read + 1)
        .includes('black'),
      isExplained: true,
    };
  }

  #press(event: KeyboardEvent): void {
    if (this.renderRoot.querySelector<Board>('dicelink-nokosu-board')!.press(event)) event.preventDefault();
  }

  protected override render(): TemplateResult {
    const { lesson } = this;
    const view = this.#view();
    const { snapshot, names, acting } = view;
    const hasPage = pageOf(lesson) !== undefined;
    const isOver = snapshot.matches('over');
    const text = guideText(lesson, names).join(' ') || msg(str`${names[snapshot.context.round.turn]} is playing`);
    const says = html`<p
      role="status"
      data-testid="status"
      data-phase=${snapshot.value as string}
      data-my-turn=${acting === undefined ? nothing : 'true'}
    >
      ${text}
    </p>`;
    const ending = html`${says}
      <button class="primary" data-testid="done" data-focus @click=${tap(() => this.fire('done'))}>
        ${msg('Done')}
      </button>
      <button class="button" data-testid="again" @click=${tap(() => (this.lesson = newLesson()))}>
        ${msg('Start over')}
      </button>`;
    const next = html`<button
      class="primary"
      data-testid="next"
      data-focus
      @click=${tap(() => (this.lesson = withPageRead(lesson)))}
    >
      ${msg('Next')}
    </button>`;
    return html`<div
      class="guide"
      @keydown=${this.#press}
      @move=${({ detail }: CustomEvent<{ move: NokosuMove }>) => (this.lesson = withMove(lesson, detail.move))}
    >
      ${screen.board(view, isOver ? ending : undefined)}
      ${isOver ? nothing : html`<div class="says paper">${hasPage ? next : nothing}${says}</div>`}
      <dicelink-effects hidden .game=${'nokosu'} .view=${view}></dicelink-effects>
    </div>`;
  }
}

define('dicelink-nokosu-guide', GuideElement);

export const guide: Guide = (kept, pause) =>
  html`<dicelink-nokosu-guide .kept=${kept} .pause=${pause}></dicelink-nokosu-guide>`;
