import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import type { ChatLine } from '../../../machines/table/view.ts';
import { LIMITS } from '../../../src/log/limits.ts';
import { DicelinkElement, define } from '../../kit/element.ts';
import { controls } from '../../kit/theme.ts';
import { speaker } from '../news.ts';
import { sender } from '../command.ts';
import type { Scene } from '../scene.ts';

const REACTIONS = ['👍', '😂', '😮', '😭', '🎉', '🎲'];

class Chat extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    said: { attribute: false },
    lines: { attribute: false },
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
  declare lines: ChatLine[];
  declare said: Scene['said'];
  declare tooFast?: boolean;
  readonly #send = sender(this);

  /** A line leaves the field only once it has gone out. */
  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated || !changed.has('said') || !this.said) return;
    const field = this.renderRoot.querySelector('input')!;
    this.tooFast = !this.said.accepted;
    if (this.said.accepted && field.value === this.said.text) field.value = '';
  }

  #submit(event: Event): void {
    event.preventDefault();
    const text = this.renderRoot.querySelector('input')!.value;
    if (text.trim()) this.#send({ type: 'table.say', text });
  }

  protected override render(): TemplateResult {
    return html`<div class="stack">
      <div class="row reactions">
        ${REACTIONS.map((emoji) => html`<button class="icon" @click=${() => this.#send({ type: 'table.say', text: emoji })}>${emoji}</button>`)}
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
        ${this.lines.map((line) => html`<p><b>${speaker(line)}</b> <bdi>${line.text}</bdi></p>`)}
      </div>
    </div>`;
  }
}

define('dicelink-chat', Chat);
