import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';

/** Shown in place of an element that cannot be shown. */
export const problem = (text: string): TemplateResult =>
  html`<span class="wrong" part="error" data-testid="error" role="alert">${text}</span>`;

export const wrong = (attribute: string, example: string): TemplateResult =>
  problem(msg(str`Dicelink cannot read the attribute “${attribute}”. Example: ${`${attribute}="${example}"`}`));
