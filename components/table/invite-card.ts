import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { DicelinkElement, define } from '../kit/element.ts';
import { copyFrom } from '../kit/fields.ts';
import { controls } from '../kit/theme.ts';

/** The invite: to copy, to share, or to scan. */
export class InviteCard extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    url: { attribute: false },
    label: { attribute: false },
    hook: {},
    plain: { attribute: false },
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
      }
    `,
  ];
  declare url: string;
  /** For a link that is no invite: what it is, and its field's test id. */
  declare label?: string;
  declare hook?: string;
  /** The text has its QR code elsewhere, and need not be a link. */
  declare plain?: boolean;
  declare copied?: boolean;
  declare code?: (url: string) => TemplateResult;

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('url')) this.copied = false;
    if (changed.has('hook') && !this.plain) void this.#draw();
  }

  async #draw(): Promise<void> {
    this.code = (await import('./qr.ts')).qrCode;
  }

  protected override render(): TemplateResult {
    const { url, code } = this;
    const copy = async (): Promise<void> =>
      void (this.copied = await copyFrom(this.renderRoot.querySelector('input')!));
    // A frame may not be allowed to share.
    const share = (): Promise<unknown> =>
      navigator
        .share(this.plain ? { text: url } : { url })
        .catch(({ name }) => (name === 'AbortError' ? undefined : copy()));
    return html`<div class="stack">
      <label
        >${this.label ?? msg('Send this link to your friends')}<input
          data-testid=${this.hook ?? 'invite'}
          readonly
          value=${url}
          @focus=${(event: Event) => (event.target as HTMLInputElement).select()}
      /></label>
      <div class="row">
        <button class="button" data-testid="copy" aria-live="polite" @click=${copy}>
          ${this.copied ? msg('Copied') : msg('Copy')}
        </button>
        ${'share' in navigator ? html`<button class="button" @click=${share}>${msg('Share')}</button>` : nothing}
        <button
          class="button"
          data-testid="qr"
          ?hidden=${this.plain}
          aria-pressed=${!!code}
          @click=${() => (code ? (this.code = undefined) : this.#draw())}
        >
          ${msg('QR code')}
        </button>
      </div>
      ${guard([code, url], () => code?.(url))}
    </div>`;
  }
}

define('dicelink-invite', InviteCard);
