// The outside of an element. It holds a view, which may load later, and passes its attributes on.
import { wholeValue } from './embeds/curly-quotes.ts';

const PARTS = 'surface, die, card, sheet, status, error';
const Base = typeof HTMLElement === 'undefined' ? (class {} as typeof HTMLElement) : HTMLElement;

export const TABLE_ATTRIBUTES = ['lang', 'theme', 'game', 'rules', 'bots', 'invite', 'broker', 'ice-servers'];

export class Shell extends Base {
  /** @ignore */
  protected readonly view: HTMLElement;

  constructor(name: string, styles: string) {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`${styles}:host>*{min-height:inherit}:host([hidden]){display:none}`);
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    this.view = root.appendChild(document.createElement(`dicelink-${name}-view`));
    this.view.setAttribute('exportparts', PARTS);
  }

  /** @ignore */
  attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    if (value === null) this.view.removeAttribute(name);
    else this.view.setAttribute(name, wholeValue(this, name, value));
  }

  /** @ignore */
  override focus(options?: FocusOptions): void {
    this.view.focus(options);
  }
}
