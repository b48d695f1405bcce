import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { awaySeats } from '../../machines/seats.ts';
import type { Body } from '../../src/log/entry.ts';
import { weight, type TableState } from '../../src/log/state.ts';
import { isServed } from '../../src/net/lan.ts';
import { prefer, preferences } from '../../src/store/preferences.ts';
import { dieFace, dieStyles } from '../kit/die.ts';
import { define, tap } from '../kit/element.ts';
import { toggle } from '../kit/fields.ts';
import { iconButton } from '../kit/icons.ts';
import { controls } from '../kit/theme.ts';
import { ask, sender } from './command.ts';
import { NameTaker } from './name-field.ts';
import type { Scene } from './scene.ts';

const SEAT_COLOURS = ['red', 'blue', 'yellow', 'green', 'purple', 'plain'];

export const levelName = (level: number): string => [msg('Easy bot'), msg('Good bot'), msg('Expert bot')][level - 1];

export class Lobby extends NameTaker {
  static override properties: PropertyDeclarations = {
    scene: { attribute: false },
  };
  static override styles = [
    controls,
    dieStyles,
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
        --die: 28px;
        display: flex;
        gap: 4px;
        align-items: center;
        min-height: 48px;
        border-bottom: 1px solid var(--line);
      }
      li .grow {
        display: grid;
        margin-inline-start: 6px;
        line-height: 1.2;
      }
      li bdi {
        text-align: left;
      }
      .start {
        position: sticky;
        bottom: 8px;
        border-radius: 12px;
        background: var(--felt);
      }
      .start button {
        width: 100%;
      }
    `,
  ];
  declare scene: Scene;
  readonly #send = sender(this);

  get #state(): TableState {
    return this.scene.view.state!;
  }

  #ask(body: Body): void {
    this.#send(ask(body));
  }

  #seat(seat: number): TemplateResult {
    const [state, { names, view }] = [this.#state, this.scene];
    const { device, level } = state.seats[seat];
    const { me } = view;
    const name = names[seat];
    const hosting = me === state.host;
    const notes = [
      level ? levelName(level) : '',
      device === state.host ? msg('host') : '',
      device === me ? msg('this device') : '',
      awaySeats(view).includes(seat) ? msg('away') : '',
    ];
    const removable = (hosting || device === me) && (device !== state.host || weight(state, device) > 1);
    return html`<li data-testid="seat">
      ${dieFace((seat % 6) + 1, SEAT_COLOURS[seat % 6])}
      <span class="grow"
        ><bdi class="clip">${name}</bdi><span class="soft clip">${notes.filter(Boolean).join(' · ')}</span></span
      >
      ${hosting && seat ? iconButton('up', msg(str`Move ${name} up`), () => this.#ask({ type: 'swap', seat, other: seat - 1 })) : nothing}
      ${removable ? iconButton('close', msg(str`Remove ${name}`), () => this.#ask({ type: 'remove', seat })) : nothing}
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
    </form>`;
  }

  #invite(hosting: boolean): TemplateResult {
    if (!this.scene.view.online)
      return html`<button class="button" data-testid="go-online" @click=${() => this.#send({ type: 'table.goOnline' })}>
        ${msg('Invite friends')}
      </button>`;
    return html`<div class="paper stack">
      <dicelink-invite .url=${this.scene.url}></dicelink-invite>
      ${hosting && isServed() ? toggle(msg('List this table on this network'), this.scene.listed, (listed) => this.#send({ type: 'LIST', listed })) : nothing}
    </div>`;
  }

  protected override render(): TemplateResult {
    const state = this.#state;
    const { seats, game } = state;
    const hosting = this.scene.view.me === state.host;
    const full = seats.length >= game.maxSeats;
    const lacking = game.minSeats - seats.length;
    return html`<div class="stack" tabindex="-1">
      <div class="columns stack">
        ${this.#seated ? this.#invite(hosting) : this.#join(full)}
        <div class="seats paper stack">
          <ol aria-label=${msg('Seats')}>
            ${seats.map((_, seat) => this.#seat(seat))}
          </ol>
          ${this.#seated ? html`<dicelink-lobby-controls .scene=${this.scene}></dicelink-lobby-controls>` : nothing}
        </div>
        <dicelink-game-options .state=${state} .locked=${!hosting}></dicelink-game-options>
      </div>
      ${
        hosting
          ? html`<div class="start">
              <button
                class="primary"
                data-testid="start"
                data-focus
                aria-disabled=${lacking > 0}
                @click=${tap(() => this.#ask({ type: 'start' }))}
              >
                ${lacking > 0 ? msg(str`Needs ${game.minSeats} players`) : msg('Start')}
              </button>
            </div>`
          : nothing
      }
    </div>`;
  }
}

define('dicelink-lobby', Lobby);
