// The one-time link that takes this device's seat to another browser.
import { msg } from '@lit/localize';
import { html, nothing, type PropertyDeclarations } from 'lit';
import { inviteUrl } from '../../../src/net/invite.ts';
import { DicelinkElement, define } from '../../kit/element.ts';
import { controls } from '../../kit/theme.ts';
import { sender } from '../command.ts';
import type { Scene } from '../scene.ts';

class MoveSeat extends DicelinkElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false } };
  static override styles = controls;
  declare scene: Scene;
  readonly #send = sender(this);
  #hadLink = false;

  get #isStored(): boolean {
    return this.scene.view.notices.every((notice) => notice.kind !== 'storage' || notice.fault === 'corrupt');
  }

  protected override firstUpdated(): void {
    if (this.#isStored) this.#send({ type: 'table.offerSeat', wanted: true });
  }

  protected override updated(): void {
    const { ending, seatLink } = this.scene.view;
    if (ending || (this.#hadLink && !seatLink)) this.#send({ type: 'CLOSE' });
    this.#hadLink = !!seatLink;
  }

  protected override render(): unknown {
    const { url, view } = this.scene;
    if (!this.#isStored)
      return html`<p class="bad" role="alert">
        ${msg('This browser could not store the table, so the seat cannot be moved.')}
      </p>`;
    if (!view.seatLink) return nothing;
    return html`<div class="stack">
      <dicelink-invite
        hook="seat-link"
        .label=${msg('Open this link on your other device, and keep this page open')}
        .url=${inviteUrl(url, { ...view.invite, seat: view.seatLink })}
      ></dicelink-invite>
      <p class="soft">
        ${msg('It works once, for ten minutes, and takes your seat, your hand and your notes along. This device has known your secrets, so move only between devices that you trust.')}
      </p>
      <button
        class="button"
        data-testid="withdraw"
        @click=${() => this.#send({ type: 'table.offerSeat', wanted: false })}
      >
        ${msg('Withdraw the link')}
      </button>
    </div>`;
  }
}

define('dicelink-move-seat', MoveSeat);
