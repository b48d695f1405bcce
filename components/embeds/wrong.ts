import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';

/** Shown in place of an element whose attribute cannot be read. */
export const wrong = (attribute: string, example: string): TemplateResult =>
  html`<span class="wrong" part="error" data-testid="error" role="alert"
    >${msg(str`Dicelink cannot read the attribute “${attribute}”. Example: ${`${attribute}="${example}"`}`)}</span
  >`;
