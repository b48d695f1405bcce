// What the table asks of a game's folder, and what it gives it.
import { msg } from '@lit/localize';
import { html, nothing, type CSSResultGroup, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { Move, Options } from '../../src/game/game.ts';
import type { Findings, Puzzle } from '../../src/game/puzzle.ts';
import type { PlayerView } from '../../src/game/view.ts';
import type { GameFlair } from '../flair/games.ts';
import { DicelinkElement, tap } from './element.ts';
import { shortcutOf } from './keys.ts';

/** What the home page and the lobby say of a game. */
export interface GameInfo {
  blurb(): string;
  variant?(id: string): string;
  /** The lobby may shorten the game. */
  hasRounds?: boolean;
  hasHints?: boolean;
  hasGuide?: boolean;
  hasPad?: boolean;
  /** The lobby's fields for the game's own options. */
  options?(chosen: Options | undefined, choose: (change: Options) => void, isLocked: boolean): unknown;
  /** A game from outside has no folder, and brings these along. */
  screen?: GameScreen;
  help?: GameHelp;
  flair?: GameFlair;
}

export interface GameScreen<View extends PlayerView = PlayerView> {
  /** `ending` goes under the final standings. */
  board(view: View, ending?: TemplateResult): TemplateResult;
  /** The line that says what is going on. */
  status(view: View): string;
  /** The phase on show, where that is not the chart's. */
  phase?(view: View): string | undefined;
  /** Sentences for the history and for screen readers, from the game's start or from `from`. */
  story(snapshot: View['snapshot'], names: string[], from?: number): string[];
  storyLength(snapshot: View['snapshot']): number;
  /** How many ordinary pauses a bot should leave now. */
  pace(snapshot: View['snapshot']): number;
}

/** A game's guide, from what it last asked to `keep`, with a pause before each bot's move. It fires `done` at its end. */
export type Guide = (kept: unknown, pause: number) => TemplateResult;

/** What a game's `coach.ts` says of reviews and puzzles. */
export interface GameCoach<Review extends Findings = Findings, Own extends Puzzle = Puzzle> {
  styles: CSSResultGroup;
  /** `retry` gives the button that opens a puzzle. */
  review(found: Review, names: string[], retry: (puzzle: Puzzle) => TemplateResult): TemplateResult;
  /** Moves that come to the same have the same name. */
  nameOf(move: Own['made'], puzzle: Own): string;
  /** Where in its game a puzzle stands. */
  placeOf(puzzle: Own): string;
}

/** An element for a post. `text` says the same to a reader who has no scripts. */
export interface Figure {
  label: string;
  element: string;
  attributes: Record<string, string | number | undefined>;
  text: string;
  /** It shows cards that are still secret. */
  isSecret?: boolean;
}

/** What the dialogs say of a game. */
export interface GameHelp<View extends PlayerView = PlayerView> {
  rules(variant: string): TemplateResult;
  keys(): [keys: string, does: string][];
  /** The ways to show this position in a post. They hold only what the view's players may see. */
  figures?(view: View): Figure[];
}

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Fires `move` (a seat and its move), `choose` (positions), `hint` (a seat), `undo` and `next`. */
export class Board<View extends PlayerView = PlayerView> extends DicelinkElement {
  static override properties: PropertyDeclarations = { view: { attribute: false }, reviewed: { state: true } };
  declare view: View;
  /** How many rounds had been scored when the review was opened. */
  declare reviewed?: number;

  /** True if the key meant something. */
  press(event: KeyboardEvent): boolean {
    return this.shortcut(shortcutOf(event));
  }

  /** Arrows go round the controls marked `data-step`. */
  protected shortcut(key: string): boolean {
    if (key === 'u' && this.view.undo === 'offered') return (this.fire('undo'), true);
    const steps = [...this.renderRoot.querySelectorAll<HTMLElement>('[data-step]')];
    if (!(key in ARROWS) || !steps.length) return false;
    const at = steps.indexOf(this.shadowRoot!.activeElement as HTMLElement);
    steps.at(at < 0 ? 0 : (at + ARROWS[key]) % steps.length)!.focus();
    return true;
  }

  /** With nothing to press, the focus rests on the board. It moves on as soon as there is something. */
  protected override updated(): void {
    if (!this.shadowRoot!.activeElement?.matches('.board')) return;
    (this.querySelector<HTMLElement>('[data-focus]') ?? this).focus({ preventScroll: true });
  }

  protected undoButton(): unknown {
    const { undo, undoAllowed } = this.view;
    if (!undoAllowed) return nothing;
    return html`<button
      class="button"
      data-testid="undo"
      aria-disabled=${undo !== 'offered'}
      @click=${tap(() => this.fire('undo'))}
    >
      ${undo === 'asked' ? msg('Undoing…') : msg('Undo')}
    </button>`;
  }

  /** `load` fetches the code that shows a hint. */
  protected hintButton(load: () => Promise<unknown>, isAllowed = true): unknown {
    const { acting, hint, hintsAllowed } = this.view;
    if (!hintsAllowed) return nothing;
    if (hint) load().catch(reportError);
    return html`<button
      class="button"
      data-testid="hint"
      aria-disabled=${!isAllowed || acting === undefined || (!!hint && hint !== 'failed')}
      @click=${tap(() => (load().catch(reportError), this.fire('hint', acting)))}
    >
      ${msg('Hint')}
    </button>`;
  }

  /** `rounds` counts those that have been scored, where a game has rounds. */
  protected review(game: string, label: string, rounds = 0): unknown {
    if (this.view.practising) return nothing;
    if (this.reviewed === rounds)
      return html`<dicelink-review .game=${game} .view=${this.view} .rounds=${rounds}></dicelink-review>`;
    const open = (): void => void import('../coach/review.ts').then(() => (this.reviewed = rounds), reportError);
    return html`<button class="button" data-testid="review" @click=${open}>${label}</button>`;
  }

  protected move(move: Move): void {
    if (this.view.acting !== undefined) this.fire('move', { seat: this.view.acting, move });
  }
}
