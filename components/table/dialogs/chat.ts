import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { Session } from '../../../machines/table/session.ts';
import type { ChatLine } from '../../../machines/table/view.ts';
import { LIMITS } from '../../../src/log/limits.ts';
import { DicelinkElement, define } from '../../kit/element.ts';
import { controls } from '../../kit/theme.ts';
import { speaker } from '../news.ts';

const REACTIONS = ['👍', '😂', '😮', '😭', '🎉', '🎲'];

class Chat extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    session: { attribute: false },
    lines: { attribute: false },
    names: { attribute: false },
    tooFast: { state: true },
  };
  static override styles = [
    controls,
    css`
      .reactions {
        justify-content: space-between;
        gap: 0;
        font-size: 24px;
      }
      form.row {
        flex-wrap: nowrap;
      }
      form button {
        flex: none;
      }
      [role='log'] {
        display: flex;
        flex-direction: column-reverse;
        gap: 4px;
      }
      [role='log'] p {
        overflow: hidden;
      }
    `,
  ];
  declare session: Session;
  declare lines: ChatLine[];
  declare names: string[];
  declare tooFast?: boolean;

  #submit(event: Event): void {
    event.preventDefault();
    const field = this.renderRoot.querySelector('input')!;
    if (!field.value.trim()) return;
    this.tooFast = !this.session.say(field.value);
    if (!this.tooFast) field.value = '';
  }

  protected override render(): TemplateResult {
    return html`<div class="stack">
      <div class="row reactions">
        ${REACTIONS.map((emoji) => html`<button class="icon" @click=${() => (this.tooFast = !this.session.say(emoji))}>${emoji}</button>`)}
      </div>
      <form class="row" @submit=${this.#submit}>
        <input
          data-testid="chat-text"
          dir="auto"
          autocomplete="off"
          maxlength=${LIMITS.chatCharacters}
          aria-label=${msg('Message')}
        /><button class="button">${msg('Send')}</button>
      </form>
      ${this.tooFast ? html`<p class="bad" role="alert">${msg('Not so fast. Try again in a moment.')}</p>` : nothing}
      <div role="log" data-testid="chat-log">
        ${this.lines.map((line) => html`<p><b>${speaker(line, this.names)}</b> <bdi>${line.text}</bdi></p>`)}
      </div>
    </div>`;
  }
}

define('dicelink-chat', Chat);
