// The parts of the lobby that a guest sees only once it has a seat.
import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { isServed } from '../../src/net/lan.ts';
import { tap } from '../kit/element.ts';
import { toggle } from '../kit/fields.ts';
import { ask, type Send } from './command.ts';
import type { Scene } from './scene.ts';

export function invitation({ view, url, listed }: Scene, send: Send): TemplateResult {
  const hasNoBroker = view.trouble === 'broker';
  const pair = html`<button
    class=${hasNoBroker ? 'primary' : 'button'}
    data-testid="pair"
    @click=${() => send({ type: 'SHOW', dialog: 'pair' })}
  >
    ${msg('Add a phone nearby')}
  </button>`;
  // A player who is alone gets this button with the error above the lobby.
  const settings = html`<button
    class="button"
    data-testid="to-settings"
    @click=${() => send({ type: 'SHOW', dialog: 'settings' })}
  >
    ${msg('Settings')}
  </button>`;
  if (!view.online)
    return html`<div class="stack">
      <button class="button" data-testid="go-online" @click=${() => send({ type: 'table.goOnline' })}>
        ${msg('Invite friends')}</button
      >${pair}
    </div>`;
  if (hasNoBroker)
    return html`<div class="paper stack">
      <p>${msg('No link can work without a broker. Phones on one Wi-Fi or hotspot can join by scanning.')}</p>
      ${pair}${view.keys.length > 1 ? settings : nothing}
    </div>`;
  const mayList = view.me === view.state!.host && isServed();
  return html`<div class="paper stack">
    <dicelink-invite .url=${url}></dicelink-invite>
    ${pair}
    ${mayList ? toggle(msg('List this table on this network'), listed, (on) => send({ type: 'LIST', listed: on })) : nothing}
  </div>`;
}

export function startButton({ view: { state, me } }: Scene, send: Send): unknown {
  const { host, game, seats } = state!;
  if (me !== host) return nothing;
  const isShort = seats.length < game.seats[0];
  return html`<button
    class="primary"
    data-testid="start"
    data-focus
    aria-disabled=${isShort}
    @click=${tap(() => send(ask({ type: 'start' })))}
  >
    ${isShort ? msg(str`Needs ${game.seats[0]} players`) : msg('Start')}
  </button>`;
}
