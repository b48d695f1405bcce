import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { awaySeats, isScreen } from '../../machines/seats.ts';
import { seatOf, type TableState } from '../../src/log/state.ts';
import { prefer, preferences } from '../../src/store/preferences.ts';
import { avatar, avatarStyles } from '../kit/avatar.ts';
import { define } from '../kit/element.ts';
import { controls } from '../kit/theme.ts';
import { sender } from './command.ts';
import { NameTaker } from './name-field.ts';
import type { Scene } from './scene.ts';

export class Lobby extends NameTaker {
  static override properties: PropertyDeclarations = {
    scene: { attribute: false },
  };
  static override styles = [
    controls,
    avatarStyles,
    css`
      :host {
        display: block;
        width: 100%;
        max-width: 860px;
        margin: 0 auto;
      }
      .columns {
        align-items: start;
      }
      @container (min-width: 650px) {
        .columns {
          grid-template: auto 1fr / repeat(2, minmax(0, 1fr));
        }
        .seats {
          grid-area: 1 / 2 / 3;
        }
      }
      li {
        --avatar: 36px;
        display: flex;
        flex-wrap: wrap;
        gap: 0 4px;
        align-items: center;
        min-height: 48px;
        border-bottom: 1px solid var(--line);
      }
      li .grow {
        display: grid;
        margin-inline-start: 6px;
        line-height: 1.2;
      }
      [data-testid='start'] {
        justify-self: center;
        width: min(100%, 425px);
      }
      li bdi {
        text-align: left;
      }
    `,
  ];
  declare scene: Scene;
  readonly #send = sender(this);

  get #state(): TableState {
    return this.scene.view.state!;
  }

  #seat(seat: number): TemplateResult {
    const [state, { names, view }] = [this.#state, this.scene];
    const { device, level } = state.seats[seat];
    const { me } = view;
    const name = names[seat];
    const notes = [
      level ? msg('Bot') : '',
      seat === seatOf(state, state.host) ? msg('host') : '',
      device === me ? msg('this device') : '',
      awaySeats(view).includes(seat) ? msg('away') : '',
    ];
    return html`<li data-testid="seat">
      ${avatar(names, seat)}
      <span class="grow"
        ><bdi class="clip">${name}</bdi><span class="soft clip">${notes.filter(Boolean).join(' · ')}</span></span
      >
      <dicelink-seat-tools .scene=${this.scene} .seat=${seat}></dicelink-seat-tools>
    </li>`;
  }

  #sit(event: Event): void {
    event.preventDefault();
    const name = this.takeName();
    if (!name) return;
    prefer({ name });
    this.#send({ type: 'table.sit', name });
  }

  get #seated(): boolean {
    return this.#state.seats.some(({ device }) => device === this.scene.view.me);
  }

  #join(full: boolean): TemplateResult {
    if (full)
      return html`<p class="paper" role="alert" data-testid="error">
        ${msg('This table is full. Stay to watch, or ask the host to free a seat.')}
      </p>`;
    const joining = this.scene.view.asked.length > 0;
    return html`<form
      class="paper stack"
      @submit=${(event: Event) => (joining ? event.preventDefault() : this.#sit(event))}
    >
      ${this.nameField(undefined, preferences().name)}${this.nameError()}<button
        class="primary"
        data-testid="join"
        aria-disabled=${joining}
      >
        ${msg('Join')}
      </button>
      <button
        type="button"
        class="button"
        data-testid="be-screen"
        @click=${() => this.#send({ type: 'table.wish', wish: { role: 'screen' } })}
      >
        ${msg('Use as a shared screen')}
      </button>
    </form>`;
  }

  protected override render(): TemplateResult {
    const state = this.#state;
    const { seats, game } = state;
    const { later } = this.scene;
    const screen = isScreen(this.scene.view);
    const full = seats.length >= game.seats[1];
    return html`<div class="stack" tabindex="-1">
      ${this.#seated ? later?.startButton(this.scene, this.#send) : nothing}
      <div class="columns stack">
        ${this.#seated ? later?.invitation(this.scene, this.#send) : screen ? nothing : this.#join(full)}
        <div class="seats paper stack" ?hidden=${!seats.length}>
          <ol aria-label=${msg('Seats')}>
            ${seats.map((_, seat) => this.#seat(seat))}
          </ol>
          ${this.#seated ? html`<dicelink-lobby-controls .scene=${this.scene}></dicelink-lobby-controls>` : nothing}
        </div>
        <dicelink-game-options .view=${this.scene.view}></dicelink-game-options>
      </div>
    </div>`;
  }
}

define('dicelink-lobby', Lobby);
