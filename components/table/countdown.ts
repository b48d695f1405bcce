// The turn timer: a bar for everyone, and for the player to move the seconds that are left, with a warning.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { turnTimer } from '../../machines/table/debts.ts';
import { due } from '../../src/log/due.ts';
import { systemClock } from '../../src/net/clock.ts';
import { signalTurn } from '../app/turn-signal.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { controls } from '../kit/theme.ts';
import type { Scene } from './scene.ts';

const WARNING = 5;

class Countdown extends DicelinkElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false } };
  static override styles = [
    controls,
    css`
      .row {
        flex-wrap: nowrap;
        height: 20px;
        font-size: 14px;
      }
      .grow {
        height: 4px;
        border-radius: 2px;
        background: currentColor;
        transform-origin: left;
        animation: run var(--time) linear both;
      }
      .urgent b {
        padding: 0 8px;
        border-radius: 10px;
        background: #a52a1c;
        color: #fff;
      }
      @keyframes run {
        to {
          scale: 0 1;
        }
      }
    `,
  ];
  declare scene: Scene;
  #tick?: ReturnType<typeof setTimeout>;
  #warned?: number;

  get #left(): number {
    return (this.scene.view.turnEnds ?? Infinity) - systemClock.now();
  }

  protected override updated(): void {
    const [left, { turnEnds }] = [this.#left, this.scene.view];
    clearTimeout(this.#tick);
    if (turnEnds && left > 0 && this.isConnected) this.#tick = setTimeout(() => this.requestUpdate(), left % 1000);
    if (left <= WARNING * 1000 && this.#warned !== (this.#warned = turnEnds)) signalTurn();
  }

  protected override render(): unknown {
    const { state, turnEnds, me } = this.scene.view;
    const wanted = due(state);
    const isOthers = wanted?.kind === 'move' && !wanted.bot && wanted.devices[0] !== me;
    const seconds = Math.max(0, Math.ceil(this.#left / 1000));
    const isUrgent = seconds <= WARNING;
    const bar = html`<div class="grow" .style=${`--time:${turnTimer(state!)}ms`}></div>`;
    return html`<div class="row ${isUrgent ? 'urgent' : ''}">
        ${turnEnds || isOthers ? keyed(turnEnds ?? state!.step, bar) : nothing}
        ${turnEnds ? html`<b role="timer" data-testid="countdown">${isUrgent ? msg(str`A bot moves for you in ${seconds} s`) : `${seconds} s`}</b>` : nothing}
      </div>
      <p class="unseen" role="alert">${isUrgent ? msg(str`A bot moves for you in ${WARNING} s`) : nothing}</p>`;
  }
}

define('dicelink-countdown', Countdown);
