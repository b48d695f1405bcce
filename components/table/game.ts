// A game under way: what the status line says of it, and its board with what follows the end.
import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { isOver } from '../../src/log/state.ts';
import { formatList, isolate } from '../kit/language.ts';
import type { Send } from './command.ts';
import { hostButton } from './host-button.ts';
import type { Scene } from './scene.ts';

export function gameStatus({ view, names, player, screen }: Scene): string {
  if (!isOver(view.state!)) return screen!.status(player!);
  const winners = names.filter((_, seat) => player!.places[seat] === 1).map(isolate);
  if (names.length === 1) return msg('Game over');
  return winners.length > 1 ? msg(str`${formatList(winners)} share the win!`) : msg(str`${winners[0]} wins!`);
}

function ending(scene: Scene, send: Send): TemplateResult {
  const { view } = scene;
  return html`<div class="ending stack">
    <dicelink-verdict .scene=${scene}></dicelink-verdict>
    ${view.me === view.state!.host ? nothing : html`<p class="soft">${msg('The host can start a rematch.')}</p>`}
    ${hostButton(view, send, 'rematch', msg('Rematch'), [{ type: 'lobby' }, { type: 'start' }], 'primary')}
    ${hostButton(view, send, 'to-lobby', msg('Back to the lobby'), [{ type: 'lobby' }])}
  </div>`;
}

export function gameBoard(scene: Scene, send: Send): unknown {
  const state = scene.view.state!;
  return keyed(state.lobbyAt, scene.screen!.board(scene.player!, isOver(state) ? ending(scene, send) : undefined));
}
