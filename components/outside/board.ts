// The frame of an outside game's board: its faults, the cover over a shared device, undo, summaries and the result.
import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { hasSecrets, type Course } from '../../machines/outside/course.ts';
import { STUCK, offeredMoves, seatToMove } from '../../machines/outside/offers.ts';
import { NO_SECRETS, isWhole, secretsOf } from '../../machines/outside/secrets.ts';
import type { Secrets, TypedMove } from '../../src/game/definition.ts';
import type { Snapshot } from '../../src/game/game.ts';
import type { BoardView } from '../../src/game/looks.ts';
import { Board } from '../kit/board.ts';
import { cardStyles } from '../kit/card.ts';
import { dieStyles } from '../kit/die.ts';
import { define, tap } from '../kit/element.ts';
import { passingView } from '../kit/passing.ts';
import { seatStyles, seatsView } from '../kit/seats.ts';
import { ending, standings, standingsStyles } from '../kit/standings.ts';
import { controls } from '../kit/theme.ts';
import { alert, alertStyles } from '../table/alert.ts';
import { boardStyles } from './board-styles.ts';
import { kitOf } from './kit.ts';
import { plainBoard } from './plain-board.ts';
import { attempt, noteSlip, slipOf } from './slips.ts';
import type { OutsideView } from './view.ts';

class OutsideBoard extends Board<OutsideView> {
  static override styles = [controls, dieStyles, cardStyles, seatStyles, standingsStyles, alertStyles, boardStyles];
  static override properties: PropertyDeclarations = { draft: { state: true }, uncovered: { state: true } };
  declare draft: BoardView<unknown, unknown>['draft'];
  /** With several people on this device: the seat whose secrets are on show. */
  declare uncovered?: number;
  readonly #sheet = new CSSStyleSheet();
  #styles?: string;
  #step?: number;
  /** A hand is decrypted afresh after every draw, and stays on show meanwhile. */
  #kept?: { from?: Snapshot; hands: OutsideView['hands'] };

  get #course(): Course {
    return this.view.snapshot.context.course;
  }

  get #isShared(): boolean {
    return this.view.mine.length > 1 && hasSecrets(this.#course.definition);
  }

  get #viewer(): number | undefined {
    const { mine, acting, open } = this.view;
    if (open) return seatToMove(this.#course);
    return this.#isShared ? this.uncovered : (acting ?? mine[0]);
  }

  protected override createRenderRoot(): ShadowRoot {
    const root = super.createRenderRoot() as ShadowRoot;
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, this.#sheet];
    return root;
  }

  protected override willUpdate(): void {
    const { definition, deal, need } = this.#course;
    const { step, hands, open } = this.view;
    if (this.#styles !== definition.styles) this.#sheet.replaceSync((this.#styles = definition.styles) ?? '');
    const isNewDeal = this.#kept?.from !== deal?.from || !deal;
    if (isNewDeal || open || hands.some(Boolean)) this.#kept = { from: deal?.from, hands };
    if (step === this.#step) return;
    this.#step = step;
    this.draft = {};
    if (isNewDeal || (need.kind === 'move' && need.seat !== this.uncovered)) this.uncovered = undefined;
  }

  #secrets(seat: number | undefined): Secrets {
    return seat === undefined ? NO_SECRETS : secretsOf(this.#course, seat, this.#kept!.hands[seat]);
  }

  #boardView(): BoardView<Snapshot, TypedMove> {
    const [course, seat, { acting, showing, hands }] = [this.#course, this.#viewer, this.view];
    const summary = showing === 'summary';
    const secrets = summary ? NO_SECRETS : this.#secrets(seat);
    const mayMove = acting !== undefined && acting === seat && isWhole(course, seat, hands[seat]);
    const moves = mayMove ? offeredMoves(course, secrets) : [];
    if (moves[0] === STUCK) queueMicrotask(() => this.move(STUCK));
    return {
      ...{ snapshot: (summary && course.scored) || course.game!, seat, secrets, draft: this.draft, summary },
      interlude: showing === 'interlude',
      turn: summary ? undefined : seatToMove(course),
      moves: moves[0] === STUCK ? [] : moves,
      play: (move) => void (mayMove && this.move(JSON.parse(JSON.stringify(move)))),
      setDraft: (change) => void (this.draft = { ...this.draft, ...change }),
    };
  }

  #table(): unknown {
    const [course, view] = [this.#course, this.#boardView()];
    const { definition } = course;
    const kit = kitOf(this.view, view);
    const own = attempt(definition, 'board', () => definition.board?.(view, kit));
    if (typeof own === 'string')
      noteSlip(definition, 'board() gives a text, where a template with the tag kit.html belongs');
    return own && typeof own === 'object' ? own : plainBoard(course, view, kit);
  }

  #controls(): unknown {
    const { showing, open } = this.view;
    if (open) return nothing;
    if (showing === 'summary')
      return html`<button class="primary" data-testid="next" data-focus @click=${tap(() => this.fire('next'))}>
        ${msg('Next round')}
      </button>`;
    return this.#course.definition.mayUndo ? this.undoButton() : nothing;
  }

  #main(): unknown {
    const { view } = this;
    const { definition, fault, need } = this.#course;
    if (fault) {
      const text = msg(
        str`${definition.title} has stopped, and no player is to blame. Its code has a fault: ${fault}.`,
      );
      return html`${seatsView(view)}${alert('error', text)}
        <div class="result paper" ?hidden=${view.open}><slot></slot></div>`;
    }
    if (need.kind === 'over')
      return html`<div class="result paper stack">
          ${standings(view)}${ending(view, definition.id)}<dicelink-confetti></dicelink-confetti>
        </div>
        ${this.#table()}`;
    const cover = this.#isShared ? passingView(view, this.uncovered, (seat) => (this.uncovered = seat)) : nothing;
    return [cover, this.#table(), this.#controls()];
  }

  protected override render(): TemplateResult {
    const main = this.#main();
    const { definition } = this.#course;
    const slip = slipOf(definition);
    const warning = slip && msg(str`The code of ${definition.title} has a fault, but the game can go on: ${slip}.`);
    return html`<div class="board ${this.view.acting === undefined ? '' : 'acting'}" tabindex="-1">
      ${warning ? alert('error', warning) : nothing}${main}
    </div>`;
  }
}

define('dicelink-outside-board', OutsideBoard);
