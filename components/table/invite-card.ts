import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { DicelinkElement, define } from '../kit/element.ts';
import { copyFrom } from '../kit/fields.ts';
import { controls } from '../kit/theme.ts';

/** The invite: to copy, to share, or to scan. */
export class InviteCard extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    url: { attribute: false },

    copied: { state: true },
    code: { state: true },
  };
  static override styles = [
    controls,
    css`
      .button {
        flex: 1 1 auto;
      }
      svg {
        width: min(100%, 220px);
        margin: auto;
        border-radius: 8px;
        background: #fff;
        fill: #000;
        shape-rendering: crispEdges;
      }
    `,
  ];
  declare url: string;

  declare copied?: boolean;
  declare code?: { size: number; path: string };

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('url') && this.code) void this.#draw();
  }

  async #draw(): Promise<void> {
    const { size, data } = (await import('./qr.ts')).encode(this.url, { border: 4 });
    this.code = {
      size,
      path: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join(''),
    };
  }

  protected override render(): TemplateResult {
    const { url, code } = this;
    const copy = async (): Promise<void> =>
      void (this.copied = await copyFrom(this.renderRoot.querySelector('input')!));
    return html`<div class="stack">
      <label
        >${msg('Send this link to your friends')}<input
          data-testid="invite"
          readonly
          value=${url}
          @focus=${(event: Event) => (event.target as HTMLInputElement).select()}
      /></label>
      <div class="row">
        <button class="button" data-testid="copy" aria-live="polite" @click=${copy}>
          ${this.copied ? msg('Copied') : msg('Copy')}
        </button>
        ${'share' in navigator ? html`<button class="button" @click=${() => navigator.share({ url }).catch(() => {})}>${msg('Share')}</button>` : nothing}
        <button
          class="button"
          data-testid="qr"
          aria-pressed=${!!code}
          @click=${() => (code ? (this.code = undefined) : this.#draw())}
        >
          ${msg('QR code')}
        </button>
      </div>
      ${code ? html`<svg viewBox="0 0 ${code.size} ${code.size}" role="img" aria-label=${msg('QR code')}><path d=${code.path} /></svg>` : nothing}
    </div>`;
  }
}

define('dicelink-invite', InviteCard);
