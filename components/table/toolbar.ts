// The bar over a table: the fairness badge, what is going on, and the ways to the dialogs.
import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { DialogName } from '../../machines/platform.ts';
import { isScreen } from '../../machines/seats.ts';
import { seatOf } from '../../src/log/state.ts';
import { tap } from '../kit/element.ts';
import { icon, iconButton } from '../kit/icons.ts';
import type { Send } from './command.ts';
import { phaseOf, type Scene } from './scene.ts';
import { isStopped } from './stopped.ts';

export function statusText(scene: Scene): string {
  const { state, me } = scene.view;
  if (isStopped(scene.view)) return msg('Stopped');
  if (!state) return msg('Looking for the table…');
  if (state.play) return scene.player ? scene.later!.gameStatus(scene) : '';
  if (isScreen(scene.view)) return msg('Scan the code to join');
  if (me === state.host) return msg('Start when everyone is here');
  return seatOf(state, me) < 0 ? msg('Take a seat') : msg('Waiting for the host to start');
}

export function toolbar(scene: Scene, unread: boolean, send: Send): TemplateResult {
  const { view, player, fairness, later } = scene;
  const { state } = view;
  // A guest is about to make a table of one device a shared one.
  const isJoining = view.me < 0 && !state?.play;
  const open = (dialog: DialogName) => (): void => send({ type: 'SHOW', dialog });
  return html`<div class="toolbar with-toasts">
    ${iconButton('home', msg('Home'), () => send({ type: 'LEAVE' }))}
    ${fairness && !isJoining ? later!.badge(fairness, open('fairness')) : html`<span class="badge"></span>`}
    <div
      class="status"
      part="status"
      data-testid="status"
      data-phase=${phaseOf(scene)}
      data-my-turn=${player?.acting !== undefined ? 'true' : nothing}
      data-role=${view.role}
      data-head=${state?.head ?? nothing}
    >
      ${statusText(scene)}${player && state!.settings.timer ? html`<dicelink-countdown .scene=${scene}></dicelink-countdown>` : nothing}
    </div>
    ${player ? html`<dicelink-mute></dicelink-mute>` : nothing}${state ? iconButton('help', msg('Rules'), open('rules')) : nothing}
    ${state && view.online ? html`<button class="icon ${unread ? 'unread' : ''}" data-testid="chat" aria-label=${msg('Chat')} title=${msg('Chat')} @click=${open('chat')}>${icon('chat')}</button>` : nothing}
    ${player || (state && view.ending) ? html`<button class="icon" data-testid="save" aria-label=${msg('Save the game')} title=${msg('Save the game')} @click=${tap(() => send({ type: 'table.save' }))}>${icon('save')}</button>` : nothing}
    <button class="icon" data-testid="menu" aria-label=${msg('Menu')} title=${msg('Menu')} @click=${open('menu')}>
      ${icon('menu')}
    </button>
    <dicelink-toasts></dicelink-toasts>
  </div>`;
}
