import { LitElement, type PropertyDeclarations, type PropertyValues } from 'lit';
import { isLoaded, languageAround, loadLanguage, speak, type Language } from './language.ts';

function findDeep(root: ParentNode, selector: string): HTMLElement | undefined {
  for (const element of root.querySelectorAll<HTMLElement>('*')) {
    const found = element.matches(selector) ? element : element.shadowRoot && findDeep(element.shadowRoot, selector);
    if (found && !element.closest('[inert]')) return found;
  }
  return undefined;
}

/** Renders in its own language, and keeps the focus when the focused control goes away. */
export class DicelinkElement extends LitElement {
  static override properties: PropertyDeclarations = { lang: { noAccessor: true } };
  #language?: Language;

  protected get language(): Language {
    return languageAround(this);
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === 'lang') this.requestUpdate();
    else super.attributeChangedCallback(name, old, value);
  }

  /** Goes to the control that the player most likely wants. */
  override focus(options: FocusOptions = { preventScroll: true }): void {
    (
      findDeep(this.renderRoot, '[data-focus]:not([aria-disabled="true"])') ??
      findDeep(this.renderRoot, '[tabindex="-1"]')
    )?.focus(options);
  }

  protected fire(type: string, detail?: unknown, composed = false): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed }));
  }

  protected override performUpdate(): void {
    speak(this.language);
    super.performUpdate();
  }

  protected override scheduleUpdate(): void | Promise<unknown> {
    const { language } = this;
    return isLoaded(language) ? super.scheduleUpdate() : loadLanguage(language).then(() => super.scheduleUpdate());
  }

  protected override update(changed: PropertyValues): void {
    const { language } = this;
    const root = this.renderRoot as ShadowRoot;
    const focused = root.activeElement;
    super.update(changed);
    if (this.#language && this.#language !== language)
      for (const child of root.querySelectorAll('*')) if (child instanceof DicelinkElement) child.requestUpdate();
    this.#language = language;
    if (!focused || root.activeElement === focused) return;
    this.focus();
    // Children render after their parent, so a better place may be about to appear.
    const stopgap = root.activeElement;
    setTimeout(() => root.activeElement === stopgap && this.focus());
  }
}

export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}

/** The key belongs to an input method. Safari has ended the composition by then, and tells only by this code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** A click handler that ignores a control that is not allowed now, and the second half of a double click. */
export const tap =
  (action: () => void) =>
  (event: MouseEvent): void => {
    if (event.detail < 2 && (event.currentTarget as Element).getAttribute('aria-disabled') !== 'true') action();
  };
