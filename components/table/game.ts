// A game under way: what the status line says of it, its board, and what stands around that.
import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { isScreen } from '../../machines/seats.ts';
import { isOver, seatOf, type TableState } from '../../src/log/state.ts';
import { formatList, isolate } from '../kit/language.ts';
import type { Scene } from './scene.ts';

export const hasSeries = ({ games, settings }: TableState): boolean =>
  !!settings.target || games.some(({ finished }) => finished);

export function gameStatus({ view, names, player, screen }: Scene): string {
  if (!view.state!.games.at(-1)!.finished) return screen!.status(player!);
  const winners = names.filter((_, seat) => player!.places[seat] === 1).map(isolate);
  if (names.length === 1) return msg('Game over');
  return winners.length > 1 ? msg(str`${formatList(winners)} share the win!`) : msg(str`${winners[0]} wins!`);
}

export function gameBoard(scene: Scene): unknown {
  const state = scene.view.state!;
  if (state.settings.timer && !customElements.get('dicelink-countdown')) import('./countdown.ts').catch(reportError);
  const ending = isOver(state) ? html`<dicelink-ending data-focus .scene=${scene}></dicelink-ending>` : undefined;
  return keyed(state.lobbyAt, scene.screen!.board(scene.player!, ending));
}

/** What a device without a seat is offered. */
export function aboveBoard(scene: Scene): unknown {
  const { view } = scene;
  const { state } = view;
  if (!state || view.ending || seatOf(state, view.me) >= 0 || !(state.play || isScreen(view))) return nothing;
  if (!customElements.get('dicelink-latecomer')) import('./onlooker.ts').catch(reportError);
  return isScreen(view)
    ? html`<dicelink-join-code .scene=${scene}></dicelink-join-code>`
    : html`<dicelink-latecomer .scene=${scene}></dicelink-latecomer>`;
}

export function belowBoard(scene: Scene): unknown {
  const game = scene.view.state?.game.id;
  return html`${series(scene)}<dicelink-effects hidden .game=${game} .view=${scene.player}></dicelink-effects>`;
}

/** A result shows the series itself, and a shared screen has it beside its code. */
function series(scene: Scene): unknown {
  const { view } = scene;
  const { state } = view;
  if (!state || view.ending || isOver(state) || !hasSeries(state) || isScreen(view)) return nothing;
  const style = 'width:100%;max-width:460px;margin:4px auto 0';
  return html`<dicelink-series class="paper" .style=${style} .scene=${scene}></dicelink-series>`;
}
