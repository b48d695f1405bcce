import { css, html, nothing, type TemplateResult } from 'lit';
import type { AppCommand } from '../../machines/app.ts';
import { tap } from '../kit/element.ts';
import type { Send } from './command.ts';

export const alert = (id: string, text: string, ...actions: unknown[]): TemplateResult =>
  html`<div class="alert paper row" part=${id === 'error' ? id : nothing}>
    <p class="grow" role="alert" data-testid=${id}>${text}</p>
    ${actions}
  </div>`;

export interface Way {
  id: string;
  label: string;
  commands: AppCommand[];
}

export const wayButton = (send: Send, { id, label, commands }: Way): TemplateResult =>
  html`<button class="button" data-testid=${id} @click=${tap(() => commands.forEach(send))}>${label}</button>`;

export const alertStyles = css`
  .alert {
    padding: 8px 12px;
    border-inline-start: 5px solid var(--accent);
    font-size: 15px;
    overflow-wrap: anywhere;
  }
  .alert .grow {
    flex-basis: 180px;
  }
  .alert .icon {
    margin: -8px;
  }
`;
