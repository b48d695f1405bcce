// What only a seated player can do in the lobby, under the list of seats: adding bots, and people on this device.
import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { define } from '../kit/element.ts';
import { controls } from '../kit/theme.ts';
import { botName } from './bot-names.ts';
import { ask, sender } from './command.ts';
import { NameTaker } from './name-field.ts';
import type { Scene } from './scene.ts';

class LobbyControls extends NameTaker {
  static override properties: PropertyDeclarations = { scene: { attribute: false } };
  static override styles = [
    controls,
    css`
      :host {
        display: contents;
      }
      .row {
        flex-wrap: nowrap;
        align-items: end;
      }
      .row label {
        flex: 1;
        min-width: 0;
      }
      summary {
        padding: 11px 0;
        font-weight: 600;
        cursor: pointer;
      }
    `,
  ];
  declare scene: Scene;
  readonly #send = sender(this);

  #bots(full: boolean): TemplateResult {
    const { names, view } = this.scene;
    const level = view.state!.seats.findLast(({ device }) => device === null)?.level ?? 2;
    const add = (): void => {
      const taken = [...names, ...view.asked.flatMap((body) => ('name' in body ? body.name : []))];
      if (!full) this.#send(ask({ type: 'bot', name: botName(taken), level }));
    };
    return html`<button class="button" data-testid="add-bot" aria-disabled=${full} @click=${add}>
      ${msg('Add a bot')}
    </button>`;
  }

  #sit(event: Event): void {
    event.preventDefault();
    const name = this.takeName();
    if (!name) return;
    (event.target as HTMLFormElement).reset();
    this.#send({ type: 'table.sit', name });
  }

  #morePlayers(): TemplateResult {
    return html`<details ?open=${this.scene.passing}>
      <summary data-testid="more-players">${msg('Another player on this device')}</summary>
      <form class="row" @submit=${this.#sit}>
        ${this.nameField(msg('Name'), '', 'other-name')}<button class="button" data-testid="add-player">
          ${msg('Add')}
        </button>
      </form>
      ${this.nameError()}
    </details>`;
  }

  protected override render(): unknown {
    const { state, me } = this.scene.view;
    const full = state!.seats.length >= state!.game.seats[1];
    return [me === state!.host ? this.#bots(full) : nothing, full ? nothing : this.#morePlayers()];
  }
}

define('dicelink-lobby-controls', LobbyControls);
