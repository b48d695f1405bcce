// Other ways to keep a saved game. The browsers inside chat apps, and sandboxed frames, drop a download without a word.
import { msg } from '@lit/localize';
import { html, nothing, type PropertyDeclarations } from 'lit';
import type { SavedFile } from '../../machines/platform.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { copyFrom } from '../kit/fields.ts';
import { iconButton } from '../kit/icons.ts';
import { controls } from '../kit/theme.ts';
import { alert, alertStyles } from './alert.ts';

/** Chrome shares only some kinds of file, and JSON is none of them. */
const toShare = ({ name, text }: SavedFile): ShareData => ({
  files: [new File([text], `${name}.txt`, { type: 'text/plain' })],
});

class SavedCopy extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    file: { attribute: false },
    copied: { state: true },
    closed: { state: true },
  };
  static override styles = [controls, alertStyles];
  declare file: SavedFile;
  declare copied?: boolean;
  declare closed?: boolean;

  protected override render(): unknown {
    if (this.closed) return nothing;
    const data = toShare(this.file);
    const copy = async (): Promise<void> =>
      void (this.copied = await copyFrom(this.renderRoot.querySelector('textarea')!));
    const share = html`<button
      class="button"
      data-testid="share-record"
      @click=${() => navigator.share(data).catch(() => {})}
    >
      ${msg('Share')}
    </button>`;
    return alert(
      'no-file',
      msg('No file? Keep the game another way.'),
      navigator.canShare?.(data) ? share : nothing,
      html`<button class="button" data-testid="copy-record" aria-live="polite" @click=${copy}>
          ${this.copied ? msg('Copied') : msg('Copy')}
        </button>
        <textarea
          class="unseen"
          readonly
          tabindex="-1"
          aria-label=${msg('Saved game')}
          .value=${this.file.text}
        ></textarea>`,
      iconButton('close', msg('Close'), () => (this.closed = true)),
    );
  }
}

define('dicelink-saved-copy', SavedCopy);
