// The series at this table, and the way to its finished games.
import { msg } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { isScreen } from '../../machines/seats.ts';
import { seriesAt } from '../../src/log/series.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { seriesStyles, seriesView } from '../kit/series.ts';
import { controls } from '../kit/theme.ts';
import { sender } from './command.ts';
import type { Scene } from './scene.ts';

class Series extends DicelinkElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false } };
  static override styles = [controls, seriesStyles];
  declare scene: Scene;

  protected override render(): TemplateResult {
    const { view } = this.scene;
    const state = view.state!;
    const series = seriesAt(state);
    const { seats } = (series.winner !== undefined && state.games.at(-1)) || state;
    const hasGames = state.games.some(({ finished }) => finished) && !isScreen(view);
    const show = (): void => sender(this)({ type: 'SHOW', dialog: 'games' });
    return html`<div class="stack">
      ${seriesView(series, seats.length)}
      ${hasGames ? html`<button class="button" data-testid="games" @click=${show}>${msg('Games at this table')}</button>` : nothing}
    </div>`;
  }
}

define('dicelink-series', Series);
