// Labelled form controls.
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

export function choice<T>(
  label: string,
  options: [value: T, text: string][],
  current: T,
  choose: (value: T) => void,
  disabled = false,
): TemplateResult {
  const change = (event: Event): void => choose(options[(event.target as HTMLSelectElement).selectedIndex][0]);
  return html`<label
    >${label}<select ?disabled=${disabled} @change=${change}>
      ${options.map(([value, text]) => html`<option .selected=${live(value === current)}>${text}</option>`)}
    </select></label
  >`;
}

export const toggle = (label: string, on: boolean, set: (on: boolean) => void, disabled = false): TemplateResult =>
  html`<label class="check"
    ><input type="checkbox" .checked=${live(on)} ?disabled=${disabled} @change=${() => set(!on)} />${label}</label
  >`;

/** A plain `http://` page has no clipboard API, so it copies the selection. False if neither worked. */
export async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus({ preventScroll: true });
    field.select();
    return document.execCommand('copy');
  }
}
