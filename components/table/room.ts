// A table from within: the toolbar, what is holding things up, and the lobby or the board.
import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { AppCommand } from '../../machines/app.ts';
import { isScreen } from '../../machines/seats.ts';
import type { ChatLine } from '../../machines/table/view.ts';
import type { Move } from '../../src/game/game.ts';
import type { Board } from '../kit/board.ts';
import { dieFace, dieStyles } from '../kit/die.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { controls } from '../kit/theme.ts';
import { alert, alertStyles, wayButton } from './alert.ts';
import { ask, sender } from './command.ts';
import './lobby.ts';
import type { Scene } from './scene.ts';
import { tableStyles } from './styles.ts';
import { toolbar } from './toolbar.ts';

export class Room extends DicelinkElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false }, chatIsOpen: { attribute: false } };
  static override styles = [controls, dieStyles, tableStyles, alertStyles];
  declare scene: Scene;
  declare chatIsOpen: boolean;
  #lastRead?: ChatLine;
  readonly #send = sender(this);

  press(event: KeyboardEvent): boolean {
    return [...this.renderRoot.firstElementChild!.children].some((child) => (child as Partial<Board>).press?.(event));
  }

  protected override willUpdate(): void {
    const last = this.scene.view.chat.at(-1);
    if (this.chatIsOpen || last?.old) this.#lastRead = last;
  }

  /** Shown here, since a part that did not load may be the cause. */
  #crash(): unknown {
    const { ending } = this.scene.view;
    if (ending?.kind !== 'crashed') return nothing;
    const again = wayButton(this.#send, { id: 'reopen', label: msg('Try again'), commands: [{ type: 'REOPEN' }] });
    return alert('error', msg(str`Something went wrong. Reload the page to go on. (${ending.message})`), again);
  }

  #main(): unknown {
    const { view, player, later } = this.scene;
    if (player && view.ending?.kind !== 'moved') return later!.gameBoard(this.scene);
    if (view.ending || view.lacks) return nothing;
    return view.state && !view.state.play
      ? html`<dicelink-lobby .scene=${this.scene}></dicelink-lobby>`
      : html`<div class="calling">${dieFace(5, 'plain', 'tumbling')}</div>`;
  }

  protected override render(): TemplateResult {
    const on =
      <T>(command: (detail: T) => AppCommand) =>
      (event: CustomEvent<T>): void =>
        this.#send(command(event.detail));
    return html`<div
      class="inner ${isScreen(this.scene.view) ? 'screen' : ''}"
      tabindex="-1"
      @move=${on((made: { seat: number; move: Move }) => ask({ type: 'move', ...made }))}
      @hint=${on((seat: number) => ask({ type: 'hint', seat }))}
      @undo=${on(() => ask({ type: 'undo' }))}
      @choose=${on((positions: number[]) => ({ type: 'table.select', positions }))}
      @next=${on(() => ({ type: 'NEXT' }))}
    >
      ${toolbar(this.scene, this.scene.view.chat.at(-1) !== this.#lastRead, this.#send)} ${this.#crash()}
      <dicelink-notices exportparts="error" .scene=${this.scene}></dicelink-notices>
      ${this.scene.later?.aboveBoard(this.scene)}${this.#main()}${this.scene.later?.belowBoard(this.scene)}
      <dicelink-news .scene=${this.scene} .chatIsOpen=${this.chatIsOpen}></dicelink-news>
    </div>`;
  }
}

define('dicelink-room', Room);
