import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { prefer, preferences } from '../../src/store/preferences.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { controls } from '../kit/theme.ts';
import { wake } from './sound.ts';

const SPEAKER = 'M3 9h4l5-4v14l-5-4H3z';
const WAVES = 'M16 9q2 3 0 6M19 6q4 6 0 12';
const CROSS = 'M16 9l6 6M22 9l-6 6';

class Mute extends DicelinkElement {
  static override styles = controls;

  #toggle(): void {
    prefer({ muted: !preferences().muted });
    wake();
    this.requestUpdate();
  }

  protected override render(): TemplateResult {
    const { muted } = preferences();
    const label = muted ? msg('Turn the sound on') : msg('Mute');
    return html`<button class="icon" data-testid="mute" aria-label=${label} title=${label} @click=${this.#toggle}>
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${SPEAKER + (muted ? CROSS : WAVES)} /></svg>
    </button>`;
  }
}

define('dicelink-mute', Mute);
