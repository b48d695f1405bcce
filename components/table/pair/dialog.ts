// Pairing with a phone nearby: this phone's code, and a camera and a field for the other's.
import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createActor, type Actor } from 'xstate';
import { pairingChart } from '../../../machines/pairing.ts';
import { readInvite } from '../../../src/net/invite.ts';
import { publicHref, routesFor } from '../../../src/net/lan.ts';
import { Pairing, type Paired } from '../../../src/net/nearby/pairing.ts';
import type { Routes } from '../../../src/net/route.ts';
import { iceServersOf } from '../../app/nearby.ts';
import { DicelinkElement, define } from '../../kit/element.ts';
import { controls } from '../../kit/theme.ts';
import { sender } from '../command.ts';
import '../invite-card.ts';
import { qrCode } from '../qr.ts';
import type { Scene } from '../scene.ts';
import './scanner.ts';
import { PROBLEMS } from './words.ts';

class PairDialog extends DicelinkElement {
  static override properties: PropertyDeclarations = Object.fromEntries(
    ['scene', 'route', 'code'].map((name) => [name, { attribute: false }]),
  );
  static override styles = [
    controls,
    css`
      svg {
        width: min(100%, 320px, 48dvh);
        margin: auto;
        border-radius: 8px;
      }
      svg ~ dicelink-scanner {
        --viewfinder: 110px;
      }
      form.row {
        flex-wrap: nowrap;
        align-items: end;
      }
    `,
  ];
  declare scene?: Scene;
  declare route: Routes;
  /** A code that came with the page's address. */
  declare code?: string;
  #actor?: Actor<typeof pairingChart>;
  readonly #send = sender(this);

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#actor?.stop();
    this.#actor = undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { scene } = this;
    if (!this.#actor && this.isConnected) {
      const input = new Pairing(iceServersOf(scene?.route ?? routesFor(this.route)[0]), scene?.url);
      this.#actor = createActor(pairingChart, { input }).start();
      this.#actor.subscribe(({ context: { paired } }) => (paired ? this.#finish(paired) : this.requestUpdate()));
    }
    if (changed.has('code') && this.code) this.#read(this.code);
  }

  #finish({ line, invite }: Paired): void {
    const table = readInvite(invite)!;
    if (table.secret !== this.scene?.view.invite.secret) this.#send({ type: 'OPEN', visit: { invite: table } });
    this.#send({ type: 'table.paired', line });
    this.#send({ type: 'CLOSE' });
  }

  #read(text: string): void {
    this.#actor?.send({ type: 'READ', text });
  }

  #submit(event: Event): void {
    event.preventDefault();
    const field = this.renderRoot.querySelector('input')!;
    if (field.value.trim()) this.#read(field.value);
    else field.focus();
  }

  protected override render(): unknown {
    const snapshot = this.#actor?.getSnapshot();
    if (!snapshot) return nothing;
    const { other, shown, problem } = snapshot.context;
    if (snapshot.matches('connecting') || snapshot.matches('paired'))
      return html`<p role="status" tabindex="-1">${msg('Connecting…')}</p>`;
    const text = shown?.text && (other ? shown.text : `${publicHref().split('#')[0]}#${shown.text}`);
    const step = other
      ? msg('Now show this code to the other phone.')
      : this.scene
        ? msg('On the other phone, choose “Join a phone nearby” and scan this code. Then scan the one that it shows.')
        : msg('On a phone at the table, choose “Add a phone nearby”, and scan its code.');
    const scanner = html`<dicelink-scanner
      @camera=${() => this.#actor!.send({ type: 'CAMERA' })}
      @read=${({ detail }: CustomEvent<string>) => other || this.#read(detail)}
    ></dicelink-scanner>`;
    return html`<div class="stack" tabindex="-1">
      <p role="status">${step}</p>
      ${problem ? html`<p class="bad" role="alert" data-testid="error">${PROBLEMS[problem]()}</p>` : nothing}
      ${shown && !text ? html`<p class="bad" role="alert" data-testid="no-address">${msg('This phone shows no network address. Join a Wi-Fi or hotspot and allow the camera, without which browsers hide it.')}</p>` : nothing}
      ${guard([text], () => (text ? qrCode(text) : nothing))}
      ${!other || (shown?.hidesAddress ?? true) ? scanner : nothing}
      ${text ? html`<dicelink-invite hook="pair-code" .plain=${true} .label=${msg('Or send this phone’s code as text')} .url=${text}></dicelink-invite>` : nothing}
      <form class="row" @submit=${this.#submit}>
        <label class="grow"
          >${msg('The other phone’s code')}<input
            data-testid="pair-input"
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
        /></label>
        <button class="button" data-testid="pair-submit">${msg('Connect')}</button>
      </form>
    </div>`;
  }
}

define('dicelink-pair', PairDialog);
