// What the table asks of a game's screen, and what it gives it.
import type { PropertyDeclarations, TemplateResult } from 'lit';
import type { Body } from '../../src/log/entry.ts';
import type { Move } from '../../src/game/game.ts';
import type { TableState } from '../../src/log/state.ts';
import type { LazyBots } from '../../workers/lazy-bots.ts';
import { DicelinkElement } from './element.ts';

export interface Scene {
  state: TableState;
  names: string[];
  /** The seats that people play on this device. */
  mine: number[];
  /** The seat that may move here now. */
  acting?: number;
  /** This device's move on its way to the host. */
  sent?: Move;
  hands: (number[] | undefined)[];
  marked?: number[];
  /** Seats whose device is out of touch. */
  away: number[];
  /** A round's summary is on show. */
  summary?: boolean;
  /** Explain each rule as it comes up. */
  guide?: boolean;
  /** A replay: every hand is on show. */
  open?: boolean;
  bots?: LazyBots;
}

export interface GameScreen {
  /** `ending` goes under the final standings. */
  board(scene: Scene, ending?: TemplateResult): TemplateResult;
  /** The line that says what is going on. */
  status(scene: Scene): string;
  /** Sentences for the history and for screen readers, from the game's start or from `from`. */
  story(state: TableState, names: string[], from?: number): string[];
  storyLength(state: TableState): number;
  /** How many round summaries there have been. */
  summaries?(state: TableState): number;
  /** How many ordinary pauses a bot should leave now. */
  pace(state: TableState): number;
  rules(): TemplateResult;
  keys(): [keys: string, does: string][];
  /** An element that shows this position in a post. */
  snippet(state: TableState): string | undefined;
}

/** Keeps a name's writing direction from spilling into the sentence around it. */
export const isolate = (name: string): string => (/^[ -\u052f]*$/.test(name) ? name : `\u2068${name}\u2069`);

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Fires `ask` (a `Body`), `mark` (positions) and `next`. */
export class Board extends DicelinkElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false } };
  declare scene: Scene;

  /** True if the key meant something. Arrows go round the controls marked `data-step`. */
  press(key: string): boolean {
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

  protected ask(body: Body): void {
    this.fire('ask', body);
  }

  protected move(move: Move): void {
    if (this.scene.acting !== undefined) this.ask({ type: 'move', seat: this.scene.acting, move });
  }
}
