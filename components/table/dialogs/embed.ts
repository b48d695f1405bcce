import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { TableState } from '../../../src/log/state.ts';
import { gameHelp } from '../../games/help.ts';
import { copyFrom } from '../../kit/fields.ts';

/** Every chunk is built into the folder of `dicelink.js`. */
const SCRIPT = import.meta.url.replace(/[^/]*$/, 'dicelink.js');

function snippet(label: string, element: string): TemplateResult {
  const copy = async (event: Event): Promise<void> => {
    const button = event.currentTarget as HTMLElement;
    button.setAttribute('aria-pressed', `${await copyFrom(button.parentElement!.querySelector('textarea')!)}`);
  };
  return html`<div class="stack">
    <label
      >${label}<textarea
        class="code"
        data-testid="snippet"
        readonly
        rows="4"
        .value=${`<script type="module" src="${SCRIPT}"></script>\n${element}`}
      ></textarea>
    </label>
    <button class="button" @click=${copy}>${msg('Copy')}</button>
  </div>`;
}

export function embedDialog(state: TableState): TemplateResult {
  const position = state.play && gameHelp(state.game.id).snippet(state.play);
  const { game, variant } = state.settings;
  const rules = variant === state.game.variants[0] ? '' : ` rules="${variant}"`;
  return html` ${position ? snippet(msg('This position'), position) : nothing}
  ${state.play ? snippet(msg('This game: save it, and upload the file beside your post as game.json'), '<dicelink-replay src="game.json"></dicelink-replay>') : nothing}
  ${snippet(msg('A table for your readers'), `<dicelink-table game="${game}"${rules}></dicelink-table>`)}`;
}
