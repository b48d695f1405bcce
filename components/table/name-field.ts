import { msg } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { readName } from '../../src/log/name.ts';
import { DicelinkElement } from '../kit/element.ts';

const nameProblem = (problem: 'empty' | 'long'): string =>
  problem === 'empty' ? msg('Type your name first.') : msg('A name can have at most 24 characters.');

/** An element with a field for a player's name. */
export class NameTaker extends DicelinkElement {
  static override properties: PropertyDeclarations = { nameProblem: { state: true } };
  declare nameProblem?: 'empty' | 'long';

  protected nameField(label: string = msg('Your name'), initial = '', id = 'name'): TemplateResult {
    return html`<label class="grow"
      >${label}<input
        data-name
        data-testid=${id}
        ?data-focus=${id === 'name'}
        dir="auto"
        autocomplete="nickname"
        value=${initial}
        aria-invalid=${!!this.nameProblem}
        @input=${() => (this.nameProblem = undefined)}
    /></label>`;
  }

  protected nameError(): TemplateResult | typeof nothing {
    return this.nameProblem
      ? html`<p class="bad" role="alert" data-testid="error">${nameProblem(this.nameProblem)}</p>`
      : nothing;
  }

  /** The name as typed, or else nothing, with the reason on show. */
  protected takeName(fallback = ''): string | undefined {
    const field = this.renderRoot.querySelector<HTMLInputElement>('[data-name]')!;
    const read = readName(field.value.trim() || fallback);
    if ('name' in read) return read.name;
    this.nameProblem = read.problem;
    field.focus();
    return undefined;
  }
}
