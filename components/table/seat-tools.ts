// Beside a seat in the lobby: a bot's level, moving the seat up, and removing it.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import type { Body } from '../../src/log/entry.ts';
import { weight } from '../../src/log/state.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { choice } from '../kit/fields.ts';
import { iconButton } from '../kit/icons.ts';
import { isolate } from '../kit/language.ts';
import { controls } from '../kit/theme.ts';
import { ask, sender } from './command.ts';
import type { Scene } from './scene.ts';

/** Rows move when a seat does, so the second half of a double tap would land on another seat. */
const DOUBLE_TAP = 500;
let lastTap = -Infinity;
const settled = (action: () => void) => (): void => {
  if (performance.now() - lastTap < DOUBLE_TAP) return;
  lastTap = performance.now();
  action();
};

const levelNames = (): string[] => [msg('Easy bot'), msg('Good bot'), msg('Expert bot')];

class SeatTools extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    scene: { attribute: false },
    seat: { attribute: false },
    asking: { state: true },
  };
  static override styles = [
    controls,
    css`
      :host {
        display: contents;
      }
      label {
        gap: 0;
        max-width: 130px;
        font-size: 0;
      }
      .row,
      .row p {
        width: 100%;
      }
      .row {
        padding-bottom: 8px;
      }
    `,
  ];
  declare scene: Scene;
  declare seat: number;
  declare asking?: boolean;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.get('scene') && changed.get('scene')!.view.state!.point !== this.scene.view.state!.point)
      this.asking = false;
  }

  #ask(body: Body): void {
    this.asking = false;
    sender(this)(ask(body));
  }

  #question(name: string, isOwn: boolean): TemplateResult {
    const { seat } = this;
    const remove = (): void => this.#ask({ type: 'remove', seat });
    return html`<div class="row">
      <p role="alert">${msg(str`Remove ${name} from the table?`)}</p>
      <button class="button bad" data-testid="confirm" @click=${remove}>
        ${isOwn ? msg('Remove') : msg('Remove for good')}
      </button>
      ${isOwn ? nothing : html`<button class="button" data-testid="unseat" @click=${() => this.#ask({ type: 'unseat', seat })}>${msg('Only free the seat')}</button>`}
      <button class="button" @click=${() => (this.asking = false)}>${msg('Cancel')}</button>
    </div>`;
  }

  protected override render(): unknown {
    const [{ seat }, { view, names }] = [this, this.scene];
    const state = view.state!;
    const { device, level } = state.seats[seat];
    const name = isolate(names[seat]);
    const hosting = view.me === state.host && weight(state, view.me) > 0;
    const removable = (hosting || device === view.me) && (device !== state.host || weight(state, device) > 1);
    const remove = (): void => (device === null ? this.#ask({ type: 'remove', seat }) : void (this.asking = true));
    const levels = levelNames().map((label, index): [number, string] => [index + 1, label]);
    return [
      device !== null
        ? nothing
        : hosting
          ? choice(msg(str`Level of ${name}`), levels, level, (chosen) =>
              this.#ask({ type: 'level', seat, level: chosen }),
            )
          : html`<span class="soft">${levelNames()[level - 1]}</span>`,
      hosting && seat
        ? iconButton(
            'up',
            msg(str`Move ${name} up`),
            settled(() => this.#ask({ type: 'swap', seat, other: seat - 1 })),
          )
        : nothing,
      removable ? iconButton('close', msg(str`Remove ${name}`), settled(remove)) : nothing,
      this.asking && removable ? this.#question(name, device === view.me) : nothing,
    ];
  }
}

define('dicelink-seat-tools', SeatTools);
