// For someone who comes in mid-game: a name, and the ways to a seat.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { AppCommand } from '../../machines/app.ts';
import { isVacant, maySeat } from '../../src/log/latecomers.ts';
import type { Wish } from '../../src/net/messages.ts';
import { prefer } from '../../src/store/preferences.ts';
import { define, tap } from '../kit/element.ts';
import { isolate } from '../kit/language.ts';
import { controls } from '../kit/theme.ts';
import { ask, sender } from './command.ts';
import { NameTaker } from './name-field.ts';
import type { Scene } from './scene.ts';

const wish = (change: Wish): AppCommand => ({ type: 'table.wish', wish: change });

class Latecomer extends NameTaker {
  static override properties: PropertyDeclarations = { scene: { attribute: false }, folded: { state: true } };
  static override styles = [
    controls,
    css`
      details.paper {
        padding-block: 0;
        overflow-wrap: anywhere;
      }
      summary {
        padding: 11px 0;
        font-weight: 600;
        cursor: pointer;
      }
      form {
        padding-bottom: 14px;
      }
      .row > * {
        flex: 1 1 auto;
      }
    `,
  ];
  declare scene: Scene;
  declare folded?: boolean;
  readonly #send = sender(this);

  get #wish(): Wish {
    const { wishes, keys } = this.scene.view;
    return wishes[keys[0]] ?? {};
  }

  protected override willUpdate(): void {
    this.folded ??= !!this.#wish.role || maySeat(this.scene.view.state!, this.scene.view.me);
  }

  /** Whoever asks for a bot's seat wants to play the next game in any case. */
  #choose(role: Wish['role'], seat?: number): void {
    const name = this.takeName();
    if (!name) return;
    prefer({ name });
    this.#send(wish({ name, role }));
    if (seat !== undefined) this.#send(ask({ type: 'claim', key: this.scene.view.keys[0], name, seat }));
    this.folded = true;
    this.renderRoot.querySelector('summary')!.focus();
  }

  #standing(): string {
    const { view, names } = this.scene;
    const state = view.state!;
    if (maySeat(state, view.me))
      return msg(
        str`You are watching. You take over from ${isolate(names[state.devices[view.me].claims!.seat])} once the players agree.`,
      );
    return this.#wish.role
      ? msg('You are watching, and get a seat in the next game if there is room.')
      : msg('You are watching.');
  }

  protected override render(): TemplateResult {
    const { view, names } = this.scene;
    const button = (id: string, label: string, action: () => void): TemplateResult =>
      html`<button type="button" class="button" data-testid=${id} @click=${tap(action)}>${label}</button>`;
    const takeOver = (name: string, seat: number): unknown =>
      isVacant(view.state!, seat)
        ? button('take-seat', msg(str`Take over from ${isolate(name)}`), () => this.#choose('waiting', seat))
        : nothing;
    return html`<details
      class="paper"
      .open=${!this.folded}
      @toggle=${(event: Event) => (this.folded = !(event.target as HTMLDetailsElement).open)}
    >
      <summary data-testid="watching">${this.#standing()}</summary>
      <form class="stack" @submit=${(event: Event) => (event.preventDefault(), this.#choose('waiting'))}>
        ${this.nameField(undefined, this.#wish.name)}${this.nameError()}
        <div class="row">
          <button class="primary" data-testid="join">${msg('Play in the next game')}</button>
          ${names.map(takeOver)}${button('watch', msg('Just watch'), () => this.#choose(undefined))}
          ${button('be-screen', msg('Use as a shared screen'), () => this.#send(wish({ role: 'screen' })))}
        </div>
      </form>
    </details>`;
  }
}

define('dicelink-latecomer', Latecomer);
