// Under a game's result: what this device can vouch for, the series, and the ways to the next game.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { isScreen } from '../../machines/seats.ts';
import { callers, deserted, rematchOf, waitingKeys } from '../../machines/table/next-game.ts';
import { seatOf } from '../../src/log/state.ts';
import { DicelinkElement, define, tap } from '../kit/element.ts';
import { formatList, isolate } from '../kit/language.ts';
import { deviceNames } from '../kit/marks.ts';
import { controls } from '../kit/theme.ts';
import { sender } from './command.ts';
import { hostButton } from './host-button.ts';
import type { Scene } from './scene.ts';
import './series.ts';
import { badgeLabel } from './badge.ts';
import { vouchingLines } from './vouching.ts';

const LINES_SHOWN = 3;

function verdict({ fairness, view, names }: Scene): unknown {
  if (!fairness || fairness.level === 'local') return nothing;
  const lines = vouchingLines(fairness, view.state!, names);
  return html`<p data-testid="result-fairness" data-level=${fairness.level}>
    <b>${fairness.level === 'marked' ? '⚠ ' : ''}${badgeLabel(fairness)}.</b>
    ${lines.slice(0, LINES_SHOWN).join(' ')} ${lines.length > LINES_SHOWN ? '…' : ''}
  </p>`;
}

function company({ view, names }: Scene): string {
  const state = view.state!;
  const calling = deviceNames(state, callers(state, view));
  const waiting = formatList(waitingKeys(state, view).map((key) => isolate(view.wishes[key]!.name!)));
  const gone = formatList(deserted(state, view).map((seat) => isolate(names[seat])));
  return [
    calling && msg(str`For a rematch: ${calling}.`),
    waiting && msg(str`Waiting for a seat: ${waiting}.`),
    gone && msg(str`Not here, and left out of a rematch: ${gone}.`),
  ].join(' ');
}

class Ending extends DicelinkElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false } };
  static override styles = [
    controls,
    css`
      p {
        font-size: 14px;
        overflow-wrap: anywhere;
      }
      .row .button {
        flex: 1 1 auto;
      }
    `,
  ];
  declare scene: Scene;
  readonly #send = sender(this);

  #rematch(): unknown {
    const { view } = this.scene;
    const state = view.state!;
    if (view.me === state.host)
      return hostButton(view, this.#send, 'rematch', msg('Rematch'), [rematchOf(state, view)], 'primary');
    if (seatOf(state, view.me) < 0) return nothing;
    const hasCalled = callers(state, view).includes(view.me);
    return html`<button
      class="primary"
      data-testid="rematch"
      data-focus
      aria-disabled=${hasCalled}
      @click=${tap(() => this.#send({ type: 'table.wish', wish: { rematch: state.games.length } }))}
    >
      ${hasCalled ? msg('Waiting for the others…') : msg('Call for a rematch')}
    </button>`;
  }

  protected override render(): TemplateResult {
    const { scene } = this;
    const share = (): void =>
      void import('./picture.ts').then(({ sharePicture }) => sharePicture(scene, this.language), reportError);
    return html`<div class="stack">
      ${this.#rematch()}
      <p role="status" data-testid="company">${company(scene)}</p>
      ${verdict(scene)}<dicelink-lead game=${scene.view.state!.game.id} .view=${scene.player}></dicelink-lead>
      <dicelink-series .scene=${scene}></dicelink-series>
      <div class="row" ?hidden=${isScreen(scene.view)}>
        <button
          class="button"
          data-testid="share-result"
          ?hidden=${!scene.view.state!.games.at(-1)!.finished}
          @click=${tap(share)}
        >
          ${msg('Share as a picture')}
        </button>
        ${hostButton(scene.view, this.#send, 'to-lobby', msg('Back to the lobby'), [{ type: 'lobby' }])}
      </div>
    </div>`;
  }
}

define('dicelink-ending', Ending);
