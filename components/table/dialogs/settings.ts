import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { TableView } from '../../../machines/table/view.ts';
import type { Routes } from '../../../src/net/route.ts';
import { prefer, preferences, type Preferences } from '../../../src/store/preferences.ts';
import { DicelinkElement, define } from '../../kit/element.ts';
import { choice, toggle } from '../../kit/fields.ts';
import { LANGUAGES } from '../../kit/language.ts';
import { controls } from '../../kit/theme.ts';
import './servers.ts';

class Settings extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    route: { attribute: false },
    view: { attribute: false },
  };
  static override styles = [
    controls,
    css`
      .row {
        flex-wrap: nowrap;
      }
      .row label {
        flex: 1;
        min-width: 0;
      }
    `,
  ];
  declare route: Routes;
  declare view?: TableView;

  #set(change: Partial<Preferences>): void {
    prefer(change);
    this.requestUpdate();
  }

  protected override render(): TemplateResult {
    const { language, theme, sound, vibrate, hurry, confirm } = preferences();
    return html`<div class="stack">
      <div class="row">
        ${choice(msg('Language'), [['', msg('Automatic')], ...Object.entries(LANGUAGES)], language, (value) => this.#set({ language: value }))}
        ${choice(
          msg('Theme'),
          [
            ['', msg('Automatic')],
            ['light', msg('Light')],
            ['dark', msg('Dark')],
          ],
          theme,
          (value) => this.#set({ theme: value }),
        )}
      </div>
      <div>
        ${toggle(msg('Sound on my turn'), sound, (on) => this.#set({ sound: on }))}
        ${'vibrate' in navigator ? toggle(msg('Vibrate on my turn'), vibrate, (on) => this.#set({ vibrate: on })) : nothing}
        ${toggle(msg('A box or card takes a second tap'), confirm, (on) => this.#set({ confirm: on }))}
        ${toggle(msg('Hurry the bots'), hurry, (on) => this.#set({ hurry: on }))}
      </div>
      <dicelink-servers .route=${this.route} .view=${this.view}></dicelink-servers>
    </div>`;
  }
}

define('dicelink-settings', Settings);
